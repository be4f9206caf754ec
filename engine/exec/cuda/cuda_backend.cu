#include "engine/exec/cuda/cuda_backend.h"

#include <algorithm>
#include <condition_variable>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <stdexcept>
#include <thread>

#include <cmath>
#include "engine/core/text.h"
#include "engine/exec/cuda/runtime.cuh"
#include "engine/exec/cuda/staging.h"

namespace weft::cuda {
namespace {

/// Launches and new streams go to the calling thread's device, which is the first until changed.
cudaError_t select_device(int device) {
  static thread_local int selected = 0;
  if (device == selected) return cudaSuccess;
  const cudaError_t status = cudaSetDevice(device);
  if (status == cudaSuccess) selected = device;
  return status;
}

__global__ void probe_kernel() {}

/// Empty if Weft can run on it.
std::string why_unfit(int device) {
  cudaFuncAttributes attributes{};
  cudaError_t status = select_device(device);
  if (status == cudaSuccess) status = cudaFuncGetAttributes(&attributes, probe_kernel);
  cudaGetLastError();
  if (status != cudaSuccess) return cudaGetErrorString(status);
  int has_pools = 0;
  cudaDeviceGetAttribute(&has_pools, cudaDevAttrMemoryPoolsSupported, device);
  return has_pools != 0 ? "" : "the NVIDIA driver offers no memory pools for this GPU";
}

/// 0 if none is.
int first_fit_device() {
  int count = 0;
  if (cudaGetDeviceCount(&count) != cudaSuccess) return 0;
  for (int device = 0; device < count; ++device) {
    if (why_unfit(device).empty()) return device;
  }
  return 0;
}

int device_named_by(const BackendOptions& options) {
  if (options.devices.empty()) return first_fit_device();
  int count = 0;
  check(cudaGetDeviceCount(&count), "counting the GPUs");
  if (options.devices[0] < static_cast<unsigned>(count))
    return static_cast<int>(options.devices[0]);
  throw ResourceError("there is no GPU " + std::to_string(options.devices[0]) +
                      ": this machine has " + counted(count, "GPU") + ", numbered from 0");
}

class CudaBackend final : public Backend {
 public:
  explicit CudaBackend(const BackendOptions& options)
      : Backend(BackendKind::kCuda, options),
        device_(device_named_by(options)),
        staging_(device_, options.threads) {
    select();
    check(cudaGetDeviceProperties(&properties_, device_), "opening the GPU");
    if (const std::string reason = why_unfit(device_); !reason.empty())
      throw ResourceError("GPU " + std::to_string(device_) + " cannot be used: " + reason);
    cudaMemPoolProps pool_properties{};
    pool_properties.allocType = cudaMemAllocationTypePinned;
    pool_properties.location = {cudaMemLocationTypeDevice, device_};
    check(cudaMemPoolCreate(&pool_, &pool_properties), "creating the memory pool");

    // Freed memory stays in the pool for the job's next step, until give_back_unused() finds it.
    std::uint64_t kept_bytes = std::numeric_limits<std::uint64_t>::max();
    check(cudaMemPoolSetAttribute(pool_, cudaMemPoolAttrReleaseThreshold, &kept_bytes),
          "creating the memory pool");
    // Otherwise the picture's stream could be made to wait for an analysis to free a block.
    int allow_waiting = 0;
    check(cudaMemPoolSetAttribute(pool_, cudaMemPoolReuseAllowInternalDependencies, &allow_waiting),
          "creating the memory pool");
    trimmer_ = std::jthread([this](const std::stop_token& stop) { give_back_unused(stop); });
  }
  ~CudaBackend() override {
    trimmer_ = {};
    cudaMemPoolDestroy(pool_);
  }

  std::string description() const override { return properties_.name; }
  std::shared_ptr<Context> create_context(Priority priority) override;

  /// Such a fault is reported by every later call.
  bool is_lost() const override {
    select_device(device_);
    const cudaError_t status = cudaStreamQuery(cudaStreamPerThread);
    cudaGetLastError();
    return Backend::is_lost() || (status != cudaSuccess && status != cudaErrorNotReady);
  }

  int number() const { return device_; }
  void select() const { check(select_device(device_), "choosing the GPU"); }
  cudaMemPool_t pool() const { return pool_; }
  Staging& staging() { return staging_; }
  unsigned multiprocessors() const { return properties_.multiProcessorCount; }

 protected:
  std::size_t free_hardware_bytes() const override {
    std::size_t unclaimed = 0;
    std::size_t total = 0;
    select();
    check(cudaMemGetInfo(&unclaimed, &total), "asking for the free memory");
    const std::uint64_t used = pool_bytes(cudaMemPoolAttrUsedMemCurrent);
    const std::size_t all =
        unclaimed + std::max(pool_bytes(cudaMemPoolAttrReservedMemCurrent), used) - used;
    // The desktop and the window's own textures need room too.
    const std::size_t headroom = std::max(total / 16, std::size_t{384} << 20);
    return all - std::min(headroom, all / 2);
  }

 private:
  /// Every few seconds, the pool shrinks to the most that was in use since the last time.
  void give_back_unused(const std::stop_token& stop) const {
    constexpr std::chrono::seconds kInterval(3);
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any timer;
    select_device(device_);
    while (!timer.wait_for(lock, stop, kInterval, [&] { return stop.stop_requested(); })) {
      std::uint64_t most = 0;
      std::uint64_t reset = 0;
      if (cudaMemPoolGetAttribute(pool_, cudaMemPoolAttrUsedMemHigh, &most) != cudaSuccess) return;
      cudaMemPoolSetAttribute(pool_, cudaMemPoolAttrUsedMemHigh, &reset);
      cudaMemPoolTrimTo(pool_, most);
    }
  }

  std::uint64_t pool_bytes(cudaMemPoolAttr attribute) const {
    std::uint64_t bytes = 0;
    check(cudaMemPoolGetAttribute(pool_, attribute, &bytes), "asking for the free memory");
    return bytes;
  }

  int device_;
  Staging staging_;
  cudaDeviceProp properties_{};
  cudaMemPool_t pool_ = nullptr;
  std::jthread trimmer_;
};

class CudaContext final : public Context {
 public:
  CudaContext(std::shared_ptr<Backend> owner, Priority priority) : Context(std::move(owner)) {
    device().select();
    int lowest = 0;
    int highest = 0;
    check(cudaDeviceGetStreamPriorityRange(&lowest, &highest), "creating a stream");
    check(cudaStreamCreateWithPriority(&stream_, cudaStreamNonBlocking,
                                       priority == Priority::kInteractive ? highest : lowest),
          "creating a stream");
    check(cudaMallocHost(&landing_, kLandingBytes), "creating a stream");
  }
  ~CudaContext() override {
    cudaStreamSynchronize(stream_);
    cudaStreamDestroy(stream_);
    cudaFreeHost(landing_);
  }

  cudaStream_t stream() const {
    device().select();
    return stream_;
  }
  CudaBackend& device() const { return static_cast<CudaBackend&>(backend()); }

  void synchronize() override { check(cudaStreamSynchronize(stream_), "running a kernel"); }

  std::shared_ptr<void> record_event() noexcept override {
    cudaEvent_t event = nullptr;
    select_device(device().number());
    if (cudaEventCreate(&event) != cudaSuccess) {
      cudaGetLastError();
      return nullptr;
    }
    cudaEventRecord(event, stream_);
    return {event, [](cudaEvent_t done) { cudaEventDestroy(done); }};
  }

  double seconds_between(void* first, void* second) const override {
    float milliseconds = 0;
    if (cudaEventElapsedTime(&milliseconds, static_cast<cudaEvent_t>(first),
                             static_cast<cudaEvent_t>(second)) == cudaSuccess) {
      return milliseconds / 1000.0;
    }
    cudaGetLastError();
    return NAN;
  }

  void* allocate(std::size_t bytes) override {
    backend().throw_if_given_up();
    backend().meter().acquire(bytes);
    void* memory = nullptr;
    const cudaError_t status = cudaMallocFromPoolAsync(&memory, bytes, device().pool(), stream());
    if (status == cudaSuccess) return memory;
    backend().meter().release(bytes);
    check(status, ("allocating " + format_bytes(bytes)).c_str());
    return nullptr;
  }

  void deallocate(void* memory, std::size_t bytes) noexcept override {
    select_device(device().number());
    cudaFreeAsync(memory, stream_);
    backend().meter().release(bytes);
  }

  void reserve(std::size_t bytes) override {
    void* memory = nullptr;
    bytes = std::min(bytes, backend().available_bytes() / 4);
    if (cudaMallocFromPoolAsync(&memory, bytes, device().pool(), stream()) == cudaSuccess) {
      cudaFreeAsync(memory, stream_);
    } else {
      cudaGetLastError();  // it was only a hint
    }
  }

  void fill_bytes(void* memory, unsigned char value, std::size_t bytes) override {
    const Timed timed(*this, Activity::kCopy, bytes, "fill");
    check(cudaMemsetAsync(memory, value, bytes, stream()), "filling memory");
  }

  void copy(void* to, const void* from, std::size_t bytes) override {
    const Timed timed(*this, Activity::kCopy, bytes, "copy within the GPU");
    check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToDevice, stream()), "copying memory");
  }

  void copy_from_host(void* to, const void* host, std::size_t bytes) override {
    const Timed timed(*this, Activity::kCopy, bytes, "copy to the GPU");
    if (bytes >= Staging::kLeastBytes) {
      device().staging().copy(to, host, bytes, cudaMemcpyHostToDevice, stream());
      return;
    }
    // From pageable memory, this returns once the data is staged.
    check(cudaMemcpyAsync(to, host, bytes, cudaMemcpyHostToDevice, stream()), "copying to the GPU");
  }

  void copy_to_host(void* host, const void* from, std::size_t bytes) override {
    // A copy to pageable memory blocks inside the driver, where it can hold up other threads.
    const bool small = bytes <= kLandingBytes;
    backend().throw_if_given_up();
    if (!small) synchronize();
    {
      const Timed timed(*this, Activity::kCopy, bytes, "copy from the GPU");
      if (bytes >= Staging::kLeastBytes) {
        device().staging().copy(host, from, bytes, cudaMemcpyDeviceToHost, stream());
        return;
      }
      check(cudaMemcpyAsync(small ? landing_ : host, from, bytes, cudaMemcpyDeviceToHost, stream()),
            "copying from the GPU");
    }
    synchronize();
    if (small) std::memcpy(host, landing_, bytes);
  }

 private:
  static constexpr std::size_t kLandingBytes = std::size_t{64} << 10;

  cudaStream_t stream_ = nullptr;
  void* landing_ = nullptr;  // pinned host memory for small results
};

std::shared_ptr<Context> CudaBackend::create_context(Priority priority) {
  return std::make_shared<CudaContext>(shared_from_this(), priority);
}

CudaContext& as_cuda(Context& context) {
  if (context.kind() != BackendKind::kCuda) throw std::logic_error("GPU code got a CPU context");
  return static_cast<CudaContext&>(context);
}

}  // namespace

void check(cudaError_t status, const char* action) {
  if (status == cudaSuccess) return;
  cudaGetLastError();  // or the next job on this thread would be blamed for it
  throw ResourceError(std::string("the GPU failed while ") + action + ": " +
                      cudaGetErrorString(status));
}

cudaStream_t stream_of(Context& context) { return as_cuda(context).stream(); }

unsigned multiprocessor_count(Context& context) {
  return as_cuda(context).device().multiprocessors();
}

const char* kernel_symbol(const void* kernel) {
  const char* symbol = "kernel";
  if (cudaFuncGetName(&symbol, kernel) != cudaSuccess) cudaGetLastError();
  return symbol;
}

void describe_gpus(Machine& machine) {
  const auto dotted = [](int version) {
    return std::to_string(version / 1000) + '.' + std::to_string(version % 1000 / 10);
  };
  machine.cuda_runtime = dotted(CUDART_VERSION);
  for (const int architecture : {__CUDA_ARCH_LIST__}) {
    machine.architectures.push_back(architecture / 10);
  }
  int driver = 0;
  if (cudaDriverGetVersion(&driver) == cudaSuccess && driver != 0) {
    machine.cuda_driver = dotted(driver);
  }
  int count = 0;
  if (cudaGetDeviceCount(&count) != cudaSuccess) count = 0;
  for (int device = 0; device < count; ++device) {
    cudaDeviceProp gpu{};
    if (cudaGetDeviceProperties(&gpu, device) != cudaSuccess) continue;
    machine.gpus.push_back({gpu.name, std::to_string(gpu.major) + '.' + std::to_string(gpu.minor),
                            gpu.totalGlobalMem, gpu.multiProcessorCount});
  }
  cudaGetLastError();
}

std::string probe() {
  // Loading a kernel at its first launch waits for every stream, which would stall the picture.
  setenv("CUDA_MODULE_LOADING", "EAGER", /*overwrite=*/0);

  int driver = 0;
  if (cudaDriverGetVersion(&driver) != cudaSuccess || driver == 0) {
    return "no NVIDIA driver is installed";
  }
  if (driver / 1000 < CUDART_VERSION / 1000) {
    return "the NVIDIA driver supports CUDA " + std::to_string(driver / 1000) +
           ", and Weft needs CUDA " + std::to_string(CUDART_VERSION / 1000);
  }
  return why_unfit(first_fit_device());
}

std::shared_ptr<Backend> open(const BackendOptions& options) {
  return std::make_shared<CudaBackend>(options);
}

}  // namespace weft::cuda
