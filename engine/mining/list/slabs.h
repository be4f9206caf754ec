#pragma once

#include <cstdint>
#include <deque>
#include <future>
#include <memory>

#include "engine/exec/context.h"

namespace weft {

/// Hands out spill memory from large slabs. Making one takes longer than filling it, so other
/// threads make those that are expected ahead of time.
class Slabs {
 public:
  Slabs(Context& context, std::size_t slab_bytes, std::size_t most_bytes, double expected_bytes);

  /// Null if there is no room.
  std::shared_ptr<std::uint32_t> claim(std::size_t bytes);

 private:
  void order_expected();
  std::shared_ptr<std::byte> next_slab(std::size_t bytes);

  Context& context_;
  std::size_t slab_bytes_;
  std::size_t room_;
  double expected_bytes_;
  std::shared_ptr<std::byte> slab_;
  std::size_t left_ = 0;
  std::deque<std::future<std::shared_ptr<std::byte>>> ordered_;
};

}  // namespace weft
