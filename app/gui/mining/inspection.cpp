#include "app/gui/mining/inspection.h"

#include <QScopedValueRollback>
#include <algorithm>
#include <utility>

#include "app/gui/model/text.h"
#include "engine/mining/cliques/maximal_list.h"
#include "engine/mining/embedding_table.h"
#include "engine/mining/gallery_tables.h"
#include "engine/mining/labels.h"

namespace weft {
namespace {

/// A set keeps alive the listing that it reads from.
std::shared_ptr<const RowSet> share(const std::shared_ptr<const Listing>& listing, RowSet set) {
  const auto both =
      std::make_shared<std::pair<std::shared_ptr<const Listing>, RowSet>>(listing, std::move(set));
  return {both, &both->second};
}

void add_vertex(Highlight& highlight, Vertex vertex, std::string badge) {
  if (std::ranges::count(highlight.ringed, vertex) != 0) return;
  highlight.ringed.push_back(vertex);
  highlight.lit.push_back(vertex);
  highlight.badges.push_back(std::move(badge));
}

}  // namespace

QString place_text(const Graph& graph, const Query& query, Row row, unsigned place) {
  const QString id = to_qt(graph.ids[row.vertices[place]]);
  if (query.growth != Growth::kEdgeSets || place == 0) return one_line(id);
  const char* const link = !query.is_directed()                    ? "–"
                           : (row.notes[place] & kPointsBack) != 0 ? "←"
                                                                   : "→";
  return one_line(to_qt(graph.ids[row.vertices[anchor_of(row.notes[place])]]) + link + id);
}

QString row_text(const Graph& graph, const Query& query, const Path& row) {
  QStringList places;
  for (unsigned place = query.growth == Growth::kEdgeSets && row.size() > 1 ? 1 : 0;
       place < row.size(); ++place) {
    places << place_text(graph, query, row.row(), place);
  }
  return places.join(", ");
}

Inspection::Inspection(Document& document) : document_(document) {
  connect(this, &Inspection::listing_changed, this,
          [this] { document_.presentation().set_listing(listing_); });
  const Presentation* const presentation = &document.presentation();
  connect(presentation, &Presentation::finding_changed, this, &Inspection::follow_finding);
  connect(presentation, &Presentation::selection_changed, this, &Inspection::follow_selection);
}

void Inspection::follow_finding() {
  const Presentation& presentation = document_.presentation();
  const bool is_mining = presentation.finding() != nullptr && presentation.finding()->result.mined;
  // Kept until the views have let go of what they point to.
  const auto before = std::exchange(finding_, is_mining ? presentation.shared_finding() : nullptr);
  graph_ = is_mining ? drawable_of(presentation.stage()) : nullptr;
  exhibit_ = nullptr;
  adopt(is_mining ? mined()->listing : nullptr);
}

void Inspection::follow_selection() {
  const Presentation& presentation = document_.presentation();
  if (drawing_ || !listing_ || presentation.shared_finding() != finding_) return;
  row_ = {};
  std::vector<Vertex> selected = presentation.selected_vertices();
  std::ranges::sort(selected);
  if (selected != held_) {
    held_ = std::move(selected);
    pick_rows();
  }
  emit row_changed();
}

void Inspection::adopt(std::shared_ptr<const Listing> listing) {
  for (LatestJob* errand : {&building_, &picking_, &checking_}) errand->replace(nullptr);
  listing_ = std::move(listing);
  level_ = levels_shown_ = listing_ ? listing_->query.depth : 0;
  rows_ = nullptr;
  held_.clear();
  row_ = {};
  check_.reset();
  emit listing_changed();
  emit check_changed();
  if (listing_) return choose_level(level_);
  emit level_changed();
  emit row_changed();
  if (mined() == nullptr) return;
  const Labels* const labels = mined()->query.labels.get();
  if (labels != nullptr && labels->of_vertices())
    return document_.presentation().show_labels(labels->vertices);
  document_.presentation().show_no_colour();
}

void Inspection::show_gallery() {
  exhibit_ = nullptr;
  adopt(nullptr);
}

void Inspection::list_exhibit(const Exhibit* exhibit) {
  build(exhibit != nullptr ? mined()->query_for(*exhibit) : mined()->query, exhibit);
}

void Inspection::list_under(const Path& prefix) {
  if (!listing_) return;
  if (prefix.size() == 0 && mined()->listing) return adopt(mined()->listing);
  Query query = listing_->query;
  query.prefix = prefix;
  build(query, exhibit_);
}

void Inspection::build(const Query& query, const Exhibit* exhibit) {
  const auto built = std::make_shared<Listing>();
  auto work = [built, query, options = mined()->options, graph = graph_](Context& context) {
    Counter counter(context, graph->resident);
    *built = build_listing(context, graph->resident, counter, query, options);
    context.synchronize();
  };
  building_.replace(
      document_.run_aside("Listing embeddings", false, std::move(work), [this, built, exhibit] {
        exhibit_ = exhibit;
        adopt(built);
      }));
}

void Inspection::choose_level(unsigned level) {
  row_ = {};
  show_level(level);
  emit row_changed();
}

void Inspection::show_level(unsigned level) {
  level_ = level;
  levels_shown_ = std::max(levels_shown_, level);
  const QScopedValueRollback drawing(drawing_, true);
  Presentation& presentation = document_.presentation();
  if (const std::optional<Column>& participation = listing_->levels[level - 1].participation) {
    presentation.show_coverage(*participation);
  } else {
    presentation.show_no_colour();
  }
  if (!held_.empty()) presentation.select_vertices(held_);
  pick_rows();
}

void Inspection::pick_rows() {
  picking_.replace(nullptr);
  rows_ = held_.empty() ? share(listing_, RowSet(*listing_, level_)) : nullptr;
  emit level_changed();
  if (rows_) return;
  const auto picked = std::make_shared<std::shared_ptr<const RowSet>>();
  auto work = [picked, listing = listing_, level = level_, held = held_,
               graph = graph_](Context& context) {
    *picked = share(listing, RowSet(context, graph->resident, *listing, level, held));
  };
  picking_.replace(document_.run_aside("Finding the selection's embeddings", false, std::move(work),
                                       [this, picked] {
                                         rows_ = *picked;
                                         emit level_changed();
                                       }));
}

void Inspection::step() {
  if (levels_shown_ == listing_->query.depth) levels_shown_ = 0;
  choose_level(levels_shown_ + 1);
}

void Inspection::choose_row(const Path& row) {
  if (row.size() == 0) return;
  row_ = row;
  if (row.size() != level_) show_level(row.size());
  light(highlight_of(row_));
  emit row_changed();
}

void Inspection::choose_parent() {
  if (row_.size() > 1) choose_row(row_.first(row_.size() - 1));
}

void Inspection::choose_first_child() {
  const std::shared_ptr<const RowSet> children = row_.size() != 0 ? children_of(row_) : nullptr;
  if (!children || children->size() == 0) return;
  if (const Rows first = read(*children, 0, 1); first.size() != 0) choose_row(path_of(first[0]));
}

Highlight Inspection::highlight_of(const Path& row) const {
  Highlight highlight;
  for (const Vertex vertex : row.vertices) {
    add_vertex(highlight, vertex, std::to_string(highlight.ringed.size() + 1));
  }
  highlight.directed = listing_->query.is_directed();
  for (const auto& [from, to] : arcs_of(graph(), listing_->query, row.row())) {
    highlight.edges.push_back({from, to});
  }
  return highlight;
}

void Inspection::preview(const std::vector<Candidate>& candidates) {
  constexpr std::size_t kMostMarked = 100;
  Highlight highlight = highlight_of(row_);
  for (const bool kept : {true, false}) {
    for (const Candidate& candidate : candidates) {
      if ((candidate.ruling.verdict == Verdict::kKept) != kept ||
          highlight.ringed.size() >= kMostMarked)
        continue;
      add_vertex(highlight, candidate.vertex, kept ? "✓" : "✗");
    }
  }
  light(std::move(highlight));
}

void Inspection::preview(const Candidate& candidate) {
  const bool kept = candidate.ruling.verdict == Verdict::kKept;
  Highlight highlight = highlight_of(row_);
  add_vertex(highlight, candidate.vertex, kept ? "✓" : "✗");
  const Adjacency lists{graph().undirected.view()};
  for (unsigned place = 0; place < row_.size(); ++place) {
    const bool counts = listing_->query.growth != Growth::kEdgeSets || place == candidate.anchor;
    if (counts && lists.joined(row_.vertices[place], candidate.vertex)) {
      const Vertex own = row_.vertices[place];
      const Adjacency arcs{graph().arcs().view()};
      if (arcs.joined(own, candidate.vertex)) highlight.edges.push_back({own, candidate.vertex});
      if (graph().directed && arcs.joined(candidate.vertex, own))
        highlight.edges.push_back({candidate.vertex, own});
    }
  }
  light(std::move(highlight));
}

void Inspection::preview(std::span<const Vertex> vertices) {
  Highlight highlight;
  const Adjacency lists{graph().undirected.view()};
  for (const Vertex vertex : vertices) {
    if (vertex == kNoVertex) continue;
    for (const Vertex earlier : highlight.ringed) {
      if (lists.joined(earlier, vertex)) highlight.edges.push_back({earlier, vertex});
    }
    add_vertex(highlight, vertex, {});
  }
  highlight.badges.clear();
  light(std::move(highlight));
}

void Inspection::preview(const FaultyRow& row) {
  if (!listing_) return preview(row.vertices);
  Highlight highlight;
  for (std::size_t place = 0; place < row.vertices.size(); ++place) {
    if (row.vertices[place] != kNoVertex)
      add_vertex(highlight, row.vertices[place], std::to_string(place + 1));
  }
  const Adjacency lists{graph().undirected.view()};
  for (const PatternEdge& edge : listing_->query.pattern.shape.edges) {
    if (edge.to >= row.vertices.size()) continue;
    const Edge ends{row.vertices[edge.from], row.vertices[edge.to]};
    const auto [from, to] = ends;
    if (from != kNoVertex && to != kNoVertex && lists.joined(from, to))
      highlight.edges.push_back(ends);
  }
  light(std::move(highlight));
}

void Inspection::light(Highlight highlight) {
  const QScopedValueRollback drawing(drawing_, true);
  const std::vector<Vertex> vertices = highlight.ringed;
  document_.presentation().light(std::move(highlight));
  if (!vertices.empty()) emit lit(vertices);
}

Rows Inspection::read(const RowSet& set, Offset first, Offset count) const {
  Rows rows;
  document_.jobs().guard("Reading embeddings",
                         [&] { rows = set.read(document_.scene().context(), first, count); });
  return rows;
}

std::optional<Offset> Inspection::find(const RowSet& set, const Path& row) const {
  std::optional<Offset> index;
  document_.jobs().guard("Reading embeddings",
                         [&] { index = set.find(document_.scene().context(), row); });
  return index;
}

std::shared_ptr<const RowSet> Inspection::children_of(const Path& row) const {
  std::shared_ptr<const RowSet> children;
  if (row.size() == listing_->query.depth) return children;
  document_.jobs().guard("Reading embeddings", [&] {
    children =
        share(listing_, RowSet::children_of(document_.scene().context(), graph(), *listing_, row));
  });
  return children;
}

void Inspection::check_file(const std::string& path) {
  if (mined() == nullptr || (!listing_ && !mined()->cliques)) return;
  document_.inputs().add(path, "the list of matches that was checked");
  const auto found = std::make_shared<MatchCheck>();
  auto work = [found, path, listing = listing_, cliques = mined()->cliques,
               graph = graph_](Context& context) {
    *found = cliques ? check_maximal_cliques(context, graph->resident, cliques->least(),
                                             cliques->of_size(), path)
                     : check_matches(context, graph->resident, listing->query,
                                     listing->levels.back().valid, path);
  };
  checking_.replace(document_.run_aside("Checking matches", false, std::move(work), [this, found] {
    check_ = found;
    emit check_changed();
  }));
}

void Inspection::export_table(const std::string& path, const std::string& title,
                              std::function<void(OutputFile&, char, Context&)> write) {
  document_.run_aside(
      title, false, [path, inputs = document_.inputs(), fill = std::move(write)](Context& context) {
        inputs.check_export(path);
        OutputFile output(path);
        fill(output, path.ends_with(".tsv") ? '\t' : ',', context);
        output.commit();
      });
}

void Inspection::export_level(const std::string& path) {
  if (!listing_) return;
  export_table(path, "Exporting embeddings",
               [listing = listing_, level = level_, graph = graph_](
                   OutputFile& output, char separator, Context& context) {
                 write_embeddings(output, separator, context, graph->resident.host(),
                                  listing->query, level,
                                  listing->keeps(level) ? &listing->list : nullptr);
               });
}

void Inspection::export_cliques(const std::string& path) {
  if (mined() == nullptr || !mined()->cliques) return;
  export_table(path, "Exporting cliques",
               [cliques = mined()->cliques, graph = graph_](OutputFile& output, char separator,
                                                            Context& context) {
                 cliques->write(output, separator, context, graph->resident);
               });
}

void Inspection::export_gallery(const std::string& path, bool by_graph) {
  if (mined() == nullptr) return;
  export_table(
      path, "Exporting the table",
      [by_graph, all = finding_->result.mined](OutputFile& output, char separator, Context&) {
        by_graph ? write_patterns_by_graph(output, separator, all->gallery, *all->set)
                 : write_gallery(output, separator, *all);
      });
}

void Inspection::open_union() {
  if (!listing_) return;
  const auto part = std::make_shared<Subgraph>();
  auto work = [part, listing = listing_, level = level_, graph = graph_](Context& context) {
    *part = union_of_level(context, graph->resident, *listing, level);
  };
  building_.replace(document_.run_aside(
      "Joining embeddings", false, std::move(work), [this, part, level = level_] {
        document_.open_part({part->vertices, part->edges},
                            document_.name() + ", level " + std::to_string(level));
      }));
}

}  // namespace weft
