#pragma once

#include <QDialog>
#include <functional>

#include "app/gui/model/document.h"

class QComboBox;
class QDoubleSpinBox;
class QFormLayout;
class QLabel;
class QPushButton;
class QSpinBox;

namespace weft {

class Canvas;
class PagePreview;

/// Sets the size and the crop of the figure beside a preview. It deletes itself.
class ExportDialog : public QDialog {
 public:
  /// `choose_file` is called once the page has become part of the look.
  ExportDialog(Document& document, Canvas& canvas, std::function<void()> choose_file);

  void accept() override;

 private:
  void show_page();
  void read_fields();
  void change_unit();
  void crop_to(const QRectF& share);
  void preview();

  Document& document_;
  Canvas& canvas_;
  std::function<void()> choose_file_;
  Page page_;
  Page uncropped_;
  Projection previewed_;
  PagePreview* preview_;
  QFormLayout* form_;
  QComboBox* unit_;
  QDoubleSpinBox* width_;
  QDoubleSpinBox* height_;
  QSpinBox* resolution_;
  QLabel* remark_;
  QPushButton* uncrop_;
  QPushButton* export_ = nullptr;
  QTimer typing_;
  LatestJob drawing_;
};

}  // namespace weft
