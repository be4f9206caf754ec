// The closed forms against enumeration on each public graph, at the sizes where that is quick.

#include <cmath>

#include "engine/io/load.h"
#include "tests/exhaustive/answers.h"
#include "tests/support/reference_data.h"

namespace weft::test {
namespace {

class PublicGraphs : public AnalysisTest {
 protected:
  static GraphPointer load(const std::filesystem::path& path) {
    LoadOptions options;
    options.directed = false;
    options.unweighted = true;
    return load_graph(*create_host_context(), path, options).graph;
  }
};

/// Stars and paths are most of the connected sets, and the walks bound both.
bool is_quick_to_enumerate(GraphView graph, unsigned size) {
  double walks = 0;
  for (Vertex vertex = 0; vertex < graph.vertex_count; ++vertex) {
    walks += std::pow(graph.degree(vertex), size - 1);
  }
  return walks < 3e8;
}

TEST_P(PublicGraphs, HaveTheMotifsThatEnumerationFinds) {
  WEFT_SKIP_WITHOUT_REFERENCE_DATA();
  unsigned checked_in_full = 0;
  for (const auto& entry : std::filesystem::directory_iterator(reference_path("graphs"))) {
    const std::string name = entry.path().filename();
    if (entry.is_directory() || name.ends_with(".md") || name == "reference.json") continue;
    SCOPED_TRACE(name);
    GraphPointer graph;
    try {
      graph = load(entry.path());
    } catch (const InputError&) {
      continue;  // the tests of the formats say which files must open
    }
    unsigned largest = 5;
    while (largest >= 3 && !is_quick_to_enumerate(graph->undirected.view(), largest)) --largest;
    const Census census = naive_census(graph->undirected.view(), largest);
    const Trial trial{context(), graph};
    expect_closed_forms(trial, census);
    for (unsigned size = 3; size <= largest; ++size) expect_motifs(trial, census, size);
    checked_in_full += largest == 5 ? 1 : 0;
  }
  EXPECT_GE(checked_in_full, 20);
}

TEST_P(PublicGraphs, HaveThePublishedFiveCycles) {
  WEFT_SKIP_WITHOUT_REFERENCE_DATA();
  const auto matches = [&](const std::string& file, const char* pattern, const char* induced) {
    return number_in(run("match", load(reference_path("graphs/" + file)),
                         {{"pattern", pattern}, {"induced", induced}, {"details", "false"}}),
                     "count");
  };
  EXPECT_EQ(matches("dolphins.mtx", "5-cycle", "false"), 906);
  EXPECT_EQ(matches("dolphins.mtx", "5-cycle", "true"), 142);
  EXPECT_EQ(matches("dolphins.mtx", "5-path", "true"), 6189);
  EXPECT_EQ(matches("citeseer.lg", "5-cycle", "false"), 28'394);
  EXPECT_EQ(matches("citeseer.lg", "5-cycle", "true"), 3150);
  EXPECT_EQ(matches("citeseer.lg", "5-path", "true"), 577'838);
}

WEFT_TEST_ON_EACH_BACKEND(PublicGraphs);

}  // namespace
}  // namespace weft::test
