#include "engine/mining/list/slabs.h"

#include <algorithm>
#include <thread>

#include "engine/mining/list/spill.h"

namespace weft {

Slabs::Slabs(Context& context, std::size_t slab_bytes, std::size_t most_bytes,
             double expected_bytes)
    : context_(context),
      slab_bytes_(slab_bytes),
      room_(most_bytes),
      expected_bytes_(expected_bytes) {
  order_expected();
}

std::shared_ptr<std::uint32_t> Slabs::claim(std::size_t bytes) {
  if (bytes > left_) {
    const std::size_t size = std::max(slab_bytes_, bytes);
    slab_ = next_slab(size);
    left_ = slab_ ? size : 0;
    if (!slab_) return nullptr;
  }
  left_ -= bytes;
  return {slab_, reinterpret_cast<std::uint32_t*>(slab_.get() + left_)};
}

void Slabs::order_expected() {
  constexpr unsigned kMostAtOnce = 12;
  const unsigned allowed = context_.backend().host_threads();
  const unsigned threads =
      std::min(allowed != 0 ? allowed : std::thread::hardware_concurrency(), kMostAtOnce);
  while (ordered_.size() < threads && expected_bytes_ > 0 && room_ >= slab_bytes_) {
    room_ -= slab_bytes_;
    expected_bytes_ -= static_cast<double>(slab_bytes_);
    ordered_.push_back(std::async(std::launch::async, [&context = context_, bytes = slab_bytes_] {
      return allocate_spill(context, bytes);
    }));
  }
}

std::shared_ptr<std::byte> Slabs::next_slab(std::size_t bytes) {
  std::shared_ptr<std::byte> slab;
  if (bytes == slab_bytes_ && !ordered_.empty()) {
    slab = ordered_.front().get();
    ordered_.pop_front();
  } else if (bytes <= room_) {
    room_ -= bytes;
    slab = allocate_spill(context_, bytes);
  }
  if (!slab) room_ = 0;
  order_expected();
  return slab;
}

}  // namespace weft
