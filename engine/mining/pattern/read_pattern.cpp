#include "engine/mining/pattern/read_pattern.h"

#include <filesystem>
#include <optional>

#include "engine/core/text.h"
#include "engine/io/load.h"
#include "engine/io/words.h"
#include "engine/mining/labels.h"
#include "engine/mining/motifs/shapes.h"
#include "engine/mining/pattern/notation.h"
#include "engine/table/readings.h"

namespace weft {
namespace {

std::string too_large(std::uint64_t size) {
  return "the pattern has " + format_count(size) + " vertices, and Weft matches at most " +
         std::to_string(kMaxPatternSize);
}

/// "7-clique", "7-cycle", "7-path" or "6-star": each has seven vertices.
std::optional<Pattern> family_member(const std::string& name) {
  const std::size_t dash = name.find('-');
  const auto number = parse_number<std::uint32_t>(std::string_view(name).substr(0, dash));
  const std::string family = name.substr(dash + 1);
  if (!number ||
      (family != "clique" && family != "cycle" && family != "path" && family != "star")) {
    return std::nullopt;
  }
  const std::uint64_t size = std::uint64_t{*number} + (family == "star" ? 1 : 0);
  if (size > kMaxPatternSize) throw UsageError(too_large(size));
  if (size < (family == "cycle" ? 3 : 1)) throw UsageError("there is no such thing as a " + name);
  if (family == "clique") return complete_pattern(size);
  Pattern pattern{std::vector<Label>(size), {}};
  for (unsigned vertex = 1; vertex < size; ++vertex) {
    pattern.join(family == "star" ? 0 : vertex - 1, vertex);
  }
  if (family == "cycle") pattern.join(0, size - 1);
  return pattern;
}

}  // namespace

NamedPattern pattern_of(const Graph& graph, const std::string& path, const std::string& labels,
                        const std::string& edge_labels) {
  if (graph.vertex_count() > kMaxPatternSize) {
    throw InputError(path, too_large(graph.vertex_count()));
  }
  if (!graph.self_loops.empty()) throw InputError(path, "a pattern cannot have a self-loop");
  const auto own = [](const Table& attributes, const std::string& name) {
    const Column* const named = find_column(attributes, name);
    return named != nullptr ? named : find_column(attributes, "label");
  };
  Labels found;
  if (const Column* column = own(graph.attributes, labels)) found.vertices = as_labels(*column);
  if (const Column* column = own(graph.edge_attributes, edge_labels);
      column != nullptr && !edge_labels.empty()) {
    found.label_edges(graph, *column);
  }
  if (found.repeats_arcs(graph))
    throw InputError(path, "an edge of a pattern cannot have two labels");

  const SharedArray<Label>& codes = found.vertices.cells().codes;
  NamedPattern pattern{{{codes.begin(), codes.end()}, {}},
                       {},
                       found.vertices.category_names(),
                       found.arcs.category_names()};
  pattern.shape.labels.resize(graph.vertex_count());
  const GraphView lists = graph.undirected.view();
  for (Vertex vertex = 0; vertex < lists.vertex_count; ++vertex) {
    pattern.vertex_names.emplace_back(graph.ids[vertex]);
    for (const Offset arc : lists.arcs(vertex)) {
      pattern.shape.join(vertex, lists.targets[arc],
                         found.of_edges() ? found.arcs.integer(arc) : 0);
    }
  }
  const std::string problem = pattern_problem(pattern);
  if (!problem.empty()) throw InputError(path, problem);
  return pattern;
}

NamedPattern read_pattern(const std::string& source, const std::string& labels,
                          const std::string& edge_labels) {
  const std::string name = lower_case(trim(source));
  if (const Motif* const motif = find_motif(name)) return with_letters(motif->shape);
  if (const std::optional<Pattern> member = family_member(name)) return with_letters(*member);
  std::error_code unreadable;
  if (std::filesystem::is_regular_file(source, unreadable)) {
    return pattern_of(*load_graph(*create_host_context(1), source).graph, source, labels,
                      edge_labels);
  }

  // A lost file or a misspelt name could pass for a pattern: "my-query.lg", "4-cylce".
  const bool labelled = source.find_first_of(":[") != std::string::npos;
  const bool unlike_edges =
      source.find('-') == std::string::npos || source.find_first_of("/.") != std::string::npos;
  if (!labelled && unlike_edges && source.find_first_of("\",") == std::string::npos) {
    throw UsageError("the pattern " + excerpt(source) +
                     " is not a file, a motif's name or a list of edges such as a-b,b-c,c-a");
  }
  NamedPattern pattern = parse_pattern(source);
  if (!labelled && pattern.shape.size() == 2 && pattern.vertex_names[1].size() > 3 &&
      source.find('"') == std::string::npos) {
    throw UsageError("there is no motif named " + excerpt(source) + "; a single edge is a-b");
  }
  const std::string problem = pattern_problem(pattern);
  if (!problem.empty()) throw UsageError(problem);
  return pattern;
}

}  // namespace weft
