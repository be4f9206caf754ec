#pragma once

#include <string>
#include <vector>

#include "app/gui/model/document.h"
#include "app/gui/panels/table_dialog.h"

class QComboBox;
class QSpinBox;

namespace weft {

class RoleTable;
struct TablePreview;

/// Shows how a table of edges will be read, and lets each guess be changed.
class ImportDialog : public TableDialog {
 public:
  ImportDialog(Document& document, std::string path, const TablePreview& guess, QWidget* parent);

  /// Opens the file.
  void accept() override;

 private:
  ImportDialog(Document& document, std::string path, RoleTable* rows, QWidget* parent);

  void connect_settings();
  /// Previews again after `options_` changed. With other columns, their roles are guessed afresh.
  void preview(bool has_other_columns = false);
  void show_preview(const TablePreview& table);
  void choose_role(std::size_t column, ColumnRole role);

  Document& document_;
  std::string path_;
  LoadOptions options_;
  std::vector<ColumnRole> roles_;  // on show
  RoleTable* rows_;
  QComboBox* separator_;
  QComboBox* first_row_;
  QSpinBox* skipped_;
  QComboBox* shape_;
  QComboBox* direction_;
  QComboBox* sides_;
  QComboBox* gaps_;
  QComboBox* meaning_;
  QComboBox* repeats_;
  LatestJob latest_job_;
};

/// Opens a graph. A table with a header or with separators is previewed first, as is any file that
/// raises a question; with `always`, so is a bare list of edges.
void open_with_preview(Document& document, const std::string& path, QWidget* parent,
                       bool always = false);

}  // namespace weft
