#pragma once

#include <string>

#include "app/gui/model/document.h"
#include "app/gui/panels/table_dialog.h"

class QComboBox;

namespace weft {

class LazyTable;

/// Shows what joining a table of vertices will do, and lets both keys be chosen.
class JoinDialog : public TableDialog {
 public:
  JoinDialog(Document& document, std::string path, QWidget* parent);

  /// Joins the table.
  void accept() override;

 private:
  JoinDialog(Document& document, std::string path, LazyTable* rows, QWidget* parent);

  void preview();
  void show_preview(const std::shared_ptr<const JoinPreview>& table);
  void list_unmatched(const std::shared_ptr<const JoinPreview>& table);

  Document& document_;
  std::string path_;
  JoinOptions options_;
  LazyTable* rows_;
  QComboBox* table_key_;
  QComboBox* graph_key_;
  QComboBox* shown_rows_;
  LatestJob latest_job_;
};

}  // namespace weft
