// What every analysis must do, whatever it computes.

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <future>
#include <tuple>

#include "engine/traversal/degrees.h"
#include "tests/engine/analysis_test.h"
#include "tests/oracles/naive.h"

namespace weft::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

class EveryAnalysis : public AnalysisTest {};

/// Values for the options that have no default.
Options needed_by(const Analysis& analysis) {
  if (analysis.name == "groups") return {{"column", "degree"}};
  if (analysis.name == "compare") return {{"columns", "degree,degree"}};
  return analysis.name == "match" ? Options{{"pattern", "6-cycle"}} : Options{};
}

TEST_P(EveryAnalysis, TakesGraphsWithNextToNothingInThem) {
  for (const GraphPointer& graph : {from_edges(0, {}), from_edges(1, {}), from_edges(1, {{0, 0}}),
                                    from_edges(5, {}), from_edges(2, {{0, 1}}, {}, true)}) {
    for (const Analysis& analysis : catalogue()) {
      SCOPED_TRACE(analysis.name + " on " + std::to_string(graph->vertex_count()));
      Result result;
      try {
        result = run(analysis.name, graph, needed_by(analysis));
      } catch (const InputError& error) {
        EXPECT_THAT(analysis.name, testing::AnyOf("eigenvector", "hits", "compare"));
        EXPECT_THAT(error.what(), testing::ContainsRegex("is not defined|no vertex has a value"));
        continue;
      }
      // They have no columns, and a figure that is not defined is null.
      if (analysis.name == "summary" || analysis.name == "groups" || analysis.name == "compare")
        continue;
      EXPECT_THAT(result.json, testing::Not(HasSubstr("null")));   // as NaN is written
      if (analysis.name == "frequent") continue;                   // it has patterns, and no column
      if (analysis.name == "motifs" && graph->directed) continue;  // its columns are on request
      ASSERT_FALSE(result.columns.empty());
      const std::vector<double> values = result.columns[0].numbers();
      EXPECT_EQ(values.size(), graph->vertex_count());
      EXPECT_TRUE(std::ranges::all_of(values, [&](double value) {
        return std::isfinite(value) ||
               ((analysis.name == "distances" || analysis.name == "constraint") &&
                std::isnan(value));
      }));
    }
  }
}

/// Notes how far the job was when each phase began, and can cancel it just after one has.
class PhaseWatcher : public Observer {
 public:
  explicit PhaseWatcher(Progress& progress, std::size_t cancel_in = ~std::size_t{0})
      : progress_(progress), cancel_in_(cancel_in), observation_(progress, *this) {}

  void phase_began(const std::string& /*name*/) override {
    if (starts_.size() == cancel_in_) progress_.cancel();
    starts_.push_back(progress_.fraction());
  }
  const std::vector<double>& starts() const { return starts_; }

 private:
  Progress& progress_;
  std::size_t cancel_in_;
  Observation observation_;
  std::vector<double> starts_;
};

/// Not through run_analysis(), whose own last report fills the bar and notices a cancel.
void compute_alone(Context& context, const Analysis& analysis, const ResidentGraph& graph,
                   const Options& options) {
  try {
    analysis.compute(context, graph, request_for(analysis, options));
  } catch (const Cancelled&) {
    context.synchronize();
    throw;
  }
  context.synchronize();
}

TEST_P(EveryAnalysis, MovesItsOwnProgressAndGivesBackItsMemory) {
  const GraphPointer graph = generated("planted:4x30");
  for (const Analysis& analysis : catalogue()) {
    SCOPED_TRACE(analysis.name);
    context().report_to(std::make_shared<Progress>());
    const PhaseWatcher watcher(context().progress());
    compute_alone(context(), analysis, {context(), graph}, needed_by(analysis));
    ASSERT_FALSE(watcher.starts().empty());
    EXPECT_LT(watcher.starts().front(), 0.1);
    EXPECT_GT(context().progress().fraction(), 0.1);
    EXPECT_EQ(context().backend().meter().used(), 0);
  }
}

TEST_P(EveryAnalysis, NoticesACancelInEachPhaseAndLeavesTheContextUsable) {
  const GraphPointer graph = generated("planted:4x30");
  for (const Analysis& analysis : catalogue()) {
    for (std::size_t phase = 0;; ++phase) {
      SCOPED_TRACE(analysis.name + " in phase " + std::to_string(phase));
      context().report_to(std::make_shared<Progress>());
      const PhaseWatcher watcher(context().progress(), phase);
      try {
        compute_alone(context(), analysis, {context(), graph}, needed_by(analysis));
        EXPECT_GT(phase, 0);
        EXPECT_EQ(watcher.starts().size(), phase) << "it ran on after the cancel";
        break;
      } catch (const Cancelled&) {
        EXPECT_EQ(context().backend().meter().used(), 0);
      }
    }
  }
  context().report_to(std::make_shared<Progress>());
  EXPECT_EQ(number_in(run("triangles", generated("complete:5")), "triangles"), 10);
}

TEST_P(EveryAnalysis, LargeJobsCanBeCancelledHalfway) {
  // None of these would finish while the tests run.
  const std::vector<std::tuple<std::string, std::string, Options>> jobs{
      {"match", "complete:200", {{"pattern", "12-cycle"}, {"details", "false"}}},
      {"motifs", "rmat:15", {{"size", "5"}, {"rewirings", "10000"}}},
      {"betweenness", "grid:1000x1000", {}},
      {"closeness", "grid:1000x1000", {}},
      {"layout", "grid:50x50", {{"iterations", "1000000000"}}}};
  for (const auto& job : jobs) {
    const GraphPointer graph = generated(std::get<1>(job));
    const auto progress = std::make_shared<Progress>();
    context().report_to(progress);
    auto running = std::async(std::launch::async, [&] {
      compute_alone(context(), find_analysis(std::get<0>(job)), {context(), graph},
                    std::get<2>(job));
    });
    EXPECT_EQ(running.wait_for(std::chrono::milliseconds(300)), std::future_status::timeout);
    progress->cancel();
    EXPECT_THROW(running.get(), Cancelled) << std::get<0>(job);
    EXPECT_LT(progress->fraction(), 1);
    EXPECT_EQ(context().backend().meter().used(), 0);
  }
}

TEST_P(EveryAnalysis, NamesTheSizeItNeedsWhenTheLimitIsTooLow) {
  const auto limited = open_context(1, 4096);
  const GraphPointer graph = generated("grid:60x60");
  for (const Analysis& analysis : catalogue()) {
    if (analysis.name == "groups") continue;  // it works on the host
    EXPECT_THAT([&] { run_on(*limited, analysis.name, graph, needed_by(analysis)); },
                ThrowsMessage<ResourceError>(HasSubstr("needs at least")));
    EXPECT_EQ(limited->backend().meter().used(), 0);
  }
}

TEST_P(EveryAnalysis, ThatStreamsRunsInTheSizeThatItNames) {
  for (const char* spec : {"grid:50x50", "star:3000", "complete:150"}) {
    const GraphPointer graph = generated(spec);
    for (const char* name : {"communities", "triangles"}) {
      double kibibytes = 0;
      try {
        run_on(*open_context(2, 4096), name, graph);
      } catch (const ResourceError& error) {
        kibibytes = std::stod(std::string(error.what()).substr(sizeof "this job needs at least"));
      }
      ASSERT_GT(kibibytes, 4);
      EXPECT_NO_THROW(run_on(*open_context(2, std::lround(1024 * kibibytes) + 64), name, graph))
          << name << " on " << spec;
    }
  }
}

TEST_P(EveryAnalysis, RunsAfterAnAllocationHasFailed) {
  EXPECT_THAT([&] { return Buffer<char>(context(), std::size_t{1} << 50); },
              ThrowsMessage<ResourceError>(HasSubstr("memory")));
  EXPECT_EQ(number_in(run("triangles", generated("complete:5")), "triangles"), 10);
}

WEFT_TEST_ON_EACH_BACKEND(EveryAnalysis);

/// Faults in a kernel, which breaks CUDA for the rest of the process, and then tries a job.
[[noreturn]] void run_job_on_a_broken_gpu() {
  {
    const auto context = open_backend({BackendChoice::kCuda})->create_context(Priority::kNormal);
    const ResidentGraph graph(*context, generated("complete:5"));
    const Buffer<double> faulty = degrees(*context, GraphView{.vertex_count = 1});
    const Analysis& analysis = find_analysis("communities");
    try {
      run_analysis(*context, analysis, graph, analysis.default_request());
    } catch (const ResourceError& error) {
      std::fputs(error.what(), stderr);
    }
  }
  std::_Exit(0);
}

TEST(GpuFaultDeathTest, FailsTheJobAndNotTheProgram) {
  if (!why_no_cuda().empty()) GTEST_SKIP() << "needs a GPU: " << why_no_cuda();
  if (std::getenv("WEFT_TEST_GPU_FAULT") == nullptr) {
    GTEST_SKIP() << "a fault may disturb other users of the GPU; set WEFT_TEST_GPU_FAULT to run it";
  }
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(run_job_on_a_broken_gpu(), testing::ExitedWithCode(0), "GPU failed.*illegal memory");
}

class Info : public AnalysisTest {};

TEST_P(Info, CountsComponentsAndRanksDegrees) {
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    const auto count = static_cast<Vertex>(200 * seed * seed);
    const GraphPointer graph =
        from_edges(count, random_skewed_edges(count, count * seed / 5, seed));
    const GraphView view = graph->undirected.view();
    const Result result = run("info", graph);
    EXPECT_EQ(number_in(result, "components"), naive_piece_count(view, std::vector<double>(count)));

    std::vector<std::pair<double, Vertex>> ranked;
    ranked.reserve(count);
    for (Vertex vertex = 0; vertex < count; ++vertex) {
      ranked.emplace_back(-static_cast<double>(view.degree(vertex)), vertex);
    }
    std::ranges::sort(ranked);
    EXPECT_EQ(number_in(result, "max_degree"), -ranked[0].first);
    ASSERT_EQ(result.columns[0].summary().top.size(), 10);
    for (std::size_t rank = 0; rank < 10; ++rank) {
      EXPECT_EQ(result.columns[0].summary().top[rank].row, ranked[rank].second);
    }
  }
}

WEFT_TEST_ON_EACH_BACKEND(Info);

TEST(Arguments, RefuseWhatAParameterCannotTake) {
  Arguments arguments = find_analysis("communities").default_request().arguments;
  for (const char* text : {"", "-1", "nan", "1,5", "2x", "1e7"}) {
    EXPECT_THROW(arguments.set("resolution", text), UsageError) << text;
  }
  EXPECT_THROW(arguments.set("method", "guess"), UsageError);
  EXPECT_THROW(arguments.set("size", "4"), UsageError);
  EXPECT_EQ(arguments.real("resolution"), 1);
  arguments.set("resolution", "2.5e-1");
  EXPECT_EQ(arguments.real("resolution"), 0.25);
}

}  // namespace
}  // namespace weft::test
