#include "app/api/include/weft/weft.h"
#include "app/command/session.h"
#include "engine/exec/borrowed.h"
#include "engine/graph/edge_numbers.h"
#include "engine/io/arrays.h"
#include "engine/io/words.h"
#include "engine/jobs/job.h"

namespace weft {
namespace {

void attempt(const std::function<void()>& work) {
  Job job("");
  job.attempt(work);
  if (!job.succeeded()) throw Failure(static_cast<int>(job.outcome), job.failure);
}

EdgeList list_table(Context& host, const EdgeArrays& table, const LoadOptions& options) {
  const auto is_null = [](const auto& column) { return column.second == nullptr; };
  if (table.sources == nullptr || table.targets == nullptr ||
      std::ranges::any_of(table.columns, is_null)) {
    throw UsageError("the table has a null pointer for a column");
  }
  if (options.two_mode == true) throw UsageError("--two-mode is for files");
  const std::string weights = options.weight_column.empty() ? kWeightColumn : options.weight_column;
  if (!options.weight_column.empty() && !table.columns.contains(weights))
    throw InputError("there is no column " + excerpt(weights) + " to take weights from");

  EdgeList edges = list_edges(host, {{table.sources, table.rows}, {table.targets, table.rows}});
  for (const auto& [name, first] : table.columns) {
    const std::span values(first, table.rows);
    if (name == weights && !options.unweighted) {
      weigh_edges(edges, name, values);
    } else {
      edges.edge_attributes.emplace_back(name, Cells{.type = ValueType::kReal,
                                                     .size = static_cast<RowNumber>(table.rows),
                                                     .reals = borrow(values)});
    }
  }
  return edges;
}

}  // namespace

struct Network::State : Session {
  using Session::Session;
};

Network::Network(const std::string& source, const std::string& options) {
  attempt([&] {
    state_ = std::make_unique<State>(parse_session_options(options));
    state_->open(source);
  });
}

Network::Network(const EdgeArrays& table, const std::string& options) {
  attempt([&] {
    state_ = std::make_unique<State>(parse_session_options(options));
    Context& host = state_->resources().host;
    const LoadOptions& load = state_->options();
    state_->open(build_in_order(host, list_table(host, table, load), load), "table");
  });
}

Network::Network(Network&&) noexcept = default;
Network& Network::operator=(Network&&) noexcept = default;
Network::~Network() = default;

std::vector<std::string> Network::ids() const {
  std::vector<std::string> ids(state_->state.graph().vertex_count());
  for (Vertex vertex = 0; vertex < ids.size(); ++vertex)
    ids[vertex] = state_->state.graph().ids[vertex];
  return ids;
}

std::uint64_t Network::edge_count() const { return state_->state.graph().edge_count(); }

std::vector<std::pair<std::uint32_t, std::uint32_t>> Network::edges() const {
  const EdgeNumbers numbers(state_->state.graph());
  std::vector<std::pair<std::uint32_t, std::uint32_t>> ends(edge_count());
  for (Offset edge = 0; edge < ends.size(); ++edge) ends[edge] = numbers.ends(edge);
  return ends;
}

std::string Network::backend() const { return state_->resources().context.backend().name(); }

Answer Network::run(const std::string& command) {
  Answer answer;
  attempt([&] {
    state_->report_to(std::make_shared<Progress>());
    StepReport report;
    state_->analyse(parse_command(command, state_->options().seed), report);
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
