#pragma once

#include <string>
#include <vector>

#include "app/gui/widgets/live_panel.h"
#include "engine/explore/edit.h"

class QFormLayout;

namespace weft {

class Canvas;
struct DataColumn;
class Document;

/// Everything known of the selection: a vertex's values and neighbours, or the edge between two
/// vertices. Attributes can be edited in place.
class DetailsPanel : public LivePanel {
 public:
  /// `actions` become buttons.
  DetailsPanel(Document& document, Canvas& canvas, QList<QAction*> actions);

 private:
  void refresh() override;
  bool is_being_typed_in() const;
  void add_vertex(Vertex vertex);
  void add_edge(Vertex source, Vertex target);
  /// `edit` says whose values they are.
  void add_values(Offset row, const Edit& edit);
  void add_new_attribute();
  void add_buttons();
  void add_vertex_list(const QString& title, std::vector<Vertex> vertices);

  Document& document_;
  Canvas& canvas_;
  QList<QAction*> actions_;
  QFormLayout* form_;
};

}  // namespace weft
