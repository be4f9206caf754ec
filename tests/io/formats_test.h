#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <array>

#include "engine/core/text.h"
#include "engine/io/save.h"
#include "tests/support/scratch_folder.h"

namespace weft::test {

using testing::Contains;
using testing::HasSubstr;
using testing::StartsWith;

/// Sorted and joined by spaces: `a-b`, `a>b` if directed, `a-b=2` if weighted, `a` if isolated.
inline std::string describe(const Graph& graph) {
  std::vector<std::string> parts;
  const auto add = [&](Vertex source, Vertex target, double weight) {
    if (!graph.directed && graph.ids[source] > graph.ids[target]) return;
    std::string& part = parts.emplace_back(graph.ids[source]);
    part.append(graph.directed ? ">" : "-").append(graph.ids[target]);
    if (graph.weighted) part.append("=").append(format_exact(weight));
  };
  const GraphView lists = graph.arcs().view();
  for (Vertex vertex = 0; vertex < graph.vertex_count(); ++vertex) {
    if (graph.undirected.view().degree(vertex) == 0) parts.emplace_back(graph.ids[vertex]);
    for (Offset arc = lists.begin(vertex); arc < lists.end(vertex); ++arc) {
      add(vertex, lists.targets[arc], lists.weight(arc));
    }
  }
  for (const SelfLoop& loop : graph.self_loops) add(loop.vertex, loop.vertex, loop.weight);
  std::ranges::sort(parts);
  std::string text;
  for (const std::string& part : parts) text.append(text.empty() ? "" : " ").append(part);
  return text;
}

/// `name:type=a|b`, joined by spaces.
inline std::string attributes(const Table& columns) {
  constexpr std::array kTypes{":integer", ":real", ":boolean", ":time", ":text", ":category"};
  std::string text;
  for (const Column& column : columns) {
    text.append(text.empty() ? "" : " ").append(column.name);
    text += kTypes.at(static_cast<std::size_t>(column.type()));
    for (std::size_t row = 0; row < column.size(); ++row) {
      text.append(row == 0 ? "=" : "|").append(column.text(row));
    }
  }
  return text;
}

class Formats : public testing::Test {
 protected:
  using Cases = std::vector<std::pair<std::string, std::string>>;

  LoadedGraph load(const std::string& text) {
    return load_graph(*host, folder.write("input", text), options);
  }

  /// The graph described, or the message without the folder.
  std::string outcome_of(const std::string& path) {
    try {
      return describe(*load_graph(*host, path, options).graph);
    } catch (const Error& error) {
      return std::string(error.what()).substr(path.rfind('/') + 1);
    }
  }
  std::string outcome(const std::string& text) { return outcome_of(folder.write("input", text)); }

  void expect_graphs(const Cases& cases) {
    for (const auto& [text, graph] : cases) EXPECT_EQ(outcome(text), graph) << text;
  }
  void expect_errors(const Cases& cases) {
    for (const auto& [text, start] : cases) {
      EXPECT_THAT(outcome(text), StartsWith("input" + start)) << text;
    }
  }

  /// The limit's message, or what happened instead.
  std::string refusal(const std::string& text) {
    try {
      return describe(*load(text).graph);
    } catch (const ResourceError& error) {
      return error.what();
    }
  }

  std::string save(const Graph& graph, const std::string& name) {
    warnings = save_graph(host->progress(), graph, folder.path(name), saving);
    return folder.path(name);
  }

  std::shared_ptr<Context> host = create_host_context(2);
  ScratchFolder folder;
  LoadOptions options;
  SaveOptions saving;
  std::vector<std::string> warnings;
};

inline std::string repeated(std::string_view text, std::size_t times) {
  std::string all;
  for (std::size_t time = 0; time < times; ++time) all += text;
  return all;
}

}  // namespace weft::test
