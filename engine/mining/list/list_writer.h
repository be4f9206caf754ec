#pragma once

#include <memory>

#include "engine/mining/list/embedding_list.h"
#include "engine/mining/list/slabs.h"
#include "engine/mining/list/spill.h"

namespace weft {

struct ListRoom {
  Footprint bytes;
  Offset rows_per_level;
};

/// Stores the chunks of a sweep as an embedding list: in the back end's memory while there is
/// room, and then spilled. A second queue does the copying, beside the kernels. When there is no
/// room of either kind, the deepest level is given up.
class ListWriter {
 public:
  ListWriter(Context& context, bool has_notes, unsigned depth, ListRoom room, double expected_rows);

  /// How many levels are still being kept.
  unsigned depth() const { return list_.levels.size(); }
  void append(const Frontier& rows);
  EmbeddingList finish();

 private:
  /// False if there is no room.
  bool store(const Frontier& rows);
  void drop_deepest_level();

  Context& context_;
  ListRoom room_;
  EmbeddingList list_;
  Slabs slabs_;
  std::unique_ptr<SpillQueue> queue_;  // last, so that its copy ends before the slabs do
};

}  // namespace weft
