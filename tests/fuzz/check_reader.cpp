#include "tests/fuzz/check_reader.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "engine/io/save.h"
#include "engine/io/tables/preview.h"
#include "engine/project/project_file.h"
#include "tests/support/scratch_folder.h"

namespace weft::test {
namespace {

/// A short header may rightly ask for millions of isolated vertices, which would only slow the run.
bool has_long_number(std::string_view bytes) {
  constexpr std::size_t kFewestSlowDigits = 5;
  constexpr std::size_t kFewestRefusedDigits = 11;
  for (std::size_t start = 0; start < bytes.size(); ++start) {
    if (bytes[start] < '1' || bytes[start] > '9') continue;
    const std::size_t end = std::min(bytes.find_first_not_of("0123456789", start), bytes.size());
    if (end - start >= kFewestSlowDigits && end - start < kFewestRefusedDigits) return true;
    start = end;
  }
  return false;
}

std::string check_attributes(const Table& attributes, std::size_t rows) {
  std::set<std::string_view> names;
  for (const Column& attribute : attributes) {
    if (attribute.size() != rows) return "an attribute has the wrong size";
    if (!names.insert(attribute.name).second) return "two attributes have one name";
    if (!is_utf8(attribute.name)) return "an attribute's name is not UTF-8";
    for (std::size_t row = 0; row < rows; ++row) {
      if (!is_utf8(attribute.text(row))) return "a value is not UTF-8";
    }
  }
  return "";
}

std::string check_graph(const Graph& graph) {
  std::set<std::string_view> ids;
  for (Vertex vertex = 0; vertex < graph.vertex_count(); ++vertex) {
    const std::string_view id = graph.ids[vertex];
    if (id.empty() || !is_utf8(id) || !ids.insert(id).second) return "an id is wrong";
  }
  const auto is_finite = [](double weight) { return std::isfinite(weight); };
  if (!std::ranges::all_of(graph.undirected.weights, is_finite)) return "a weight is not finite";
  return check_attributes(graph.attributes, graph.vertex_count()) +
         check_attributes(graph.edge_attributes, graph.row_count());
}

std::string check_round_trip(Context& host, const Graph& graph, const std::string& path) {
  try {
    const std::vector<std::string> warnings = save_graph(host.progress(), graph, path);
    if (std::ranges::any_of(warnings, [](const auto& text) { return text.starts_with("XML"); })) {
      return "";  // ids that differ in control characters only have become one
    }
    const auto copy = load_graph(host, path).graph;
    const bool is_same = copy->undirected.offsets == graph.undirected.offsets &&
                         copy->undirected.targets == graph.undirected.targets;
    return is_same ? "" : path + " holds another graph";
  } catch (const Error& error) {
    return error.what();
  }
}

/// Checksums would stop nearly every change, so an input that does not start as a project does is
/// taken as sections, each `<|>name<|>bytes`, and gets right ones.
void pack_sections(Context& host, std::string_view bytes, const std::string& path) {
  constexpr std::string_view kDivider = "<|>";
  const auto take_part = [&] {
    bytes.remove_prefix(std::min(bytes.size(), kDivider.size()));
    const std::string_view part = bytes.substr(0, bytes.find(kDivider));
    bytes.remove_prefix(part.size());
    return part;
  };
  OutputFile output(path);
  ArchiveWriter archive(output, host.progress());
  while (!bytes.empty()) {
    const std::string_view name = take_part();
    archive.add(name, take_part());
  }
  archive.finish();
  output.commit();
}

std::string check_project(Context& host, std::string_view bytes, const std::string& path) {
  if (!bytes.starts_with(kArchiveMark[0])) pack_sections(host, bytes, path);
  Project project;
  try {
    project = read_project(host, path);
  } catch (const Error& error) {
    return std::string_view(error.what()).starts_with(path) ? "" : error.what();
  }
  try {
    save_project(host.progress(), project, path);
    read_project(host, path);
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

}  // namespace

std::string check_reader(const std::string& format, std::string_view bytes) {
  constexpr std::array kCopies{"g.graphml", "g.gexf", "g.json", "g.dot", "g.gml", "g.net", "g.lg"};
  static const ScratchFolder folder;
  static const std::shared_ptr<Context> host = create_host_context(1);
  if (format == "weft") return check_project(*host, bytes, folder.write("input", bytes));
  if (has_long_number(bytes)) return "";
  const std::string path = folder.write("input", bytes);
  LoadOptions options;
  if (format == "vertices") {
    options.vertex_table = path;
  } else {
    options.format = format;
  }
  std::shared_ptr<const Graph> graph;
  try {
    if (format == "csv") preview_table(*host, path, options);
    graph = load_graph(*host, format == "vertices" ? "path:4" : path, options).graph;
  } catch (const Error& error) {
    const std::string_view message = error.what();
    return message.starts_with(path) && is_utf8(message) ? "" : "unclear: " + std::string(message);
  }
  std::string fault = check_graph(*graph);
  if (!fault.empty()) return fault;
  return check_round_trip(*host, *graph, folder.path(kCopies[bytes.size() % kCopies.size()]));
}

}  // namespace weft::test
