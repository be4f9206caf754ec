#pragma once

#include <QDialog>

#include "app/gui/model/document.h"

class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;

namespace weft {

/// Projects a two-mode graph onto one side, after telling how large that will be. It deletes
/// itself.
class ProjectionDialog : public QDialog {
 public:
  ProjectionDialog(Document& document, QWidget* parent);

  void accept() override;

 private:
  void estimate();

  Document& document_;
  SideProjection projection_;
  QComboBox* sides_;
  QComboBox* weights_;
  QLineEdit* least_;
  QLabel* size_;
  QPushButton* open_ = nullptr;
  LatestJob estimating_;
};

}  // namespace weft
