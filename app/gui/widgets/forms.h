#pragma once

// The small parts that the panels' forms share.

#include <QStringList>
#include <functional>
#include <vector>

class QComboBox;
class QFormLayout;
class QLabel;
class QPushButton;
class QWidget;

namespace weft {

struct ListedColumn;

/// Under this role an entry holds its column's name, which stays when the column goes stale.
inline constexpr int kColumnNameRole = Qt::UserRole + 1;

/// A list whose entries, however long, do not widen its panel.
QComboBox* choice_list(const QString& name, const QStringList& entries = {});
/// Appends those that pass, each with its place in `columns` as its data.
void list_columns(QComboBox* list, const std::vector<ListedColumn>& columns,
                  const std::function<bool(const ListedColumn&)>& passes);
QPushButton* push_button(const QString& text, QWidget* owner, const std::function<void()>& effect);

/// A form that fills `panel`, and scrolls if it is taller.
QFormLayout* scrolling_form(QWidget* panel);
/// A row whose label is level with the text of `field`, or of the fields that share it.
void add_fields(QFormLayout* form, QLabel* label, const std::vector<QWidget*>& fields);
/// Their widgets go once events are processed, since one of them may be what brought us here.
void remove_rows(QFormLayout* form);

}  // namespace weft
