// Betweenness is a sum over sources, so the columns for some sources each add up to the whole.

#include <optional>

#include "engine/analysis/rankings.h"
#include "engine/centrality/stages.h"
#include "engine/spread/spread.h"

namespace weft {
namespace {

/// Lets a run search from one portion's sources, or from none.
class SourcePicker : public Observer, public SourceObserver {
 public:
  explicit SourcePicker(std::optional<Portion> portion) : portion_(portion) {}

  std::vector<Vertex> take_sources(std::vector<Vertex>& waiting) override {
    const std::vector<Vertex> all = std::exchange(waiting, {});
    if (!portion_) return {};
    return {all.begin() + portion_->begin(all.size()), all.begin() + portion_->end(all.size())};
  }
  void searched(const std::vector<Vertex>&, Metric, const PathSums&) override {}
  void scaled(double /*factor*/) override {}

 private:
  std::optional<Portion> portion_;
};

Result run_on(const SpreadTask& task, std::optional<Portion> portion) {
  SourcePicker picker(portion);
  const Observation observation(task.context.progress(), picker);
  return run_analysis(task.context, task.analysis, task.graph, task.request);
}

std::string obstacle(const SpreadTask& task) {
  return task.request.arguments.flag("closeness") ? "closeness is no sum over sources" : "";
}

Share work(const SpreadTask& task, Portion portion) {
  Result result = run_on(task, portion);
  result.columns.insert(result.columns.end(), result.edge_columns.begin(),
                        result.edge_columns.end());
  return {.columns = result.columns};
}

Result finish(const SpreadTask& task, const Share& whole) {
  const auto total = [&](std::size_t column) {
    return quantity_column(task.context, "betweenness",
                           upload(task.context, whole.columns.at(column).numbers()));
  };
  Result result = run_on(task, std::nullopt);
  auto json = nlohmann::ordered_json::parse(result.json);
  result.columns = {total(0)};
  json["top"] = top_vertices(task.graph.host(), result.columns[0]);
  if (!std::exchange(result.edge_columns, {}).empty()) {
    const int decimals = task.request.arguments.flag("normalize") ? 6 : 2;
    json["top_edges"] = add_edge_column(result, task.graph.host(), total(1), decimals);
  }
  result.json = json.dump();
  return result;
}

}  // namespace

Spread betweenness_spread() { return {obstacle, work, finish, false}; }

}  // namespace weft
