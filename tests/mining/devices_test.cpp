// Counting on partitions of one device, which runs the code that several would.

#include "tests/mining/mining_test.h"
#include "tests/oracles/naive.h"

namespace weft::test {
namespace {

class MiningDevices : public MiningTest {
 protected:
  void expect_same(const std::string& name, const GraphPointer& graph, const Options& options,
                   std::size_t limit = 0) {
    const Result alone = run(name, graph, options);
    for (const std::size_t count : {2, 7}) {
      const auto first = open_backend({GetParam(), 1, limit * count, std::vector(count, 0U)})
                             ->create_context(Priority::kNormal);
      // Devices with unequal room cut their work differently.
      const Buffer<char> ballast(*first, limit / 8);
      const Result shared = run_on(*first, name, graph, options);
      EXPECT_EQ(shared.json, alone.json);
      ASSERT_EQ(shared.columns.size(), alone.columns.size());
      for (std::size_t index = 0; index < alone.columns.size(); ++index) {
        EXPECT_EQ(shared.columns[index].numbers(), alone.columns[index].numbers());
      }
      EXPECT_GT(first->backend().partners().back()->meter().peak(), 0);
    }
  }
};

TEST_P(MiningDevices, CountTheSameCliquesAndMotifs) {
  for (const GraphPointer& graph : {generated("rmat:8"), karate(), generated("complete:4")}) {
    for (const char* details : {"false", "true"}) {
      for (const char* size : {"3", "4", "5"}) {
        expect_same("cliques", graph, {{"size", size}, {"details", details}});
        expect_same("motifs", graph, {{"size", size}, {"details", details}});
      }
    }
  }
  expect_same("cliques", generated("complete:120"), {{"size", "9"}, {"details", "false"}});
}

TEST_P(MiningDevices, SearchForTheSameMatches) {
  const GraphPointer graph = from_edges(90, random_skewed_edges(90, 300, 3));
  for (const char* pattern : {"6-cycle", "5-star", "a-b-c-a,c-d,c-e,c-f", "a-b,b-c,b-d,b-e,a-f"}) {
    SCOPED_TRACE(pattern);
    expect_same("match", graph, {{"pattern", pattern}, {"details", "false"}});
  }
}

TEST_P(MiningDevices, ShareTheWorkWhenMemoryIsShort) {
  const GraphPointer graph = generated("rmat:11");
  expect_same("cliques", graph, {{"size", "4"}, {"details", "false"}}, 300'000);
  expect_same("match", generated("grid:90x90"), {{"pattern", "6-cycle"}, {"details", "false"}},
              300'000);
}

WEFT_TEST_ON_EACH_BACKEND(MiningDevices);

}  // namespace
}  // namespace weft::test
