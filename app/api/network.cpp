#include <CLI/CLI.hpp>

#include "app/api/include/weft/weft.h"
#include "app/command/command.h"
#include "app/command/options.h"
#include "engine/graph/edge_numbers.h"
#include "engine/jobs/job.h"
#include "engine/project/project_pattern.h"
#include "engine/session/apply.h"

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
  std::shared_ptr<Context> host;
  std::shared_ptr<Context> context;
  weft::State opened{};

  Resources resources() const { return {*host, *context}; }
};

Network::Network(const std::string& source, const std::string& options)
    : state_(std::make_unique<State>()) {
  attempt([&] {
    BackendOptions backend;
    OpenOptions load;
    CLI::App parser;
    parser.set_help_flag();
    add_backend_options(parser, backend);
    add_seed_option(parser, load.seed);
    add_open_options(parser, load);
    try {
      parser.parse(options);
    } catch (const CLI::ParseError& error) {
      throw UsageError(error.what());
    }
    *state_ = {load.seed, create_host_context(backend.threads),
               open_backend(backend)->create_context(Priority::kNormal)};
    std::vector<std::string> notes;
    state_->opened = open_project(state_->resources(), source, load, notes).state;
  });
}

Network::Network(Network&&) noexcept = default;
Network& Network::operator=(Network&&) noexcept = default;
Network::~Network() = default;

std::vector<std::string> Network::ids() const {
  std::vector<std::string> ids(state_->opened.graph().vertex_count());
  for (Vertex vertex = 0; vertex < ids.size(); ++vertex)
    ids[vertex] = state_->opened.graph().ids[vertex];
  return ids;
}

std::uint64_t Network::edge_count() const { return state_->opened.graph().edge_count(); }

std::vector<std::pair<std::uint32_t, std::uint32_t>> Network::edges() const {
  const EdgeNumbers numbers(state_->opened.graph());
  std::vector<std::pair<std::uint32_t, std::uint32_t>> ends(edge_count());
  for (Offset edge = 0; edge < ends.size(); ++edge) ends[edge] = numbers.ends(edge);
  return ends;
}

std::string Network::backend() const { return state_->context->backend().name(); }

Answer Network::run(const std::string& command) {
  Answer answer;
  attempt([&] {
    state_->context->report_to(std::make_shared<Progress>());
    const auto [analysis, request] = parse_command(command, state_->seed);
    StepReport report;
    apply(state_->resources(), state_->opened,
          step_for(*analysis, with_project_patterns(*analysis, request)), &report);
    const Result& result = report.result;
    answer.json = result.json;
    for (const Column& column : result.columns) answer.columns[column.name] = column.numbers();
    for (const Column& column : result.edge_columns)
      answer.edge_columns[column.name] = column.numbers();
    answer.warnings = result.warnings;
  });
  return answer;
}

}  // namespace weft
