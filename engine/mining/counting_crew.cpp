#include "engine/mining/counting_crew.h"

#include <atomic>

#include "engine/core/stopwatch.h"
#include "engine/graph/list_stream.h"

namespace weft {

CountingCrew::CountingCrew(Context& context, const ResidentGraph& graph) : crew_(context) {
  const auto count = static_cast<unsigned>(crew_.size());
  for (unsigned index = 0; index < count; ++index) {
    members_.push_back({crew_[index], {index, count}});
  }
  members_[0].graph = &graph;
}

void CountingCrew::work(const std::function<void(Member&)>& task) {
  crew_.work_at_once([&](Context& own, std::size_t index) {
    Member& member = members_[index];
    if (member.graph == nullptr) {
      member.graph =
          &member.copy.emplace(own, members_[0].graph->shared_host(), Placement::kCopiedIfRoomy);
    }
    task(member);
  });
}

Buffer<double> CountingCrew::add_columns(std::vector<Buffer<double>> parts) {
  if (tables_are_aside()) return upload(crew_[0], parts[0].data(), parts[0].size());
  for (std::size_t index = 1; index < parts.size(); ++index) {
    add_across(crew_[0], parts[0], crew_[index], parts[index]);
  }
  return std::move(parts[0]);
}

Context& CountingCrew::side() {
  if (side_) return *side_;
  // With less room than this, batches would be so small that failing is kinder.
  require_room(crew_[0], 8 << 10);
  side_ = create_side_context(crew_[0], crew_[0].backend().available_bytes() / 2);
  return *side_;
}

bool CountingCrew::try_on_devices(const TableWork& task) {
  if (devices_are_short_) return false;
  std::atomic<bool> fitted = true;
  work([&](Member& member) {
    if (!try_tables(member, task)) fitted = false;
  });
  if (fitted) return true;
  devices_are_short_ = true;
  for (Member& member : members_) {
    member.tables.reset();
    member.oriented.reset();
  }
  return false;
}

void CountingCrew::try_aside(const TableWork& task) {
  Member& member = aside_ ? *aside_ : aside_.emplace(Member{side(), {}});
  if (!member.copy) member.graph = &member.copy.emplace(side(), members_[0].graph->shared_host());
  try_tables(member, task);
}

bool CountingCrew::try_tables(Member& member, const TableWork& task) {
  if (member.graph->left_on_host()) return false;
  Context& context = member.context;
  try {
    if (!member.tables) {
      const Stopwatch preparing;
      const double reached = context.progress().fraction();
      context.progress().begin_phase("Orienting edges", reached, reached);
      const GraphView lists = member.graph->undirected();
      member.tables =
          MotifTables{lists, &member.oriented.emplace(orient(context, lists)), member.portion};
      context.synchronize();
      if (member.portion.index == 0) prepare_seconds_ += preparing.seconds();
    }
    task(context, *member.tables);
    return true;
  } catch (const ResourceError&) {
    context.synchronize();  // throws again if the device failed, instead of running out of memory
    return false;
  }
}

}  // namespace weft
