#include "engine/io/load.h"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "engine/core/text.h"
#include "engine/graph/generators.h"
#include "engine/io/build_notes.h"
#include "engine/io/format.h"
#include "engine/io/formats/tu.h"
#include "engine/io/sides.h"
#include "engine/io/words.h"

namespace weft {
namespace {

constexpr double kReadingShare = 0.7;

/// `container` gets the parts of the file.
EdgeList read_file(Context& host, const std::string& path, const LoadOptions& options,
                   std::vector<std::string>& notes, Container& container) {
  TextInput input(open_contents(path, host.progress(), options.input, Wanted::kGraph, &container));
  const Reading reading{host, input, options, notes};
  const Format& format = format_for_reading(input, options);
  const auto is_named = [&](std::string_view extension) { return has_extension(input, extension); };
  if (options.format.empty() && !format.is_table && !format.extensions.empty() &&
      std::ranges::none_of(format.extensions, is_named)) {
    notes.push_back("Took the format from the content: " + std::string(format.title) + ".");
  }
  EdgeList edges = format.read(reading);
  if (edges.ids.size() == 0) throw InputError(input.path(), "the file holds no vertices or edges");
  if (!format.is_table && options.two_mode == true) split_sides(reading, edges);
  return edges;
}

void note_parts(const Container& container, const LoadOptions& options,
                std::vector<std::string>& notes) {
  const auto note = [&](const Parts& parts, const std::string& named, const std::string& noun,
                        const std::string& option) {
    if (!named.empty() && parts.names.empty() && options.vertex_table.empty()) {
      throw UsageError(option + " is for a file that holds several " + noun + "s");
    }
    if (!named.empty() || parts.names.size() < 2) return;
    notes.push_back("Read the " + noun + ' ' + excerpt(parts.chosen) + ", of " +
                    list_some(parts.names) + options.input.advice(option + " picks another") + '.');
  };
  if (!container.members.chosen.ends_with(kTuEdgesEnding))
    note(container.members, options.input.member, "file", "--member");
  note(container.sheets, options.input.sheet, "sheet", "--sheet");
}

void join(Context& host, const std::string& path, const JoinOptions& options, Graph& graph,
          std::vector<std::string>& notes) {
  host.progress().begin_phase("Joining the vertex table", 1, 1);
  JoinedTable joined = join_vertex_table(host, graph, path, options);
  add_attributes(graph, joined, {});
  notes.insert(notes.end(), joined.notes.begin(), joined.notes.end());
}

/// A workbook or an archive may have the vertices beside the edges.
void join_own_vertices(Context& host, const std::string& source, const LoadOptions& options,
                       const Container& container, Graph& graph, std::vector<std::string>& notes) {
  std::error_code unreadable;
  const std::optional<InputOptions> part = container.vertex_part(options.input);
  const bool is_set = container.members.chosen.ends_with(kTuEdgesEnding);
  if (!part || is_set || !std::filesystem::is_regular_file(source, unreadable)) return;
  try {
    join(host, source, {options.vertex_key, options.join_by, *part, options.decimal_mark}, graph,
         notes);
  } catch (const InputError& error) {
    notes.push_back("Its table of vertices was not joined: " + std::string(error.what()) + '.');
  }
}

}  // namespace

JoinOptions LoadOptions::join_options(bool has_parts) const {
  InputOptions own = input;
  if (has_parts || !vertex_member.empty()) own.member = vertex_member;
  if (has_parts || !vertex_sheet.empty()) own.sheet = vertex_sheet;
  return {vertex_key, join_by, own, decimal_mark};
}

WeightRule weight_rule_for(const LoadOptions& options, WeightMeaning tells) {
  const bool counts = options.merge == MergeRule::kCount;
  return {options.weight_as.value_or(counts ? WeightMeaning::kStrength : tells), options.merge};
}

LoadedGraph load_graph(Context& host, const std::string& source, const LoadOptions& options) {
  const bool generated = names_a_generator(source);
  LoadedGraph loaded;
  Container container;
  host.progress().begin_phase(generated ? "Generating" : "Reading", 0, kReadingShare);
  EdgeList edges = generated ? generate_edges(host, source, options.seed)
                             : read_file(host, source, options, loaded.notes, container);
  note_parts(container, options, loaded.notes);
  if (options.directed) {
    edges.directed = *options.directed;
    edges.undirected_if_mirrored = false;
  }

  host.progress().begin_phase("Building the graph", kReadingShare, 1);
  BuiltGraph built;
  try {
    const WeightRule rule = weight_rule_for(options, edges.weights_are);
    built = build_graph(host, std::move(edges), rule);
  } catch (const InputError& error) {
    throw InputError(source, error.what());
  }
  if (!generated) describe_build(built, loaded.notes);
  if (options.vertex_table.empty()) {
    join_own_vertices(host, source, options, container, built.graph, loaded.notes);
  } else {
    const bool has_parts = !container.members.names.empty() || !container.sheets.names.empty();
    join(host, options.vertex_table, options.join_options(has_parts), built.graph, loaded.notes);
  }
  loaded.graph = std::make_shared<const Graph>(std::move(built.graph));
  return loaded;
}

}  // namespace weft
