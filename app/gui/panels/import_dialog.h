#pragma once

#include <string>

#include "app/gui/model/document.h"
#include "app/gui/panels/table_dialog.h"

class QComboBox;
class QSpinBox;

namespace weft {

struct TablePreview;

/// Shows how a table of edges will be read, and lets each guess be changed.
class ImportDialog : public TableDialog {
 public:
  ImportDialog(Document& document, std::string path, const TablePreview& guess, QWidget* parent);

  /// Opens the file.
  void accept() override;

 private:
  void add_settings();
  /// Previews again after `options_` changed.
  void preview();
  void show_preview(const TablePreview& table);
  void choose_columns();

  Document& document_;
  std::string path_;
  LoadOptions options_;
  QComboBox* separator_;
  QComboBox* decimal_mark_;
  QComboBox* first_row_;
  QSpinBox* skipped_;
  QComboBox* source_;
  QComboBox* target_;
  QComboBox* weight_;
  QComboBox* direction_;
  QComboBox* repeats_;
  QComboBox* meaning_;
  LatestJob latest_job_;
};

/// Opens a graph. A table with a header or with separators is previewed first; with `always`, so is
/// a bare list of edges.
void open_with_preview(Document& document, const std::string& path, QWidget* parent,
                       bool always = false);

}  // namespace weft
