#pragma once

#include <QObject>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "app/gui/model/document.h"
#include "engine/mining/check.h"
#include "engine/mining/explain.h"
#include "engine/mining/mined.h"
#include "engine/mining/row_set.h"

namespace weft {

/// Where the user is in a mining result: which list, which level and which row. It keeps the canvas
/// in step; the inspector's views only watch it.
class Inspection : public QObject {
  Q_OBJECT

 public:
  explicit Inspection(Document& document);

  /// Null unless the result on show is one of mining.
  const Mined* mined() const { return finding_ ? finding_->result.mined.get() : nullptr; }
  /// Null while the gallery is on show. The members below need it.
  const std::shared_ptr<const Listing>& listing() const { return listing_; }
  /// The pattern of the gallery that is listed, if one is.
  const Exhibit* exhibit() const { return exhibit_; }
  const Graph& graph() const { return graph_->resident.host(); }
  std::shared_ptr<const Graph> shared_graph() const { return {graph_, &graph()}; }
  bool is_on_gpu() const { return document_.backend().kind() == BackendKind::kCuda; }
  unsigned level() const { return level_; }
  /// In step mode, the levels after these are still hidden.
  unsigned levels_shown() const { return levels_shown_; }
  const std::shared_ptr<const RowSet>& rows() const { return rows_; }
  /// The selection to which rows() is narrowed.
  const std::vector<Vertex>& held() const { return held_; }
  /// Empty if none is chosen.
  const Path& row() const { return row_; }
  const MatchCheck* check() const { return check_.get(); }

  // These read the back end's memory. If that fails they report it, and return nothing.
  Rows read(const RowSet& set, Offset first, Offset count) const;
  std::optional<Offset> find(const RowSet& set, const Path& row) const;
  std::shared_ptr<const RowSet> children_of(const Path& row) const;

  void show_gallery();
  /// Null lists all the gallery's patterns together.
  void list_exhibit(const Exhibit* exhibit);
  /// Builds the list anew with only the rows that start like this, or with all for an empty path.
  void list_under(const Path& prefix);

  void choose_level(unsigned level);
  /// Hides all but level 1; or, if some are hidden, extends by one more.
  void step();
  void choose_row(const Path& row);
  void choose_parent();
  void choose_first_child();
  /// Lights the chosen row with what one of its candidates would add.
  void preview(const Candidate& candidate);
  /// Marks each of them as kept or rejected.
  void preview(const std::vector<Candidate>& candidates);
  void preview(const FaultyRow& row);
  /// Lights them with all their edges.
  void preview(std::span<const Vertex> vertices);

  void check_file(const std::string& path);
  void export_level(const std::string& path);
  void export_cliques(const std::string& path);
  /// Its patterns, or with `by_graph` which graphs of a set hold each.
  void export_gallery(const std::string& path, bool by_graph);
  void open_union();

 signals:
  void listing_changed();
  /// Or its rows, or how many levels are shown.
  void level_changed();
  void row_changed();
  void check_changed();
  void lit(const std::vector<weft::Vertex>& vertices);

 private:
  void follow_finding();
  void follow_selection();
  void build(const Query& query, const Exhibit* exhibit);
  void adopt(std::shared_ptr<const Listing> listing);
  void show_level(unsigned level);
  void pick_rows();
  Highlight highlight_of(const Path& row) const;
  void light(Highlight highlight);
  void export_table(const std::string& path, const std::string& title,
                    std::function<void(OutputFile&, char separator, Context&)> write);

  Document& document_;
  std::shared_ptr<const Finding> finding_;
  std::shared_ptr<const DrawableGraph> graph_;
  std::shared_ptr<const Listing> listing_;
  const Exhibit* exhibit_ = nullptr;
  unsigned level_ = 0;
  unsigned levels_shown_ = 0;
  std::shared_ptr<const RowSet> rows_;
  std::vector<Vertex> held_;
  Path row_;
  std::shared_ptr<const MatchCheck> check_;
  bool drawing_ = false;  // what changes on the canvas now is not the user's selection
  LatestJob building_;
  LatestJob picking_;
  LatestJob checking_;
};

/// "0, 1, 2", or for a row that grows by edges "0–1, 1–2".
QString row_text(const Graph& graph, const Query& query, const Path& row);
/// The part of that which one place adds.
QString place_text(const Graph& graph, const Query& query, Row row, unsigned place);

}  // namespace weft
