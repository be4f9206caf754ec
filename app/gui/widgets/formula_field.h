#pragma once

#include <QLineEdit>
#include <span>

#include "engine/explore/listed_column.h"

class QCompleter;
class QStringListModel;

namespace weft {

/// A line for a condition or a formula, which completes the word under the cursor.
class FormulaField : public QLineEdit {
 public:
  explicit FormulaField(const QString& name);

  /// Offers the names of the columns for that element, the functions, and after a comparison with a
  /// column of groups their names.
  void set_columns(std::span<const ListedColumn> columns, Element element);

 protected:
  void keyPressEvent(QKeyEvent* event) override;

 private:
  void suggest();
  void insert_word(const QString& word);

  QStringListModel* words_;
  QCompleter* completer_;
  QStringList names_;
  std::vector<ListedColumn> columns_;
  qsizetype word_start_ = 0;
};

}  // namespace weft
