#include "engine/exec/cpu/cpu_backend.h"

#include <sched.h>
#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <set>
#include <stdexcept>

#include "engine/core/text.h"
#include "engine/core/types.h"
#include "engine/exec/context.h"
#include "engine/exec/cpu/free_memory.h"
#include "engine/exec/cpu/temporary_file.h"

namespace weft::cpu {
namespace {

constexpr std::size_t kCacheLine = 64;

unsigned usable_cores() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
  return std::max(1U, std::thread::hardware_concurrency());
}

/// A thread reserves addresses for its stack and its heap, 72 MiB with glibc, in each pool. Under a
/// limit on them, most must be left for the graph.
unsigned default_threads() {
  constexpr std::size_t kAddressesPerThread = std::size_t{512} << 20;
  static const unsigned threads =
      std::clamp<std::size_t>(free_address_space() / kAddressesPerThread, 1, usable_cores());
  return threads;
}

class CpuContext : public Context {
 public:
  CpuContext(std::shared_ptr<Backend> owner, unsigned threads)
      : Context(std::move(owner)), pool_(threads) {}

  ThreadPool& pool() { return pool_; }

  void synchronize() override {}
  void reserve(std::size_t /*bytes*/) override {}

  void* allocate(std::size_t bytes) override {
    backend().throw_if_given_up();
    backend().meter().acquire(bytes);
    // Graph algorithms jump all over their arrays; huge pages spare the address translation.
    const bool huge = bytes >= 2 * kHugePage;
    const std::size_t alignment = huge ? kHugePage : kCacheLine;
    void* const memory = std::aligned_alloc(alignment, divide_up(bytes, alignment) * alignment);
    if (memory == nullptr) {
      backend().meter().release(bytes);
      throw ResourceError("out of memory: " + format_bytes(bytes) + " more could not be had");
    }
    if (huge) madvise(memory, bytes, MADV_HUGEPAGE);
    return memory;
  }

  void deallocate(void* memory, std::size_t bytes) noexcept override {
    std::free(memory);
    backend().meter().release(bytes);
  }

  void fill_bytes(void* memory, unsigned char value, std::size_t bytes) override {
    // Most of the time goes into page faults, which threads can take side by side.
    pool_.run(bytes, bytes < 2 * kHugePage ? kHugePage / 16 : kHugePage,
              [=, this](std::size_t begin, std::size_t end, unsigned) {
                // Only a long fill is worth cutting short.
                if (begin >= 2 * kHugePage) progress().throw_if_cancelled();
                std::memset(static_cast<char*>(memory) + begin, value, end - begin);
              });
  }

  void copy(void* to, const void* from, std::size_t bytes) override {
    pool_.run(bytes, kHugePage, [=](std::size_t begin, std::size_t end, unsigned) {
      std::memcpy(static_cast<char*>(to) + begin, static_cast<const char*>(from) + begin,
                  end - begin);
    });
  }

  void copy_from_host(void* to, const void* host, std::size_t bytes) override {
    copy(to, host, bytes);
  }

  void copy_to_host(void* host, const void* from, std::size_t bytes) override {
    backend().throw_if_given_up();
    copy(host, from, bytes);
  }

 private:
  ThreadPool pool_;
};

class SpillingContext final : public CpuContext {
 public:
  SpillingContext(std::shared_ptr<Backend> owner, unsigned threads, std::size_t most_bytes)
      : CpuContext(std::move(owner), threads), bytes_left_(most_bytes) {}

  void* allocate(std::size_t bytes) override {
    const std::scoped_lock lock(mutex_);
    // Half is held back, so that the many small buffers of a loop do not each become a file.
    if (bytes > bytes_left_ / 2) return *spilled_.insert(map_temporary_file(bytes)).first;
    void* const memory = CpuContext::allocate(bytes);
    bytes_left_ -= bytes;
    return memory;
  }

  void deallocate(void* memory, std::size_t bytes) noexcept override {
    const std::scoped_lock lock(mutex_);
    if (spilled_.erase(memory) != 0) {
      munmap(memory, bytes);
    } else {
      CpuContext::deallocate(memory, bytes);
      bytes_left_ += bytes;
    }
  }

 private:
  std::mutex mutex_;
  std::size_t bytes_left_;
  std::set<void*> spilled_;
};

class CpuBackend final : public Backend {
 public:
  explicit CpuBackend(const BackendOptions& options)
      : Backend(BackendKind::kCpu, options),
        threads_(options.threads != 0 ? options.threads : default_threads()) {}

  unsigned threads() const { return threads_; }

  std::string description() const override {
    return std::to_string(threads_) + (threads_ == 1 ? " thread" : " threads");
  }

  std::shared_ptr<Context> create_context(Priority /*priority*/) override {
    return std::make_shared<CpuContext>(shared_from_this(), threads_);
  }

 protected:
  std::size_t free_hardware_bytes() const override { return free_memory(); }

 private:
  unsigned threads_;
};

}  // namespace

std::shared_ptr<Backend> open(const BackendOptions& options) {
  return std::make_shared<CpuBackend>(options);
}

std::shared_ptr<Context> create_spilling_context(Backend& backend, std::size_t most_bytes) {
  return std::make_shared<SpillingContext>(
      backend.shared_from_this(), dynamic_cast<CpuBackend&>(backend).threads(), most_bytes);
}

ThreadPool& pool_of(Context& context) {
  if (context.kind() != BackendKind::kCpu) throw std::logic_error("CPU code got a GPU context");
  return static_cast<CpuContext&>(context).pool();
}

}  // namespace weft::cpu
