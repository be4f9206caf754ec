#pragma once

#include <atomic>
#include <mutex>

namespace weft {

/// A value that is made when a thread first asks for it. If making it throws, the next tries again.
template <class T>
class Lazy {
 public:
  template <class Make>
  const T& get(Make make) const {
    if (!ready_.load(std::memory_order_acquire)) {
      const std::scoped_lock lock(mutex_);
      if (!ready_.load(std::memory_order_relaxed)) value_ = make();
      ready_.store(true, std::memory_order_release);
    }
    return value_;
  }

 private:
  mutable std::mutex mutex_;
  mutable std::atomic<bool> ready_ = false;
  mutable T value_{};
};

}  // namespace weft
