#include "engine/exec/cuda/staging.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <future>
#include <memory>
#include <thread>
#include <vector>

#include "engine/exec/cuda/runtime.cuh"

namespace weft::cuda {
namespace {

constexpr std::size_t kPieceBytes = std::size_t{2} << 20;
constexpr unsigned kMostThreads = 8;
constexpr const char* kAction = "copying between the GPU and the host";

}  // namespace

Staging::Staging(int device, unsigned threads)
    : device_(device),
      threads_(std::clamp(threads != 0 ? threads : std::thread::hardware_concurrency(), 1U,
                          kMostThreads)) {}

Staging::~Staging() { cudaFreeHost(pinned_); }

void Staging::copy(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind,
                   cudaStream_t stream) {
  // Other streams should not queue here while this one's kernels run.
  check(cudaStreamSynchronize(stream), "running a kernel");
  const std::scoped_lock lock(mutex_);
  if (pinned_ == nullptr) check(cudaMallocHost(&pinned_, threads_ * kPieceBytes), kAction);

  std::atomic<std::size_t> next = 0;
  const auto take_pieces = [&](std::byte* piece) {
    cudaEvent_t event = nullptr;
    check(cudaSetDevice(device_), kAction);
    check(cudaEventCreateWithFlags(&event, cudaEventDisableTiming), kAction);
    const std::shared_ptr<CUevent_st> owner(event, cudaEventDestroy);
    const bool uploads = kind == cudaMemcpyHostToDevice;
    for (std::size_t at = next.fetch_add(kPieceBytes); at < bytes;
         at = next.fetch_add(kPieceBytes)) {
      const std::size_t size = std::min(kPieceBytes, bytes - at);
      void* const target = static_cast<std::byte*>(to) + at;
      const void* const source = static_cast<const std::byte*>(from) + at;
      if (uploads) std::memcpy(piece, source, size);
      check(cudaMemcpyAsync(uploads ? target : piece, uploads ? piece : source, size, kind, stream),
            kAction);
      check(cudaEventRecord(event, stream), kAction);
      check(cudaEventSynchronize(event), kAction);
      if (!uploads) std::memcpy(target, piece, size);
    }
  };
  std::vector<std::future<void>> lanes;
  for (unsigned lane = 0; lane < threads_ && lane * kPieceBytes < bytes; ++lane)
    lanes.push_back(std::async(std::launch::async, take_pieces, pinned_ + lane * kPieceBytes));
  for (std::future<void>& lane : lanes) lane.get();
}

}  // namespace weft::cuda
