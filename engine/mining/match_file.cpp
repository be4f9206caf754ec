#include "engine/mining/match_file.h"

#include <algorithm>

#include "engine/core/hash.h"
#include "engine/core/text.h"
#include "engine/io/input/text_input.h"
#include "engine/io/tables/row.h"

namespace weft {
namespace {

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
  while (!ids.empty() && ids.back().empty()) ids.pop_back();
  return ids;
}

/// Where ids are words, a first row of unknown words may as well be a wrong match.
bool is_header(const FaultyRow& row, const Graph& graph) {
  const auto is_number = [](const std::string& id) { return parse_number<double>(id).has_value(); };
  return !row.ids.empty() && std::ranges::count(row.vertices, kNoVertex) == std::ssize(row.ids) &&
         std::ranges::none_of(row.ids, is_number) &&
         (row.ids[0] == "v1" || row.ids[0] == "size" ||
          (graph.vertex_count() != 0 && is_number(std::string(graph.ids[0]))));
}

}  // namespace

void Fingerprint::add(std::uint64_t part, std::uint64_t kind) {
  first += random_bits(mix(2 * kind + 1), part);
  second += mix(random_bits(mix(2 * kind + 2), part));
}

void MatchFile::read(const std::string& path, Progress& progress,
                     const std::function<bool(FaultyRow&)>& judge) {
  constexpr std::size_t kBytesPerRow = 64;
  const std::size_t most_rows =
      create_host_context(1)->backend().available_bytes() / 2 / kBytesPerRow;
  std::unordered_map<std::string_view, Vertex> vertex_of;
  for (Vertex vertex = 0; vertex < graph_.vertex_count(); ++vertex)
    vertex_of[graph_.ids[vertex]] = vertex;
  TextInput input(open_contents(path, progress, {.controls = InputOptions::Controls::kNone}));
  bool may_be_header = true;
  bool starts_with_size = false;
  for (std::string_view line; input.next_line(line);) {
    progress.throw_if_cancelled();
    if (trim(line).empty() || is_comment(line)) continue;
    FaultyRow row{Fault::kInvalid, input.line_number(), read_ids(line, input), {}, {}};
    if (starts_with_size && !row.ids.empty()) row.ids.erase(row.ids.begin());
    for (const std::string& id : row.ids) {
      const auto found = vertex_of.find(id);
      row.vertices.push_back(found != vertex_of.end() ? found->second : kNoVertex);
      if (found == vertex_of.end()) row.cause = "the graph has no vertex " + excerpt(id);
    }
    if (std::exchange(may_be_header, false) && is_header(row, graph_)) {
      starts_with_size = row.ids[0] == "size";
      continue;
    }
    ++check_.rows;
    if (check_.valid > most_rows) {
      throw ResourceError(path + ": there is memory to check " + format_count(most_rows) +
                          " matches");
    }
    if (judge(row)) continue;
    std::uint64_t& count = row.fault == Fault::kInvalid ? check_.invalid : check_.repeated;
    if (++count <= MatchCheck::kMostExamples) check_.examples.push_back(std::move(row));
  }
}

bool MatchFile::accept(Fingerprint print, FaultyRow& row) {
  const auto [entry, added] = line_of_.try_emplace(print, row.line);
  if (added) {
    ++check_.valid;
  } else {
    row.fault = Fault::kRepeated;
    row.cause = "it is the same subgraph as line " + format_count(entry->second);
  }
  return added;
}

bool MatchFile::note_missing(std::vector<Vertex> vertices) {
  FaultyRow& row = check_.examples.emplace_back(
      FaultyRow{Fault::kMissing, 0, {}, std::move(vertices), "it is not in the file"});
  for (const Vertex vertex : row.vertices) row.ids.emplace_back(graph_.ids[vertex]);
  return ++missing_noted_ < std::min<Count>(check_.missing, MatchCheck::kMostExamples);
}

}  // namespace weft
