#include "engine/mining/list/list_writer.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace weft {
namespace {

/// Several of the sweep's chunks, whose size also follows from the free memory.
std::size_t slab_bytes(const ListRoom& room) {
  return std::clamp<std::size_t>(std::bit_floor(room.bytes.resident / 2), 16 << 20, 128 << 20);
}

}  // namespace

ListWriter::ListWriter(Context& context, bool has_notes, unsigned depth, ListRoom room,
                       double expected_rows)
    : context_(context),
      room_(room),
      list_{has_notes, std::vector<StoredLevel>(depth)},
      slabs_(context, slab_bytes(room), room.bytes.spilled,
             expected_rows * list_.bytes_per_row() - room.bytes.resident) {}

void ListWriter::append(const Frontier& rows) {
  while (rows.width <= depth() && !store(rows)) drop_deepest_level();
}

EmbeddingList ListWriter::finish() {
  if (queue_) queue_->wait();
  return std::move(list_);
}

bool ListWriter::store(const Frontier& rows) {
  StoredLevel& level = list_.levels[rows.width - 1];
  if (level.size() + rows.size > room_.rows_per_level) return false;
  const std::size_t bytes = rows.size * list_.bytes_per_row();
  Chunk chunk{level.size(), rows.size,
              rows.width == 1 ? 0 : list_.levels[rows.width - 2].chunks.size() - 1};
  if (bytes <= room_.bytes.resident) {
    room_.bytes.resident -= bytes;
    chunk.resident = pack_rows(context_, rows);
    level.chunks.push_back(std::move(chunk));
    return true;
  }

  chunk.spilled = slabs_.claim(bytes);
  if (!chunk.spilled) return false;
  if (!queue_) queue_ = open_spill_queue(context_);
  queue_->send(pack_rows(context_, rows), chunk.spilled.get());
  level.chunks.push_back(std::move(chunk));
  return true;
}

void ListWriter::drop_deepest_level() {
  // Its share of a slab may stay in use for other levels, so only resident memory counts as freed.
  room_.bytes.resident += list_.footprint(depth()).resident;
  if (queue_) queue_->wait();
  list_.levels.pop_back();
}

}  // namespace weft
