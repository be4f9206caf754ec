#pragma once

#include <string>
#include <vector>

#include "app/gui/model/document.h"
#include "app/gui/widgets/live_panel.h"

class QFormLayout;

namespace weft {

class Canvas;

/// Everything known of the selection: a vertex's values and neighbours, the edge between two
/// vertices with its rows, or a profile of more. Attributes can be edited in place.
class DetailsPanel : public LivePanel {
 public:
  /// `actions` become buttons.
  DetailsPanel(Document& document, Canvas& canvas, QList<QAction*> actions);

 private:
  void refresh() override;
  bool is_being_typed_in() const;
  void add_vertex(Vertex vertex);
  void add_profile(const std::vector<Vertex>& members);
  void add_edge(Vertex source, Vertex target);
  /// A table of them. Returns the one whose values are to be edited.
  RowNumber add_rows(const std::vector<RowNumber>& rows);
  void add_result(const ListedColumn& column, Offset row);
  /// `edit` says whose value it is.
  void add_field(const std::string& name, const QString& text, Edit edit);
  void add_new_attribute();
  void add_buttons();
  void add_vertex_list(const QString& title, std::vector<Vertex> vertices);

  Document& document_;
  Canvas& canvas_;
  QList<QAction*> actions_;
  QFormLayout* form_;
  LatestJob profiling_;
  RowNumber chosen_key_ = kNoRow;  // of the row that was last clicked
};

}  // namespace weft
