#pragma once

#include "app/gui/widgets/live_panel.h"
#include "engine/explore/filter.h"

class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QListWidget;
class QPushButton;
class QSpinBox;

namespace weft {

class Document;

/// The stack of filters, and a form that adds one.
class FilterPanel : public LivePanel {
 public:
  explicit FilterPanel(Document& document);

 private:
  /// The entries of the list of kinds.
  enum class Kind { kRange, kGroups, kEdgesWhere, kVerticesWhere, kCore, kGiant, kNeighbourhood };

  void refresh() override;
  void list_filters();
  void offer_columns();
  void show_fields();
  void list_groups(const ListedColumn& column);
  Kind kind() const;
  /// Null if the kind of filter takes none, or there is none for it.
  const ListedColumn* column() const;
  /// Throws UsageError if the fields give none.
  Filter read_filter() const;
  void add_filter();

  Document& document_;
  QFormLayout* form_;
  QFormLayout* stack_;
  QComboBox* kinds_;
  QComboBox* columns_;
  QLineEdit* low_;
  QLineEdit* high_;
  QLineEdit* condition_;
  QListWidget* groups_;
  QSpinBox* steps_;
  QLabel* steps_label_;
  QLabel* hint_;
  QPushButton* add_;
};

}  // namespace weft
