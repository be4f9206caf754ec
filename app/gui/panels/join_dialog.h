#pragma once

#include <string>

#include "app/gui/model/document.h"
#include "app/gui/panels/table_dialog.h"

class QComboBox;
class QListWidget;

namespace weft {

class LazyTable;

/// Shows what joining a table will do, and lets its columns be chosen, and for vertices both keys.
class JoinDialog : public TableDialog {
 public:
  JoinDialog(Document& document, std::string path, Element element, QWidget* parent);

  /// Joins the table.
  void accept() override;

 private:
  JoinDialog(Document& document, std::string path, Element element, LazyTable* rows,
             QWidget* parent);

  void preview();
  void show_preview(const std::shared_ptr<const JoinPreview>& table);
  void offer_columns(const JoinPreview& table);
  void list_unmatched(const std::shared_ptr<const JoinPreview>& table);

  Document& document_;
  std::string path_;
  Element element_;
  JoinOptions options_;
  LazyTable* rows_;
  QComboBox* table_key_;
  QComboBox* graph_key_;
  QComboBox* shown_rows_;
  QListWidget* columns_;
  LatestJob latest_job_;
};

}  // namespace weft
