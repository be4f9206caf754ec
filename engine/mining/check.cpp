#include "engine/mining/check.h"

#include <algorithm>
#include <optional>
#include <unordered_map>

#include "engine/core/hash.h"
#include "engine/core/text.h"
#include "engine/io/input/text_input.h"
#include "engine/io/tables/row.h"
#include "engine/mining/explain.h"
#include "engine/mining/list/sweep.h"

namespace weft {
namespace {

/// A subgraph as 128 bits: the sum of hashes of its vertices and edges, in whatever order.
using Fingerprint = std::pair<std::uint64_t, std::uint64_t>;
struct FingerprintHash {
  std::size_t operator()(const Fingerprint& print) const { return print.first; }
};

/// Works on rows in the plan's order.
class Checker {
 public:
  Checker(const Graph& graph, const Query& query)
      : graph_(graph), query_(query), rule_(host_rule_data(graph, query).query_rule()) {
    rule_.plain.prunes = false;
  }

  Fingerprint fingerprint(Row row) const {
    Fingerprint print;
    const auto add = [&](Word key, std::uint64_t kind) {
      print = {print.first + random_bits(mix(2 * kind + 1), key),
               print.second + mix(random_bits(mix(2 * kind + 2), key))};
    };
    for (unsigned place = 0; place < row.size; ++place) {
      add(EdgeSetRule::edge_key(row.vertices[place], row.vertices[place]), 0);
    }
    for (const auto& [from, to, label, way] : query_.plan.outline.edges) {
      const Vertex a = row.vertices[from];
      const Vertex b = row.vertices[to];
      add(EdgeSetRule::edge_key(a, b), Word{a < b ? way : turned(way)} << 32 | label);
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

/// Miners print "1 2 3", "1,2,3" or "[1, 2, 3]".
std::vector<std::string> read_ids(std::string_view line, TextInput& input) {
  line = trim(line);
  if (line.size() >= 2 && std::string_view("[({").find(line.front()) != std::string_view::npos &&
      std::string_view("])}").find(line.back()) != std::string_view::npos) {
    line = line.substr(1, line.size() - 2);
  }
  char separator = kWhitespace;
  bool quoted = false;
  for (const char character : line) {
    quoted ^= character == '"';
    const bool is_sign = (character == ',' || character == ';') && separator == kWhitespace;
    if (!quoted && (is_sign || character == '\t')) separator = character;
  }
  TableRow row(separator);
  if (row.read(line, input) != TableRow::Status::kComplete) input.fail("a quote is out of place");
  std::vector<std::string> ids;
  for (const std::string_view field : row.fields()) ids.emplace_back(without_formula_guard(field));
  return ids;
}

class Comparison {
 public:
  Comparison(const Graph& graph, const Query& query)
      : graph_(graph), query_(query), checker_(graph, query) {
    for (Vertex vertex = 0; vertex < graph.vertex_count(); ++vertex)
      vertex_of_[graph.ids[vertex]] = vertex;
  }

  void take(std::vector<std::string> ids, std::uint64_t line) {
    FaultyRow row{Fault::kInvalid, line, std::move(ids), {}, {}};
    for (const std::string& id : row.ids) {
      const auto found = vertex_of_.find(id);
      row.vertices.push_back(found != vertex_of_.end() ? found->second : kNoVertex);
      if (found == vertex_of_.end()) row.cause = "the graph has no vertex " + excerpt(id);
    }
    const bool all_unknown = std::ranges::count(row.vertices, kNoVertex) == std::ssize(row.ids);
    const auto is_number = [](const std::string& id) {
      return parse_number<double>(id).has_value();
    };
    // Where ids are words, a first row of unknown words may as well be a wrong match.
    const bool is_header =
        all_unknown && std::ranges::none_of(row.ids, is_number) &&
        (!row.ids.empty() && (row.ids[0] == "v1" || is_number(std::string(graph_.ids[0]))));
    if (std::exchange(may_be_header_, false) && is_header) return;
    ++check_.rows;
    if (row.ids.size() != query_.depth) {
      row.cause =
          "it has " + counted(row.ids.size(), "id") + ", not " + std::to_string(query_.depth);
    }
    if (row.cause.empty() && place(row)) return;
    std::uint64_t& count = row.fault == Fault::kInvalid ? check_.invalid : check_.repeated;
    if (++count <= MatchCheck::kMostExamples) check_.examples.push_back(std::move(row));
  }

  /// Returns whether it wants more.
  bool note_if_missing(Row match) {
    if (line_of_.contains(checker_.fingerprint(match))) return true;
    FaultyRow& row = check_.examples.emplace_back(FaultyRow{
        Fault::kMissing, 0, {}, in_pattern_order(graph_, query_, match), "it is not in the file"});
    for (const Vertex vertex : row.vertices) row.ids.emplace_back(graph_.ids[vertex]);
    return ++missing_noted_ < std::min<Count>(check_.missing, MatchCheck::kMostExamples);
  }

  MatchCheck& result() { return check_; }

 private:
  /// Records the row if it is a new match. Otherwise says what is wrong with it.
  bool place(FaultyRow& row) {
    const auto is_new = [&](const Path& match) {
      const auto [entry, added] = line_of_.try_emplace(checker_.fingerprint(match.row()), row.line);
      if (added) {
        ++check_.valid;
      } else {
        row.fault = Fault::kRepeated;
        row.cause = "it is the same subgraph as line " + format_count(entry->second);
      }
      return added;
    };
    Path given;
    for (const unsigned vertex : query_.plan.order) given.vertices.push_back(row.vertices[vertex]);
    row.cause = checker_.fault_of(given);
    if (row.cause.empty()) return is_new(given);
    Path other;
    unsigned tries = 0;
    const bool found = checker_.reorder(row.vertices, other, tries, is_new);
    check_.reordered += found ? 1 : 0;
    return found;
  }

  const Graph& graph_;
  const Query& query_;
  Checker checker_;
  std::unordered_map<std::string_view, Vertex> vertex_of_;
  std::unordered_map<Fingerprint, std::uint64_t, FingerprintHash> line_of_;
  bool may_be_header_ = true;
  std::size_t missing_noted_ = 0;
  MatchCheck check_;
};

}  // namespace

MatchCheck check_matches(Context& context, const ResidentGraph& graph, const Query& query,
                         Count count, const std::string& path, Span span) {
  constexpr std::size_t kBytesPerRow = 64;
  const std::size_t most_rows =
      create_host_context(1)->backend().available_bytes() / 2 / kBytesPerRow;
  context.progress().begin_phase("Reading matches", span.from, span.part(0, 0.5).to);
  Comparison comparison(graph.host(), query);
  MatchCheck& check = comparison.result();
  TextInput input(
      open_contents(path, context.progress(), {.controls = InputOptions::Controls::kNone}));
  for (std::string_view line; input.next_line(line);) {
    context.progress().throw_if_cancelled();
    if (trim(line).empty() || is_comment(line)) continue;
    const std::uint64_t number = input.line_number();
    comparison.take(read_ids(line, input), number);
    if (check.valid > most_rows) {
      throw ResourceError(path + ": there is memory to check " + format_count(most_rows) +
                          " matches");
    }
  }

  check.missing = subtract_counts(count, check.valid);
  if (check.missing != 0) {
    const Search search(context, graph, query);
    const auto visit = [&](const Frontier& frontier) {
      if (frontier.width != query.depth) return true;
      const Rows rows = pick_rows(context, frontier, {0, frontier.size});
      for (std::size_t index = 0; index < rows.size(); ++index) {
        if (!comparison.note_if_missing(rows[index])) return false;
      }
      return true;
    };
    run_sweep(context, search, {query.depth, "Finding missing matches", span.part(0.5, 1), visit},
              forecast_levels(context, search, 1));
  }
  return std::move(check);
}

}  // namespace weft
