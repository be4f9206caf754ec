#include "engine/mining/pattern/read_pattern.h"

#include <filesystem>
#include <optional>

#include "engine/core/text.h"
#include "engine/io/load.h"
#include "engine/io/words.h"
#include "engine/mining/labels.h"
#include "engine/mining/motifs/directed_shapes.h"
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

PatternFileOptions pattern_file_options(const Arguments& arguments) {
  return {arguments.text("label"), arguments.text("edge-label"),
          arguments.flag("ignore-edge-labels"), arguments.flag("ignore-direction")};
}

NamedPattern pattern_of(const Graph& graph, const std::string& path,
                        const PatternFileOptions& options) {
  if (graph.vertex_count() > kMaxPatternSize) {
    throw InputError(path, too_large(graph.vertex_count()));
  }
  if (!graph.self_loops.empty()) throw InputError(path, "a pattern cannot have a self-loop");
  const auto own = [](const Table& attributes, const std::string& name) {
    const Column* const named = find_column(attributes, name);
    return named != nullptr ? named : find_column(attributes, "label");
  };
  Labels found;
  if (const Column* column = own(graph.attributes, options.labels))
    found.vertices = as_labels(*column);
  found.mark_edges(
      graph,
      options.ignores_edge_labels ? nullptr : own(graph.edge_attributes, options.edge_labels),
      options.ignores_direction ? Arrows::kIgnored : Arrows::kApart);

  const SharedArray<Label>& codes = found.vertices.cells().codes;
  Pattern shape{{codes.begin(), codes.end()}, {}};
  shape.labels.resize(graph.vertex_count());
  const GraphView lists = (found.repeats_arcs(graph) ? found.lists : graph.undirected).view();
  for (Vertex vertex = 0; vertex < lists.vertex_count; ++vertex) {
    for (const Offset arc : lists.arcs(vertex)) {
      const Label label = found.of_edges() ? found.arcs.integer(arc) : 0;
      const Ways way = found.directed ? found.ways[arc] : kEitherWay;
      shape.join(vertex, lists.targets[arc], label, way);
      if (shape.edge(vertex, lists.targets[arc], way)->label != label) {
        throw InputError(path, "an edge of a pattern cannot have two labels");
      }
    }
  }
  NamedPattern pattern = with_label_names(found, shape);
  for (Vertex vertex = 0; vertex < shape.size(); ++vertex)
    pattern.vertex_names[vertex] = graph.ids[vertex];
  // What the file leaves without a label may have any.
  for (std::vector<LabelChoice>* choices : {&pattern.label_names, &pattern.edge_label_names}) {
    for (LabelChoice& choice : *choices) std::erase(choice, "");
    if (std::ranges::all_of(*choices, &LabelChoice::empty)) choices->clear();
  }
  const std::string problem = pattern_problem(pattern);
  if (!problem.empty()) throw InputError(path, problem);
  return pattern;
}

NamedPattern read_pattern(const std::string& source, const PatternFileOptions& options) {
  const std::string name = lower_case(trim(source));
  if (const Motif* const motif = find_motif(name)) return with_letters(motif->shape);
  if (const std::optional<Pattern> member = family_member(name)) return with_letters(*member);
  std::error_code unreadable;
  if (std::filesystem::is_regular_file(source, unreadable)) {
    return pattern_of(*load_graph(*create_host_context(1), source).graph, source, options);
  }

  if (const DirectedMotif* const motif = find_directed_motif(name))
    return with_letters(motif->shape);

  // A lost file or a misspelt name could pass for a pattern: "my-query.lg", "4-cylce".
  const bool labelled = source.find_first_of(":[<>!") != std::string::npos;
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
