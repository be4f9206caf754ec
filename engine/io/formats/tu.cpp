// A set of graphs from TUDataset (Morris et al. 2020): NAME_A.txt has the edges of all of them, and
// each file beside it has a line for each vertex, edge or graph.

#include "engine/io/formats/tu.h"

#include <algorithm>
#include <filesystem>

#include "engine/core/text.h"
#include "engine/graph/graph_set.h"
#include "engine/io/format_list.h"
#include "engine/io/graph_collector.h"
#include "engine/io/words.h"

namespace weft {
namespace {

constexpr const char* kIndicator = "graph_indicator";
constexpr const char* kParts[] = {kIndicator,        "node_labels",     "node_attributes",
                                  "edge_labels",     "edge_attributes", "graph_labels",
                                  "graph_attributes"};

std::string beside(const std::string& edges, const std::string& part) {
  return edges.substr(0, edges.size() - kTuEdgesEnding.size()) + '_' + part + ".txt";
}

bool has_part(const Contents& edges, const std::string& part) {
  const std::vector<std::string>& members = edges.container.members.names;
  const std::string name = beside(edges.file_name, part);
  std::error_code unreadable;
  return members.empty() ? std::filesystem::is_regular_file(name, unreadable)
                         : std::ranges::count(members, name) != 0;
}

bool is_tu_set(const TextInput& input) {
  return input.contents().file_name.ends_with(kTuEdgesEnding) &&
         has_part(input.contents(), kIndicator);
}

std::vector<std::string_view> fields_of(std::string_view line) {
  std::vector<std::string_view> fields;
  for (std::size_t start = 0; start <= line.size();) {
    const std::size_t end = std::min(line.find(',', start), line.size());
    fields.push_back(trim(line.substr(start, end - start)));
    start = end + 1;
  }
  return fields;
}

class TuReader {
 public:
  explicit TuReader(const Reading& reading) : reading_(reading), graph_(reading, {}) {}

  EdgeList read() && {
    if (!is_tu_set(reading_.input)) {
      throw InputError(reading_.input.path(),
                       "a TU data set is NAME_A.txt, with NAME_graph_indicator.txt beside it");
    }
    std::vector<std::vector<Vertex>> members;
    read_part(kIndicator, kGraphColumn, std::nullopt,
              [&](std::size_t row, const NamedValues& values, TextInput& input) {
                const std::uint64_t number = parse_count(values[0].text).value_or(0);
                if (number == 0 || number > row + 1)
                  input.fail(excerpt(values[0].text) + " is not the number of a graph");
                members.resize(std::max(members.size(), number));
                members[number - 1].push_back(
                    graph_.declare(std::to_string(row + 1), input.line_number()));
                graph_.set_values(row, values);
              });
    read_edges();
    for (const std::string kind : {"label", "attribute"}) {
      read_part("node_" + kind + 's', kind, graph_.vertex_count(),
                [&](std::size_t row, const NamedValues& values, TextInput&) {
                  graph_.set_values(row, values);
                });
      read_part("edge_" + kind + 's', kind, graph_.edge_count(),
                [&](std::size_t row, const NamedValues& values, TextInput& input) {
                  graph_.set_edge_values(row, values, input.line_number());
                });
      read_part("graph_" + kind + 's', "graph_" + kind, members.size(),
                [&](std::size_t row, const NamedValues& values, TextInput&) {
                  for (const Vertex vertex : members[row]) graph_.set_values(vertex, values);
                });
    }
    reading_.notes.push_back("Read a set of " + counted(members.size(), "graph") + ".");
    EdgeList edges = std::move(graph_).finish(Direction::kDirected);
    edges.undirected_if_mirrored = true;
    return edges;
  }

 private:
  void read_edges() {
    TextInput& input = reading_.input;
    for (std::string_view line; input.next_line(line);) {
      if (trim(line).empty()) continue;
      const std::vector<std::string_view> ends = fields_of(line);
      if (ends.size() != 2) input.fail("an edge is two numbers with a comma between them");
      const auto vertex = [&](std::string_view id) {
        const Vertex found = graph_.find(id);
        if (found == kNoVertex)
          input.fail(excerpt(id) + " is not among the " +
                     counted(graph_.vertex_count(), "vertex", "vertices"));
        return found;
      };
      graph_.add_edge(vertex(ends[0]), vertex(ends[1]), Direction::kUnstated, {},
                      input.line_number());
    }
  }

  /// Calls take(row, values, input) for each line of a file that may be absent. Several values on a
  /// line are numbered after `name`.
  template <class Take>
  void read_part(const std::string& part, const std::string& name, std::optional<std::size_t> rows,
                 Take take) {
    const Contents& edges = reading_.input.contents();
    if (!has_part(edges, part)) return;
    InputOptions options = edges.options;
    std::string path = beside(edges.file_name, part);
    if (!edges.container.members.names.empty())
      options.member = std::exchange(path, edges.file->name());
    TextInput input(open_contents(path, reading_.host.progress(), options));
    std::size_t row = 0;
    for (std::string_view line; input.next_line(line);) {
      if (trim(line).empty()) continue;
      if (row == rows) input.fail("there should be only " + counted(row, "line"));
      const std::vector<std::string_view> fields = fields_of(line);
      NamedValues values;
      for (const std::string_view field : fields) {
        values.push_back(
            typed_value(fields.size() == 1 ? name : name + '_' + std::to_string(values.size() + 1),
                        field, std::nullopt));
      }
      take(row++, values, input);
    }
    if (rows.value_or(row) != row) {
      throw InputError(input.path(), "it has " + counted(row, "line") + ", and should have " +
                                         format_count(rows.value_or(0)));
    }
  }

  const Reading& reading_;
  GraphCollector graph_;
};

}  // namespace

std::vector<std::string> tu_files_of(const std::string& path) {
  std::error_code unreadable;
  std::vector<std::string> files{path};
  for (const auto& entry : std::filesystem::directory_iterator(path, unreadable))
    files.push_back(entry.path());
  std::erase_if(files, [&](const std::string& file) {
    return !file.ends_with(kTuEdgesEnding) ||
           !std::filesystem::exists(beside(file, kIndicator), unreadable);
  });
  if (files.size() != 1) return {};
  for (const char* const part : kParts) files.push_back(beside(files[0], part));
  return files;
}

Format tu_format() {
  return {.name = "tu",
          .title = "TU data set",
          .extensions = {},
          .recognise = is_tu_set,
          .read = [](const Reading& reading) { return TuReader(reading).read(); }};
}

}  // namespace weft
