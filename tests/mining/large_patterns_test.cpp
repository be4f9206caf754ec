// Each way to count a plain pattern of six vertices or more.

#include <gmock/gmock.h>

#include <algorithm>

#include "engine/mining/counting/elimination.h"
#include "engine/mining/counting/fringe.h"
#include "engine/mining/pattern/notation.h"
#include "tests/mining/mining_test.h"
#include "tests/support/reference_data.h"

namespace weft::test {
namespace {

class LargePatterns : public MiningTest {
 protected:
  /// Returns how many ways applied.
  static unsigned expect_maps(Context& own, const GraphPointer& graph, const Pattern& pattern,
                              Count expected) {
    SCOPED_TRACE(text_of(pattern));
    const ResidentGraph resident(own, graph);
    Counter counter(own, resident);
    unsigned ways = 0;
    const auto expect = [&](std::optional<Count> maps) {
      EXPECT_EQ(digits_of(maps.value_or(too_many())), digits_of(expected)) << "way " << ways;
      ++ways;
    };
    for (const FringePlan& plan : plan_fringes(pattern)) expect(counter.maps_by_fringe(plan, {}));
    if (const std::optional<Elimination> plan = plan_elimination(pattern))
      expect(counter.maps_by_elimination(*plan, {}));
    return ways;
  }
};

Pattern typed(const std::string& text) { return parse_pattern(text).shape; }

TEST_P(LargePatterns, EveryWayAgreesWithBruteForce) {
  unsigned ways = 0;
  for (std::uint64_t seed = 0; seed < 48; ++seed) {
    const SmallGraph graph = random_small_graph(10, 0.35 + 0.1 * (seed % 4), seed);
    const Pattern pattern = random_pattern(6 + seed % 3 / 2, seed / 4 % 8, seed);
    ways += expect_maps(context(), graph.loaded(), pattern, all_maps(graph, pattern, false).size());
  }
  EXPECT_GT(ways, 80U);
}

// These are all the patterns of six and seven vertices that hang on the two ends of one edge.
TEST_P(LargePatterns, ACoreOfOneEdgeAgreesWithBruteForce) {
  const SmallGraph graph = random_small_graph(10, 0.6, 3);
  for (const int fringe : {4, 5}) {
    for (int on_a = 0; on_a < fringe; ++on_a) {
      for (int on_b = 0; on_b <= std::min(on_a, fringe - on_a); ++on_b) {
        std::string text = "a-b";
        for (int index = 0; index < fringe; ++index) {
          text += index < on_a ? ",a-" : ",b-";
          text += static_cast<char>('c' + index);
          if (index >= on_a + on_b) text += "-a";
        }
        const Pattern pattern = typed(text);
        const auto is_on_an_edge = [](const FringePlan& plan) { return plan.core.depth == 2; };
        EXPECT_TRUE(std::ranges::any_of(plan_fringes(pattern), is_on_an_edge)) << text;
        const std::size_t maps = all_maps(graph, pattern, false).size();
        EXPECT_NE(maps, 0U) << text;
        expect_maps(context(), graph.loaded(), pattern, maps);
      }
    }
  }
}

TEST_P(LargePatterns, WeightsFollowEarsAndTailsRoundCycles) {
  const SmallGraph graph = random_small_graph(9, 0.6, 5);
  for (const char* const text : {"a-b-c-d-e-f-g-a", "a-b-c-d-a-e-f-g-a", "a-b-c-d-a-e-b,e-f,c-g",
                                 "a-b-c-d-a,c-e-d,e-f-d,f-g", "a-b-c-a-d-b,d-e-a,e-f-d,f-g",
                                 "a-c-b-d-a-e-f-b,d-g", "g-a-b-c-d-e-a,b-f-c"}) {
    const Pattern pattern = typed(text);
    EXPECT_TRUE(plan_elimination(pattern).has_value()) << text;
    expect_maps(context(), graph.loaded(), pattern, all_maps(graph, pattern, false).size());
  }
}

// Here hubs have rows of bits, the others' lists are searched, and the pins come in groups.
TEST_P(LargePatterns, AgreeWithTheSearchOnASkewedGraphAndOnSeveralDevices) {
  const GraphPointer graph = from_edges(200, random_skewed_edges(200, 420, 7));
  const std::shared_ptr<Context> shared =
      open_backend({GetParam(), 2, 0, {0, 0}})->create_context(Priority::kNormal);
  const ResidentGraph resident(context(), graph);
  for (const char* const text : {"a-b-c-d-e-f-a", "a-b-c-d-a-e-b,c-f", "a-b-c-a-d-b-e-c-f-a"}) {
    const Query query = pattern_query(with_letters(typed(text)), false);
    const Search search(context(), resident, query);
    const Count maps =
        count_levels(context(), search, forecast_levels(context(), search, 1), {}).back() *
        query.plan.automorphisms;
    EXPECT_NE(digits_of(maps), "0");
    for (Context* const own : {&context(), shared.get()})
      EXPECT_NE(expect_maps(*own, graph, typed(text), maps), 0U);
  }
}

TEST_P(LargePatterns, PassSixtyFourBits) {
  constexpr Vertex kSize = 600;
  const GraphPointer graph = generated("complete:" + std::to_string(kSize));
  Count maps = 1;
  for (Vertex placed = 0; placed < 7; ++placed) maps *= kSize - placed;
  EXPECT_EQ(
      digits_in(count("match", graph, {{"pattern", "a-b,a-c,a-d,b-e,b-f,b-g"}}), "embeddings"),
      digits_of(maps));
}

// The counts are those on which Fringe-SGC, GraphSet and SCOPE agree.
TEST_P(LargePatterns, AreCountedInWebSpam) {
  const std::filesystem::path path = reference_path("graphs/web-spam.txt.gz");
  if (!std::filesystem::exists(path)) GTEST_SKIP() << "needs " << path;
  const GraphPointer graph = generated(path);
  for (const auto& [pattern, copies] : {std::pair("a-b-c-a-d,b-e,c-f", "274740530049"),
                                        {"a-b-c-a-d-b-e-c-f-a", "6179428080"},
                                        {"a-b,a-c,a-d,b-e,b-f,b-g", "173979411229210"},
                                        {"a-b-c-a-d-b,a-e,b-f,b-g", "42460717857703"},
                                        {"6-path", "1081276005311"}}) {
    EXPECT_EQ(digits_in(count("match", graph, {{"pattern", pattern}}), "count"), copies) << pattern;
  }
}

WEFT_TEST_ON_EACH_BACKEND(LargePatterns);

}  // namespace
}  // namespace weft::test
