#include <CLI/CLI.hpp>

#include "app/api/include/weft/weft.h"
#include "app/command/command.h"
#include "app/command/options.h"
#include "engine/graph/edge_numbers.h"
#include "engine/io/load.h"
#include "engine/jobs/job.h"

namespace weft {
namespace {

void attempt(const std::function<void()>& work) {
  Job job("");
  job.attempt(work);
  if (!job.succeeded()) throw Failure(static_cast<int>(job.outcome), job.failure);
}

}  // namespace

struct Network::State {
  std::uint64_t seed = 1;
  std::shared_ptr<const Graph> graph;
  std::shared_ptr<Context> context;
};

Network::Network(const std::string& source, const std::string& options)
    : state_(std::make_unique<State>()) {
  attempt([&] {
    BackendOptions backend;
    LoadOptions load;
    CLI::App parser;
    parser.set_help_flag();
    add_backend_options(parser, backend);
    add_seed_option(parser, load.seed);
    add_load_options(parser, load);
    try {
      parser.parse(options);
    } catch (const CLI::ParseError& error) {
      throw UsageError(error.what());
    }
    *state_ = {load.seed, load_graph(*create_host_context(backend.threads), source, load).graph,
               open_backend(backend)->create_context(Priority::kNormal)};
  });
}

Network::Network(Network&&) noexcept = default;
Network& Network::operator=(Network&&) noexcept = default;
Network::~Network() = default;

std::vector<std::string> Network::ids() const {
  std::vector<std::string> ids(state_->graph->vertex_count());
  for (Vertex vertex = 0; vertex < ids.size(); ++vertex) ids[vertex] = state_->graph->ids[vertex];
  return ids;
}

std::uint64_t Network::edge_count() const { return state_->graph->edge_count(); }

std::vector<std::pair<std::uint32_t, std::uint32_t>> Network::edges() const {
  const EdgeNumbers numbers(*state_->graph);
  std::vector<std::pair<std::uint32_t, std::uint32_t>> ends(edge_count());
  for (Offset edge = 0; edge < ends.size(); ++edge) ends[edge] = numbers.ends(edge);
  return ends;
}

std::string Network::backend() const { return state_->context->backend().name(); }

Answer Network::run(const std::string& command) {
  Answer answer;
  attempt([&] {
    Context& context = *state_->context;
    context.report_to(std::make_shared<Progress>());
    const auto [analysis, request] = parse_command(command, state_->seed);
    const Result result = run_analysis(
        context, *analysis, ResidentGraph(context, state_->graph, analysis->placement), request);
    answer.json = result.json;
    for (const Column& column : result.columns) {
      answer.columns[column.name] = download(context, *column.values);
    }
    for (const Column& column : result.edge_columns) {
      answer.edge_columns[column.name] = download(context, *column.values);
    }
    answer.warnings = result.warnings;
  });
  return answer;
}

}  // namespace weft
