#pragma once

#include <QDialog>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/io/input/input_options.h"

class QComboBox;
class QLabel;
class QPushButton;
class QVBoxLayout;

namespace weft {

/// Settings for reading a table, above its first rows and what there is to say of them. It deletes
/// itself.
class TableDialog : public QDialog {
 protected:
  /// `action` is the text of the button that accepts it.
  TableDialog(const QString& title, const QString& action, const std::string& path, QWidget* rows,
              QWidget* parent);

  /// A line of settings, each under its accessible name.
  void add_fields(const std::vector<QWidget*>& fields);
  /// With its name.
  static void show_field(QWidget* field, bool visible);
  /// The settings that every table has. They write to `input` and `decimal_mark`. `changed` is told
  /// whether it is another table now.
  std::vector<QWidget*> input_fields(InputOptions& input, std::optional<char>& decimal_mark,
                                     const std::function<void(bool is_another)>& changed);
  void show_input(const Container& container, bool has_decimal_comma);
  /// A problem disables the button.
  void show_remarks(const std::vector<std::string>& notes, const std::string& problem);
  /// Until the next remarks, which belong to the latest settings.
  void hold_back();

 private:
  QString folder_;
  QVBoxLayout* settings_;
  QComboBox* member_;
  QComboBox* sheet_;
  QComboBox* encoding_;
  QComboBox* decimal_mark_;
  QLabel* notes_;
  QLabel* problem_;
  QPushButton* accept_;
};

}  // namespace weft
