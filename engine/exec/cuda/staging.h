#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <mutex>

namespace weft::cuda {

/// Large copies between a GPU and ordinary host memory. The driver would pass them through pinned
/// memory on one thread, at a fraction of the bus's speed. Here several threads have a piece each.
class Staging {
 public:
  /// Below this, starting the threads costs more than they save.
  static constexpr std::size_t kLeastBytes = std::size_t{8} << 20;

  /// `threads` is 0 for all cores.
  Staging(int device, unsigned threads);
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;
  ~Staging();

  /// In the order of `stream`. Returns when the copy is complete.
  void copy(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind,
            cudaStream_t stream);

 private:
  int device_;
  unsigned threads_;
  std::mutex mutex_;
  std::byte* pinned_ = nullptr;  // a piece for each thread, from the first copy on
};

}  // namespace weft::cuda
