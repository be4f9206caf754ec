#include "engine/mining/row_set.h"

#include <algorithm>
#include <numeric>

#include "engine/mining/explain.h"

namespace weft {
namespace {

/// From the stored list if it can, and else by searching again.
void visit_level(Context& context, const Search& search, const Listing& listing, unsigned level,
                 const std::function<void(const Frontier&)>& use) {
  const auto visit = [&](const Frontier& rows) {
    if (rows.width == level) use(rows);
    return true;
  };
  if (listing.keeps(level)) {
    context.progress().begin_phase("Reading the list", 0, 1);
    listing.list.replay(context, level, visit);
  } else {
    run_sweep(context, search, {level, "Searching", {}, visit},
              forecast_levels(context, search, 1));
  }
}

}  // namespace

RowSet::RowSet(const Listing& listing, unsigned level) : listing_(&listing), level_(level) {
  const Level& own = listing.levels.at(level - 1);
  rows_ = own.sample;
  total_ = listing.keeps(level) ? size() : own.valid;
}

RowSet::RowSet(Context& context, const ResidentGraph& graph, const Listing& listing, unsigned level,
               const std::vector<Vertex>& vertices)
    : listing_(&listing), level_(level) {
  constexpr std::size_t kMostNumbers = 20'000'000;
  constexpr std::size_t kMostRows = 100'000;
  if (const Level& own = listing.levels.at(level - 1); !own.funnel) {
    for (std::size_t index = 0; index < own.sample.size(); ++index) {
      if (holds(own.sample[index], vertices.data(), vertices.size()))
        rows_.push_back(own.sample[index]);
    }
    return;
  }

  const Buffer<Vertex> wanted = upload(context, vertices);
  std::vector<Offset> numbers;
  Offset seen = 0;
  Count total = 0;
  visit_level(context, Search(context, graph, listing.query), listing, level,
              [&](const Frontier& rows) {
                const std::vector<std::uint32_t> found = rows_holding(context, rows, wanted);
                if (listing.keeps(level)) {
                  for (const std::uint32_t index : found) {
                    if (numbers.size() < kMostNumbers) numbers.push_back(seen + index);
                  }
                } else if (!found.empty() && rows_.size() < kMostRows) {
                  const Rows all = pick_rows(context, rows, {0, found.back() + 1});
                  for (const std::uint32_t index : found) {
                    if (rows_.size() < kMostRows) rows_.push_back(all[index]);
                  }
                }
                seen += rows.size;
                total += found.size();
              });
  numbers_ = std::move(numbers);
  total_ = total;
}

Offset RowSet::size() const {
  if (!listing_->keeps(level_)) return rows_.size();
  return numbers_ ? numbers_->size() : listing_->list.levels[level_ - 1].size();
}

Rows RowSet::read(Context& context, Offset first, Offset count) const {
  std::vector<Offset> wanted(count);
  std::iota(wanted.begin(), wanted.end(), first);
  if (!listing_->keeps(level_)) {
    Rows some;
    for (const Offset index : wanted) some.push_back(rows_[index]);
    return some;
  }
  if (numbers_) {
    for (Offset& number : wanted) number = numbers_->at(number);
  }
  return listing_->list.read(context, level_, wanted);
}

std::optional<Offset> RowSet::find(Context& context, const Path& row) const {
  const Offset index = first_index_where(
      Offset{0}, size(), [&](Offset middle) { return !(at(context, middle) < row); });
  return index < size() && at(context, index) == row ? std::optional(index) : std::nullopt;
}

RowSet RowSet::children_of(Context& context, const Graph& graph, const Listing& listing,
                           const Path& row) {
  const Query& query = listing.query;
  RowSet children(&listing, row.size() + 1);
  if (!listing.keeps(children.level_)) {
    for (const Candidate& candidate : candidates_of(graph, query, row)) {
      if (candidate.ruling.verdict != Verdict::kKept) continue;
      const Path child = child_of(query, row, candidate);
      const unsigned shared = std::min(child.size(), query.prefix.size());
      if (child.first(shared) == query.prefix.first(shared)) children.rows_.push_back(child.row());
    }
  } else if (row.size() != 0) {
    const auto parent = [&](Offset index) { return children.at(context, index).first(row.size()); };
    const Offset first = first_index_where(Offset{0}, children.size(),
                                           [&](Offset index) { return !(parent(index) < row); });
    const Offset end = first_index_where(first, children.size(),
                                         [&](Offset index) { return row < parent(index); });
    std::vector<Offset>& numbers = children.numbers_.emplace(end - first);
    std::iota(numbers.begin(), numbers.end(), first);
  }
  children.total_ = children.size();
  return children;
}

Subgraph union_of_level(Context& context, const ResidentGraph& graph, const Listing& listing,
                        unsigned level) {
  const GraphView lists = host_rule_data(graph.host(), listing.query).graph;
  const Search search(context, graph, listing.query);
  auto marks = zeros<std::uint8_t>(context, lists.arc_count);
  auto counts = zeros<std::uint64_t>(context, lists.vertex_count);
  visit_level(context, search, listing, level, [&](const Frontier& rows) {
    mark_edges(context, search.rule(), rows, marks);
    add_participation(context, rows, counts);
  });
  const std::vector<std::uint8_t> marked = download(context, marks);
  const std::vector<std::uint64_t> held = download(context, counts);
  Subgraph part;
  for (Vertex vertex = 0; vertex < lists.vertex_count; ++vertex) {
    if (held[vertex] != 0) part.vertices.push_back(vertex);
    for (const Offset arc : lists.arcs(vertex)) {
      if (marked[arc] != 0) part.edges.emplace_back(vertex, lists.targets[arc]);
    }
  }
  return part;
}

}  // namespace weft
