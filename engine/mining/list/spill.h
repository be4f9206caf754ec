#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "engine/exec/buffer.h"
#include "engine/exec/dispatch.h"

namespace weft {

/// Memory for what does not fit in a back end's own: pinned host memory for a GPU, and a mapped
/// temporary file for the CPU. The host and kernels can both read it. Null if there is no room.
/// Several threads may ask at once.
WEFT_ON_EACH_BACKEND(allocate_spill,
                     std::shared_ptr<std::byte>(Context& context, std::size_t bytes));

/// Copies a context's buffers into such memory. A GPU does so beside the kernels that follow.
class SpillQueue {
 public:
  virtual ~SpillQueue() = default;
  /// `to` must last until wait() returns or the queue is gone.
  virtual void send(Buffer<std::uint32_t> cells, std::uint32_t* to) = 0;
  virtual void wait() = 0;
};

WEFT_ON_EACH_BACKEND(open_spill_queue, std::unique_ptr<SpillQueue>(Context& context));

}  // namespace weft
