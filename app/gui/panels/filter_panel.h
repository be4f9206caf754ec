#pragma once

#include "app/gui/model/step_range.h"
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
class FilterList;
class FormulaField;
class RangeHistogram;

/// The stack of filters, and a form that adds or changes one.
class FilterPanel : public LivePanel {
 public:
  explicit FilterPanel(Document& document);

 private:
  /// The entries of the list of kinds.
  enum class Kind { kRange, kGroups, kEdgesWhere, kVerticesWhere, kCore, kGiant, kNeighbourhood };

  void refresh() override;
  /// Nothing: the form adds a filter.
  void edit(const std::optional<Filter>& filter);
  void offer_columns();
  void show_fields();
  void show_spread(const Column& column);
  void take_bounds(StepRange bars);
  void list_groups();
  std::vector<std::string> centres() const;
  Kind kind() const;
  /// Null if the kind of filter takes none, or there is none for it.
  const ListedColumn* column() const;
  /// Throws UsageError if the fields give none.
  Filter read_filter() const;
  void add_filter();

  Document& document_;
  QFormLayout* form_;
  FilterList* stack_;
  QLabel* heading_;
  QComboBox* kinds_;
  QComboBox* columns_;
  QLineEdit* low_;
  QLineEdit* high_;
  RangeHistogram* spread_;
  FormulaField* condition_;
  QLineEdit* search_;
  QListWidget* groups_;
  QSpinBox* steps_;
  QLabel* steps_label_;
  QLabel* hint_;
  QPushButton* add_;
  QPushButton* cancel_;

  std::optional<Filter> edited_;
  std::vector<std::string> ticked_;  // also those that a search hides
  double first_bar_ = 0;             // in bars from 0
  double bar_width_ = 1;
  bool is_whole_ = true;
};

}  // namespace weft
