#pragma once

#include <memory>
#include <vector>

#include "app/gui/model/document.h"
#include "app/gui/widgets/lazy_table.h"
#include "app/gui/widgets/live_panel.h"

class QCheckBox;
class QComboBox;
class QLabel;

namespace weft {

class Actions;
class Canvas;

/// The visible vertices, or rows of edges, with all their columns. A click on a title sorts,
/// attributes can be edited in place, and the table and the canvas share one selection.
class DataTable : public LivePanel {
 public:
  explicit DataTable(Actions& actions);

 protected:
  /// For the keys that end the editing of a cell.
  bool eventFilter(QObject* field, QEvent* event) override;

 private:
  struct Listing;

  void refresh() override;
  /// As the controls ask for it, and still to be filled in.
  std::shared_ptr<Listing> new_listing() const;
  void show_listing(const std::shared_ptr<const Listing>& listing);
  DisplayRow describe_row(const Listing& listing, Offset place) const;
  void sort_by(std::size_t column);
  void choose(Offset place);
  void follow_selection();
  void offer_menu(std::size_t column, QPoint on_screen);
  void edit_cell(Offset place, std::size_t column);
  void copy_cells();
  Element element() const;

  Document& document_;
  Canvas& canvas_;
  QComboBox* elements_;
  QCheckBox* only_selected_;
  QLabel* count_;
  LazyTable* table_;

  QString sort_title_;  // empty: the file's order
  bool falling_ = false;
  bool choosing_ = false;
  std::vector<std::string> hidden_;  // as it was last listed
  // What an edit, which lists the table anew, should leave as it was:
  Offset top_ = 0;
  std::optional<CellRange> marked_;
  std::shared_ptr<const Listing> listing_;
  std::vector<std::uint8_t> selected_;
  LatestJob latest_job_;
};

}  // namespace weft
