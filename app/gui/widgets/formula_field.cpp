#include "app/gui/widgets/formula_field.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QKeyEvent>
#include <QRegularExpression>
#include <QStringListModel>

#include "app/gui/model/text.h"
#include "engine/table/expression/formula.h"
#include "engine/table/expression/syntax.h"

namespace weft {

FormulaField::FormulaField(const QString& name)
    : words_(new QStringListModel(this)), completer_(new QCompleter(words_, this)) {
  setAccessibleName(name);
  completer_->setWidget(this);
  completer_->setCaseSensitivity(Qt::CaseInsensitive);
  connect(this, &QLineEdit::textEdited, this, &FormulaField::suggest);
  connect(completer_, qOverload<const QString&>(&QCompleter::activated), this,
          &FormulaField::insert_word);
}

void FormulaField::set_columns(std::span<const ListedColumn> columns, Element element) {
  names_.clear();
  columns_.clear();
  for (const ListedColumn& column : columns) {
    if (column.origin == ListedColumn::Origin::kHierarchy) continue;
    const QString name = to_qt(expression::quote_name(column.name));
    if (column.element == element) {
      names_ << name;
      columns_.push_back(column);
    } else if (element == Element::kEdge) {
      names_ << "source." + name << "target." + name;
    }
  }
  for (const std::string& function : expression::function_names()) names_ << to_qt(function) + '(';
}

void FormulaField::suggest() {
  constexpr std::uint32_t kMostValues = 5000;
  static const QRegularExpression kValue(R"((\w+|"[^"]*")\s*(?:=|!=|<>)\s*('[^']*)$)");
  static const QRegularExpression kWord(R"((?:[\w.]+|"[^"]*)$)",
                                        QRegularExpression::UseUnicodePropertiesOption);
  const QString before = text().left(cursorPosition());
  const QRegularExpressionMatch value = kValue.match(before);
  QString typed = before.count('\'') % 2 == 0 ? kWord.match(before).captured() : value.captured(2);
  QStringList words = typed.startsWith('\'') ? QStringList() : names_;
  for (const ListedColumn& column : columns_) {
    if (!typed.startsWith('\'') ||
        to_qt(expression::quote_name(column.name)) != value.captured(1) || !column.offers_groups())
      continue;
    const Column groups = column.groups();
    for (std::uint32_t group = 0; group < std::min(groups.category_count(), kMostValues); ++group)
      words << to_qt(expression::quote_text(groups.category_name(group)));
  }
  word_start_ = before.size() - typed.size();
  words_->setStringList(words);
  completer_->setCompletionPrefix(typed);
  if (typed.isEmpty() || completer_->completionCount() == 0 ||
      completer_->currentCompletion() == typed)
    return completer_->popup()->hide();
  completer_->complete();
}

void FormulaField::insert_word(const QString& word) {
  setSelection(static_cast<int>(word_start_), cursorPosition() - static_cast<int>(word_start_));
  const QSignalBlocker blocker(this);
  insert(word);
}

void FormulaField::keyPressEvent(QKeyEvent* event) {
  // Return takes a word only once one has been chosen.
  const bool is_return = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
  QAbstractItemView* const list = completer_->popup();
  if (list->isVisible() && is_return && list->currentIndex().isValid()) return event->ignore();
  if (is_return) list->hide();
  QLineEdit::keyPressEvent(event);
}

}  // namespace weft
