#include <sys/mman.h>

#include "engine/exec/cuda/runtime.cuh"
#include "engine/mining/list/spill.h"

namespace weft::cuda {
namespace {

constexpr std::size_t kHugePage = std::size_t{2} << 20;

/// cudaMallocHost() clears small pages while it holds a lock, which is far slower than the bus.
/// Huge pages are cleared by any number of threads at once, and are quick to pin.
std::shared_ptr<std::byte> pin_huge_pages(std::size_t bytes) {
  int device = 0;
  int same_address = 0;
  cudaGetDevice(&device);
  cudaDeviceGetAttribute(&same_address, cudaDevAttrCanUseHostPointerForRegisteredMem, device);
  if (same_address == 0 || bytes < kHugePage) return nullptr;
  bytes = (bytes + kHugePage - 1) / kHugePage * kHugePage;
  const std::size_t mapped_bytes = bytes + kHugePage;
  void* const mapped =
      mmap(nullptr, mapped_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) return nullptr;
  void* aligned = mapped;
  std::size_t space = mapped_bytes;
  auto* const start = static_cast<std::byte*>(std::align(kHugePage, bytes, aligned, space));
  madvise(start, bytes, MADV_HUGEPAGE);
  for (std::size_t page = 0; page < bytes; page += kHugePage) start[page] = {};
  if (cudaHostRegister(start, bytes, cudaHostRegisterPortable) != cudaSuccess) {
    munmap(mapped, mapped_bytes);
    return nullptr;
  }
  return {start, [=](std::byte*) {
            cudaHostUnregister(start);
            munmap(mapped, mapped_bytes);
          }};
}

/// Events order the two streams, so the host never waits.
class StreamSpillQueue final : public SpillQueue {
 public:
  explicit StreamSpillQueue(Context& context)
      : context_(context), copier_(context.backend().create_context(Priority::kNormal)) {
    copier_->report_with(context);
    check(cudaEventCreateWithFlags(&event_, cudaEventDisableTiming), kAction);
  }
  ~StreamSpillQueue() override {
    copier_.reset();  // waits for the copy
    cudaEventDestroy(event_);
  }

  void send(Buffer<std::uint32_t> cells, std::uint32_t* to) override {
    // The buffer before goes back to the pool in the kernels' order, so they wait for its copy.
    order(*copier_, context_);
    in_flight_ = std::move(cells);
    order(context_, *copier_);
    const Timed timed(*copier_, Activity::kCopy, in_flight_.bytes(), "spill to the host");
    check(cudaMemcpyAsync(to, in_flight_.data(), in_flight_.bytes(), cudaMemcpyDeviceToHost,
                          stream_of(*copier_)),
          kAction);
  }

  void wait() override { copier_->synchronize(); }

 private:
  static constexpr const char* kAction = "spilling embeddings";

  void order(Context& earlier, Context& later) {
    check(cudaEventRecord(event_, stream_of(earlier)), kAction);
    check(cudaStreamWaitEvent(stream_of(later), event_), kAction);
  }

  Context& context_;
  Buffer<std::uint32_t> in_flight_;
  std::shared_ptr<Context> copier_;
  cudaEvent_t event_ = nullptr;
};

}  // namespace

std::shared_ptr<std::byte> allocate_spill(Context& context, std::size_t bytes) {
  stream_of(context);  // chooses the device for this thread
  std::shared_ptr<std::byte> spill = pin_huge_pages(bytes);
  if (void* memory = nullptr; !spill && cudaMallocHost(&memory, bytes) == cudaSuccess) {
    spill = {static_cast<std::byte*>(memory), [](std::byte* start) { cudaFreeHost(start); }};
  }
  cudaGetLastError();
  return spill;
}

std::unique_ptr<SpillQueue> open_spill_queue(Context& context) {
  return std::make_unique<StreamSpillQueue>(context);
}

}  // namespace weft::cuda
