#pragma once

#include <QObject>
#include <memory>
#include <optional>
#include <vector>

#include "app/gui/model/drawing.h"
#include "app/gui/model/styling.h"
#include "render/group_places.h"

namespace weft {

class JobList;
struct Listing;

/// A state as it is shown: the columns behind the picture, and what is selected. It keeps the
/// scene in step; the canvas and the panels only watch it.
class Presentation : public QObject {
  Q_OBJECT

 public:
  struct Mappings {
    Mapping colour;
    Mapping size;
    Mapping shape;
    Mapping edge_colour;
    Mapping edge_width;
  };

  Presentation(Scene& scene, JobList& jobs);

  /// The scene must already hold its graph.
  void show(const State& state);
  /// After a change of palette.
  void repaint();
  /// Once the vertices have come to rest, parts groups of one hue and finds where to name them.
  void follow_layout();

  // These two hold until another finding or colour is chosen, and are no steps of the history.

  /// Shows the finding with plain vertices.
  void show_no_colour();
  /// Colours by a count that belongs to the finding, with grey for 0. The column's name is the
  /// caption.
  void show_coverage(const Column& column);
  /// Colours by the labels that were mined, as their patterns are drawn.
  void show_labels(const Column& labels);
  /// Colours by values that belong to no result, or by none. restore_colours() ends that.
  void show_values(const std::optional<Column>& column);
  void restore_colours();

  /// Lights a vertex and its neighbours.
  void select_vertex(Vertex vertex);
  /// Lights several, each listed once, and the edges between them.
  void select_vertices(std::vector<Vertex> vertices);
  /// Adds those that are not selected yet.
  void add_to_selection(const std::vector<Vertex>& vertices);
  void toggle_selected(Vertex vertex);
  /// Selects a group of the column that colours the graph.
  void select_category(Vertex category);
  /// Lights a part of the graph on behalf of a result. That selects no vertex.
  void light(Highlight highlight);
  /// Lights the part that the finding singles out.
  void light_finding();
  void clear_selection();
  /// Says which embeddings are being inspected, for exports.
  void set_listing(const std::shared_ptr<const Listing>& listing) { listing_ = listing; }

  bool has_graph() const { return shown_.stage != nullptr; }
  const Stage& stage() const { return *shown_.stage; }
  const Graph& graph() const { return stage().graph(); }
  const Appearance& appearance() const { return shown_.appearance; }
  const Finding* finding() const { return shown_.shown.get(); }
  const std::vector<ListedColumn>& columns() const { return columns_; }
  /// Those of the vertices that the graph itself does not hold.
  Table computed_columns() const;
  /// The visible ones, ascending.
  const std::vector<Vertex>& pinned() const { return pinned_; }
  /// The one that colours the graph, or null.
  const Column* column() const {
    return mappings_.colour.reading ? &*mappings_.colour.reading : nullptr;
  }
  /// For lazy tables, which may be asked for rows after the presentation has moved on.
  std::shared_ptr<const Graph> shared_graph() const { return {shown_.stage, &graph()}; }
  const std::shared_ptr<const Finding>& shared_finding() const { return shown_.shown; }

  const Mappings& mappings() const { return mappings_; }
  const Colouring& colouring() const { return colouring_; }
  const Sizing& sizing() const { return sizing_; }
  const EdgeStyle& edge_style() const { return edge_style_; }
  /// Of the groups that colour the graph, as they were at the last rest.
  const std::vector<GroupPlace>& group_places() const { return group_places_; }
  std::shared_ptr<const Listing> listing() const { return listing_.lock(); }
  bool shows_coverage() const { return colouring_.rule == ColourRule::kCoverage; }
  /// What the colours stand for, for legends.
  std::string caption() const { return mappings_.colour.column.name; }
  /// The level of the finding's hierarchy that colours the graph, if one does.
  std::optional<std::size_t> level() const;
  /// The finding's, or those of that level.
  std::vector<Fact> facts() const;
  /// Whether a mapping reads a column of the finding on show.
  bool is_of_finding(const Mapping& mapping) const;

  /// kNoVertex unless exactly one is selected.
  Vertex selected_vertex() const { return selected_.size() == 1 ? selected_[0] : kNoVertex; }
  /// What the user picked, in that order, without any neighbours that are lit with it.
  const std::vector<Vertex>& selected_vertices() const { return selected_; }
  std::vector<std::string> selected_ids() const;
  const Highlight& highlight() const { return scene_.highlight(); }

 signals:
  /// Another graph is visible, or another version of it.
  void stage_changed();
  void columns_changed();
  void finding_changed();
  /// The mappings, or anything else in the appearance.
  void column_changed();
  void selection_changed();
  /// Their colours may have changed with that.
  void groups_placed();

 private:
  Mapping map(const Channel& channel, Element element, bool takes_groups) const;
  void override_colour(const Mapping& colour, bool coverage, bool borrowed = false);
  void inherit_colours(const State& before, const Mapping& old);
  void style_vertices();
  void place_groups();
  void style_edges();
  void rank_vertices();
  void select(Highlight highlight, std::vector<Vertex> vertices, Vertex category);

  Scene& scene_;
  JobList& jobs_;
  State shown_;
  std::vector<ListedColumn> columns_;
  Mappings mappings_;
  bool overridden_ = false;
  bool borrowed_ = false;  // whether the override is not the finding's
  bool coverage_ = false;
  Colouring colouring_;
  std::vector<GroupPlace> group_places_;
  std::vector<std::uint32_t>
      colour_numbers_;  // the groups' places in the palette, if not their own
  bool has_inherited_colours_ = false;
  std::vector<std::uint32_t> colours_by_key_;  // the number that each vertex last had, over time
  std::weak_ptr<const Listing> listing_;
  Sizing sizing_;
  EdgeStyle edge_style_;
  std::vector<Vertex> selected_;
  std::vector<Vertex> pinned_;
};

/// "Top betweenness", for the column top_betweenness.
QString plain_name(const std::string& column);
/// The same, without the number that tells one result's column from another's.
QString plain_name(const ListedColumn& column);
/// Its entry in the look's list of hidden columns.
std::string hidden_name(const ListedColumn& column);
bool is_hidden(const Appearance& look, const ListedColumn& column);
/// A value as text, or nothing if there is none.
QString cell_text(const ListedColumn& column, Offset row);
QString edge_name(const Graph& graph, Vertex source, Vertex target);
/// The column's name, and whether it is stale or an estimate.
QString column_title(const ListedColumn& column);

}  // namespace weft
