// Cytoscape's Simple Interaction Format: a source, a relation, and then its targets.

#include <algorithm>
#include <array>
#include <utility>

#include "engine/io/format_list.h"
#include "engine/io/graph_collector.h"
#include "engine/io/words.h"

namespace weft {
namespace {

bool is_sif(const TextInput& input) {
  constexpr std::size_t kRowsTried = 20;
  constexpr std::array<std::string_view, 9> kRelations{"pp", "pd", "pr", "rc",       "cr",
                                                       "gl", "pm", "mp", "interacts"};
  std::size_t rows = 0;
  std::size_t relations = 0;
  for (std::string_view text = input.head(); !text.empty() && rows < kRowsTried;) {
    const std::string_view line = take_line(text);
    const Words fields =
        line.find('\t') != std::string::npos ? split_list(line, "\t") : split_words(line);
    if (fields.size() < 2 || line.starts_with('#')) continue;
    if (rows++ == 0 && equals_ignoring_case(fields[0], "source")) return false;  // a table's header
    if (fields.size() > 2) relations += std::ranges::count(kRelations, fields[1]);
  }
  return 2 * relations > rows;
}

EdgeList read_sif(const Reading& reading) {
  constexpr std::size_t kFirstTarget = 2;
  TextInput& input = reading.input;
  GraphCollector graph(reading, {});
  // With tabs between the fields, names may hold spaces.
  bool has_tabs = input.head().find('\t') != std::string::npos;
  NamedValues values;
  for (std::string_view line; input.next_line(line);) {
    if (line.starts_with("# ") || line == "#") continue;
    has_tabs |= line.find('\t') != std::string::npos;
    const Words fields = has_tabs ? split_list(line, "\t") : split_words(line);
    if (fields.empty()) continue;
    const std::uint64_t number = input.line_number();
    const Vertex source = graph.vertex(fields[0], number);
    if (fields.size() > 1) {
      if (fields.size() == 2) input.fail("the line has a source and a relation, but no target");
      values = {{"interaction", std::string(fields[1])}};
    }
    for (std::size_t place = kFirstTarget; place < fields.size(); ++place) {
      graph.add_edge(source, graph.vertex(fields[place], number), Direction::kUnstated, values,
                     number);
    }
  }
  return std::move(graph).finish(Direction::kUndirected);
}

}  // namespace

Format sif_format() {
  return {
      .name = "sif", .title = "SIF", .extensions = {".sif"}, .recognise = is_sif, .read = read_sif};
}

}  // namespace weft
