#include "engine/graph/list_stream.h"

#include "engine/core/search.h"
#include "engine/exec/recorder.h"

namespace weft {

void require_room(Context& context, std::size_t bytes) {
  MemoryMeter& meter = context.backend().meter();
  if (bytes <= meter.headroom()) return;
  meter.acquire(bytes);
  meter.release(bytes);
}

std::vector<VertexRange> cut_into_batches(GraphView lists, VertexRange range, BatchBudget budget) {
  std::vector<VertexRange> batches;
  for (Vertex first = range.first; first < range.last; first = batches.back().last) {
    const auto overflows = [&](Vertex added) {
      return (added + 1 - first) * budget.bytes_per_vertex +
                 (lists.end(added) - lists.begin(first)) * budget.bytes_per_arc >
             budget.bytes;
    };
    batches.push_back({first, first_index_where(first + 1, range.last, overflows)});
  }
  return batches;
}

ListStream::ListStream(Context& context, GraphView lists, const std::uint32_t* weights,
                       VertexRange range, BatchBudget budget)
    : context_(&context), lists_(lists), weights_(weights) {
  const std::size_t arc_bytes = sizeof(Vertex) + (weights != nullptr ? sizeof(*weights) : 0);
  budget.bytes_per_vertex += slots_.size() * sizeof(Offset);
  budget.bytes_per_arc += slots_.size() * arc_bytes;
  budget.bytes /= 2;  // one batch may have the most vertices, and another the most arcs
  batches_ = cut_into_batches(lists, range, budget);

  Vertex most_vertices = 0;
  for (std::size_t index = 0; index < batches_.size(); ++index) {
    most_vertices = std::max(most_vertices, batches_[index].size());
    most_arcs_ = std::max(most_arcs_, on_host(index).arc_count);
  }
  if (context.kind() == BackendKind::kCpu) return;
  for (Slot& slot : slots_) {
    slot.offsets = Buffer<Offset>(context, std::size_t{most_vertices} + 1);
    slot.targets = Buffer<Vertex>(context, most_arcs_);
    slot.weights = Buffer<std::uint32_t>(context, weights != nullptr ? most_arcs_ : 0);
  }
  sender_ = context.backend().create_context(Priority::kNormal);
  sender_->report_with(context);
}

ListBatch ListStream::load(std::size_t index) {
  note_size(*context_, "Vertices in the batch", batches_[index].size());
  if (!sender_) return on_host(index);
  context_->synchronize();
  if (sending_.valid()) sending_.get();
  const ListBatch batch = send(index);
  if (index + 1 < batches_.size()) {
    sending_ = std::async(std::launch::async, &ListStream::send, this, index + 1);
  }
  return batch;
}

ListBatch ListStream::on_host(std::size_t index) const {
  const auto [first, last] = batches_[index];
  const Offset first_arc = lists_.begin(first);
  return {batches_[index], lists_.begin(last) - first_arc, lists_.offsets + first,
          lists_.targets + first_arc, weights_ != nullptr ? weights_ + first_arc : nullptr};
}

ListBatch ListStream::send(std::size_t index) {
  ListBatch batch = on_host(index);
  Slot& slot = slots_[index % slots_.size()];
  const auto place = [&](auto& buffer, auto*& values, std::size_t count) {
    if (buffer.empty()) return;
    if (slot.first != batch.range.first && count != 0) {
      sender_->copy_from_host(buffer.data(), values, count * sizeof(*values));
    }
    values = buffer.data();
  };
  place(slot.offsets, batch.offsets, std::size_t{batch.range.size()} + 1);
  place(slot.targets, batch.targets, batch.arc_count);
  place(slot.weights, batch.weights, batch.arc_count);
  sender_->synchronize();
  slot.first = batch.range.first;
  return batch;
}

}  // namespace weft
