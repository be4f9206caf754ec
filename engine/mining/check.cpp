#include "engine/mining/check.h"

#include "engine/core/text.h"
#include "engine/mining/explain.h"
#include "engine/mining/list/sweep.h"
#include "engine/mining/match_file.h"

namespace weft {
namespace {

/// Works on rows in the plan's order.
class Checker {
 public:
  Checker(const Graph& graph, const Query& query)
      : graph_(graph), query_(query), rule_(host_rule_data(graph, query).query_rule()) {
    rule_.plain.prunes = false;
  }

  Fingerprint fingerprint(Row row) const {
    Fingerprint print;
    for (unsigned place = 0; place < row.size; ++place) {
      print.add(EdgeSetRule::edge_key(row.vertices[place], row.vertices[place]), 0);
    }
    for (const auto& [from, to, label, way] : query_.plan.outline.edges) {
      const Vertex a = row.vertices[from];
      const Vertex b = row.vertices[to];
      print.add(EdgeSetRule::edge_key(a, b), Word{a < b ? way : turned(way)} << 32 | label);
    }
    return print;
  }

  /// Empty if the row is a match as it stands.
  std::string fault_of(const Path& row) const {
    for (unsigned place = 0; place < row.size(); ++place) {
      const Path before = row.first(place);
      const Vertex vertex = row.vertices[place];
      const unsigned held = place_holding(before.row(), vertex, places_below(place));
      const Ruling ruling = held != kNoPlace ? Ruling{Verdict::kRepeat, held}
                                             : rule_.judge_freely(before.row(), vertex);
      if (ruling.verdict != Verdict::kKept) {
        return std::string(graph_.ids[vertex]) + ' ' +
               explain(graph_, query_, before, {vertex, 0, ruling});
      }
    }
    return "";
  }

  /// Calls visit(row) with each match on just these vertices until it returns true, or until the
  /// search has gone on too long.
  template <class Visit>
  bool reorder(const std::vector<Vertex>& vertices, Path& row, unsigned& tries, Visit visit) const {
    constexpr unsigned kMostTries = 1'000'000;
    if (row.size() == query_.depth) return visit(row);
    for (const Vertex vertex : vertices) {
      if (++tries > kMostTries) break;
      if (!may_follow(row, vertex)) continue;
      row.vertices.push_back(vertex);
      if (reorder(vertices, row, tries, visit)) return true;
      row.vertices.pop_back();
    }
    return false;
  }

 private:
  bool may_follow(const Path& before, Vertex vertex) const {
    if (before.size() == 0) return rule_.root(vertex).verdict == Verdict::kKept;
    const unsigned anchor = highest_bit(rule_.plain.steps[before.size()].joined);
    const Vertex from = before.vertices[anchor];
    return rule_.graph.joined(from, vertex) &&
           rule_.judge(before.row(), anchor)(vertex, rule_.graph.arc_between(from, vertex))
                   .verdict == Verdict::kKept;
  }

  const Graph& graph_;
  const Query& query_;
  QueryRule rule_;
};

/// Records the row if it is a new match. Otherwise says what is wrong with it.
bool judge(const Query& query, const Checker& checker, MatchFile& file, FaultyRow& row) {
  if (row.ids.size() != query.depth)
    row.cause = "it has " + counted(row.ids.size(), "id") + ", not " + std::to_string(query.depth);
  if (!row.cause.empty()) return false;
  const auto is_new = [&](const Path& match) {
    return file.accept(checker.fingerprint(match.row()), row);
  };
  Path given;
  for (const unsigned vertex : query.plan.order) given.vertices.push_back(row.vertices[vertex]);
  row.cause = checker.fault_of(given);
  if (row.cause.empty()) return is_new(given);
  Path other;
  unsigned tries = 0;
  const bool found = checker.reorder(row.vertices, other, tries, is_new);
  file.check().reordered += found ? 1 : 0;
  return found;
}

}  // namespace

MatchCheck check_matches(Context& context, const ResidentGraph& graph, const Query& query,
                         Count count, const std::string& path, Span span) {
  context.progress().begin_phase("Reading matches", span.from, span.part(0, 0.5).to);
  const Checker checker(graph.host(), query);
  MatchFile file(graph.host());
  file.read(path, context.progress(),
            [&](FaultyRow& row) { return judge(query, checker, file, row); });
  file.expect(count);
  if (file.check().missing != 0) {
    const Search search(context, graph, query);
    const auto visit = [&](const Frontier& frontier) {
      if (frontier.width != query.depth) return true;
      const Rows rows = pick_rows(context, frontier, {0, frontier.size});
      for (std::size_t index = 0; index < rows.size(); ++index) {
        if (!file.has(checker.fingerprint(rows[index])) &&
            !file.note_missing(in_pattern_order(graph.host(), query, rows[index]))) {
          return false;
        }
      }
      return true;
    };
    run_sweep(context, search, {query.depth, "Finding missing matches", span.part(0.5, 1), visit},
              forecast_levels(context, search, 1));
  }
  return std::move(file.check());
}

}  // namespace weft
