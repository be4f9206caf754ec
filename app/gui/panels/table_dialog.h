#pragma once

#include <QDialog>
#include <string>
#include <vector>

class QGridLayout;
class QLabel;
class QPushButton;

namespace weft {

class LazyTable;

/// Settings for reading a table, above its first rows and what there is to say of them. It deletes
/// itself.
class TableDialog : public QDialog {
 protected:
  /// `action` is the text of the button that accepts it.
  TableDialog(const QString& title, const QString& action, const std::string& path,
              QWidget* parent);

  /// A line of settings, each under its accessible name.
  void add_fields(const std::vector<QWidget*>& fields);
  /// A problem disables the button. Returns the columns' names as they are shown.
  QStringList show_table(const std::vector<std::string>& columns,
                         const std::vector<std::vector<std::string>>& rows,
                         const std::vector<std::string>& notes, const std::string& problem);
  LazyTable& rows() const { return *rows_; }

 private:
  QGridLayout* settings_;
  LazyTable* rows_;
  QLabel* notes_;
  QLabel* problem_;
  QPushButton* accept_;
};

}  // namespace weft
