// Times analyses as `weft-cli --json` does, but several times on one loaded graph.

#include <algorithm>
#include <cstdio>
#include <exception>
#include <future>
#include <string>
#include <vector>

#include "app/command/command.h"
#include "engine/core/stopwatch.h"
#include "engine/core/text.h"
#include "engine/exec/work_totals.h"
#include "engine/io/load.h"

namespace weft {
namespace {

constexpr const char* kUsage =
    "usage: weft_bench cpu|cuda RUNS GRAPH 'COMMAND ARGS'... [-- GRAPH 'COMMAND ARGS'...]...\n"
    "A command that starts with + also computes its columns and embeddings, as the window does.\n"
    "One that starts with ! is cancelled at RUNS doubling times from 2 ms, to see how soon it "
    "stops.\n"
    "One that starts with ? is run once, and lists its time by kernel.\n";

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

void measure(Context& context, const ResidentGraph& graph, const std::string& line, int runs) {
  const bool details = line.starts_with('+');
  Command command = parse_command(line.substr(details ? 1 : 0));
  command.request.wants_details = details;
  context.backend().meter().reset_peak();
  std::vector<double> compute;
  std::vector<double> prepare;
  std::string answer;
  for (int run = 0; run < runs; ++run) {
    const Result result = run_analysis(context, *command.analysis, graph, command.request);
    compute.push_back(1e3 * result.compute_seconds);
    prepare.push_back(1e3 * result.prepare_seconds);
    answer = result.json.substr(0, 60);
  }
  std::printf("  %-26s first %9.2f  median %9.2f  prepare %7.2f ms  %10s  %s\n", line.c_str(),
              compute.front(), median(compute), median(prepare),
              format_bytes(context.backend().meter().peak()).c_str(), answer.c_str());
  std::fflush(stdout);
}

void measure_cancel(Context& context, const ResidentGraph& graph, const std::string& line,
                    int runs) {
  const Command command = parse_command(line.substr(1));
  double worst = 0;
  int cancelled = 0;
  for (; cancelled < runs; ++cancelled) {
    const auto progress = std::make_shared<Progress>();
    context.report_to(progress);
    auto job = std::async(std::launch::async, [&] {
      run_analysis(context, *command.analysis, graph, command.request);
    });
    if (job.wait_for(std::chrono::milliseconds(2 << cancelled)) == std::future_status::ready) {
      job.get();
      break;
    }
    const Stopwatch stopping;
    progress->cancel();
    job.wait();
    worst = std::max(worst, stopping.seconds());
  }
  context.report_to(std::make_shared<Progress>());
  std::printf("  %-26s the slowest of %d cancels took %.1f ms\n", line.c_str(), cancelled,
              1e3 * worst);
  std::fflush(stdout);
}

void profile(Context& context, const ResidentGraph& graph, const std::string& line) {
  Command command = parse_command(line.substr(1));
  command.request.wants_details = false;
  command.request.wants_timeline = true;
  const Result result = run_analysis(context, *command.analysis, graph, command.request);
  const double whole = result.timeline->seconds;
  std::printf("  %-26s %.2f ms:", line.c_str(), 1e3 * whole);
  double rest = whole;
  for (const WorkTotal& total : work_totals(*result.timeline)) {
    rest -= total.seconds;
    if (total.seconds < whole / 50) continue;
    std::printf(" %s %.0f%% (%s),", total.name.c_str(), 100 * total.seconds / whole,
                format_count(total.times).c_str());
  }
  std::printf(" between kernels %.0f%%\n", 100 * rest / whole);
  std::fflush(stdout);
}

void run(const std::vector<std::string>& words) {
  if (words.size() < 4 || (words[0] != "cpu" && words[0] != "cuda")) throw UsageError(kUsage);
  const int runs = std::max(1, std::stoi(words[1]));
  for (auto word = words.begin() + 2; word != words.end();) {
    // A back end for each graph, so that every first run starts with a cold pool.
    const auto backend =
        open_backend({words[0] == "cpu" ? BackendChoice::kCpu : BackendChoice::kCuda});
    const auto context = backend->create_context(Priority::kNormal);
    const ResidentGraph graph(*context, load_graph(*create_host_context(), *word).graph);
    std::printf("%s: %s edges, %s\n", word->c_str(),
                format_count(graph.host().edge_count()).c_str(), backend->description().c_str());
    for (++word; word != words.end() && *word != "--"; ++word) {
      if (word->starts_with('?')) {
        profile(*context, graph, *word);
      } else {
        (word->starts_with('!') ? measure_cancel : measure)(*context, graph, *word, runs);
      }
    }
    if (word != words.end()) ++word;
  }
}

}  // namespace
}  // namespace weft

int main(int argc, char** argv) {
  try {
    weft::run({argv + 1, argv + argc});
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
