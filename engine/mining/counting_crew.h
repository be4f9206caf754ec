#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <vector>

#include "engine/exec/crew.h"
#include "engine/graph/resident_graph.h"
#include "engine/mining/motifs/tables.h"

namespace weft {

/// The devices that share a count, each with its own copy of the graph and its own tables. Once the
/// tables have not fitted, one set is kept on a side context instead.
class CountingCrew {
 public:
  struct Member {
    Context& context;
    Portion portion;
    const ResidentGraph* graph = nullptr;
    std::optional<ResidentGraph> copy{};
    std::optional<OrientedGraph> oriented{};
    std::optional<MotifTables> tables{};
  };
  using TableWork = std::function<void(Context&, MotifTables&)>;

  CountingCrew(Context& context, const ResidentGraph& graph);

  std::size_t size() const { return members_.size(); }
  /// On all the devices at once.
  void work(const std::function<void(Member&)>& task);

  /// Each portion's result. Empty if the tables or the work did not fit.
  template <class Task>
  auto on_devices(Task task) {
    using Piece = std::invoke_result_t<Task, Context&, MotifTables&>;
    std::vector<Piece> parts(size());
    const bool fitted = try_on_devices([&](Context& own, MotifTables& tables) {
      parts[tables.portion.index] = task(own, tables);
    });
    if (!fitted) parts.clear();
    return parts;
  }

  /// The same, or else one result from the side context. Empty if that had no room either.
  template <class Task>
  auto anywhere(Task task) {
    auto parts = on_devices(task);
    if (parts.empty()) {
      try_aside([&](Context& side, MotifTables& tables) { parts.push_back(task(side, tables)); });
    }
    return parts;
  }

  /// Adds up columns that anywhere() returned, on the first device.
  Buffer<double> add_columns(std::vector<Buffer<double>> parts);

  /// The processor beside a GPU, or temporary files beside the CPU.
  Context& side();
  bool tables_are_aside() const { return aside_.has_value(); }
  double prepare_seconds() const { return prepare_seconds_; }

 private:
  bool try_on_devices(const TableWork& task);
  void try_aside(const TableWork& task);
  bool try_tables(Member& member, const TableWork& task);

  Crew crew_;
  std::deque<Member> members_;
  std::shared_ptr<Context> side_;
  std::optional<Member> aside_;
  bool devices_are_short_ = false;
  double prepare_seconds_ = 0;
};

}  // namespace weft
