#include <gmock/gmock.h>

#include "engine/exec/readable_name.h"
#include "engine/exec/recorder.h"
#include "tests/engine/analysis_test.h"

namespace weft::test {
namespace {

class Timelines : public AnalysisTest {
 protected:
  Timeline record(const std::string& name, const std::string& spec) {
    const Analysis& analysis = find_analysis(name);
    Request request = analysis.default_request();
    request.wants_timeline = true;
    return *run_analysis(context(), analysis, ResidentGraph(context(), generated(spec)), request)
                .timeline;
  }
};

TEST_P(Timelines, HoldPhasesKernelsAndCopiesInOrder) {
  const Timeline timeline = record("communities", "planted:20x300");
  std::map<Activity, std::vector<std::string>> names;
  double reached = 0;
  for (const Timeline::Span& span : timeline.spans) {
    names[span.activity].push_back(span.name);
    EXPECT_LE(span.begin, span.end);
    EXPECT_LE(span.end, timeline.seconds);
    if (span.activity == Activity::kKernel) {
      EXPECT_GE(span.begin, std::exchange(reached, span.begin));
    }
  }
  EXPECT_THAT(names[Activity::kPhase], testing::IsSupersetOf({"Level 1", "Numbering the levels"}));
  EXPECT_THAT(names[Activity::kKernel], testing::IsSupersetOf({"apply moves", "deal into rounds"}));
  EXPECT_EQ(names[Activity::kCopy].empty(), context().kind() == BackendKind::kCpu);
  EXPECT_GT(std::ranges::max(timeline.spans, {}, &Timeline::Span::bytes_held).bytes_held, 10'000);
  EXPECT_EQ(context().progress().observer<Observer>(), nullptr);
  EXPECT_EQ(run("communities", generated("path:4")).timeline, nullptr);
}

TEST_P(Timelines, ShowEachFrontier) {
  const Timeline timeline = record("distances", "tree:5461x4");
  ASSERT_EQ(timeline.gauges.size(), 1);
  std::vector<std::uint64_t> sizes;
  for (const Timeline::Gauge::Reading& reading : timeline.gauges[0].readings)
    sizes.push_back(reading.value);
  EXPECT_THAT(sizes, testing::ElementsAre(1, 4, 16, 64, 256, 1024, 4096));
}

TEST_P(Timelines, FoldALongJob) {
  constexpr std::uint64_t kEntries = 20'000;
  Recorder recorder(context());
  for (std::uint64_t entry = 0; entry < kEntries; ++entry) {
    recorder.end(context(), recorder.begin(context(), Activity::kKernel, "work", 1));
  }
  const Timeline timeline = recorder.finish();
  std::uint64_t total = 0;
  for (const Timeline::Span& span : timeline.spans) total += span.size;
  EXPECT_EQ(total, kEntries);
  EXPECT_LT(timeline.spans.size(), kEntries / 4);
}

TEST_P(Timelines, NoKernelGoesByOneWord) {
  for (const char* const name :
       {"communities", "betweenness", "closeness", "pagerank", "triangles", "cliques", "motifs",
        "cores", "components", "distances", "summary", "hits", "layout"}) {
    for (const Timeline::Span& span : record(name, "rmat:9").spans)
      EXPECT_TRUE(span.activity != Activity::kKernel || span.name.find(' ') != std::string::npos)
          << name << ": " << span.name;
  }
}

WEFT_TEST_ON_EACH_BACKEND(Timelines);

TEST(KernelNames, AreThoseOfTheFunctionsThatTheyWereWrittenIn) {
  EXPECT_EQ(readable_name("_ZN4weft4cuda6detail15for_each_kernelIZNS0_8tabulateIdZNS0_12list_"
                          "lengthsERNS_7ContextE"),
            "list lengths");
  EXPECT_EQ(readable_name("_ZN4weft4cuda17_GLOBAL__N__3abc_17carry_back_kernelIfEEv"),
            "carry back");
  EXPECT_EQ(readable_name("copy to the GPU"), "copy to the GPU");
}

}  // namespace
}  // namespace weft::test
