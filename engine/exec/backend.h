#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <atomic>
#include "engine/exec/memory_meter.h"

namespace weft {

class Context;

enum class BackendKind { kCpu, kCuda };
enum class BackendChoice { kAuto, kCpu, kCuda };

/// On a GPU, interactive work overtakes queued normal work.
enum class Priority { kNormal, kInteractive };

struct BackendOptions {
  BackendChoice choice = BackendChoice::kAuto;
  unsigned threads = 0;          ///< 0: all cores.
  std::size_t memory_limit = 0;  ///< In bytes. 0: none.
  /// The GPUs that share the work, each with an equal part of the limit. One may be named twice. On
  /// the CPU, there are as many partitions. Empty: the first GPU.
  std::vector<unsigned> devices{};
};

/// A place to compute, with its memory: the processor's cores or one GPU.
class Backend : public std::enable_shared_from_this<Backend> {
 public:
  Backend(BackendKind kind, const BackendOptions& options)
      : kind_(kind), host_threads_(options.threads), meter_(options.memory_limit) {}
  virtual ~Backend() = default;

  BackendKind kind() const { return kind_; }
  /// "cpu" or "cuda".
  std::string name() const { return kind_ == BackendKind::kCuda ? "cuda" : "cpu"; }
  /// "NVIDIA H100 80GB HBM3" or "8 threads".
  virtual std::string description() const = 0;

  /// How many threads the user allows on the processor. 0: all cores.
  unsigned host_threads() const { return host_threads_; }

  /// Each thread that computes needs a context of its own.
  virtual std::shared_ptr<Context> create_context(Priority priority) = 0;

  /// A back end for each device after the first. A Crew puts them to work.
  const std::vector<std::shared_ptr<Backend>>& partners() const { return partners_; }
  void add_partner(std::shared_ptr<Backend> partner) { partners_.push_back(std::move(partner)); }
  /// The sum of its own peak and its partners'.
  std::size_t peak_bytes() const;

  MemoryMeter& meter() { return meter_; }
  /// What a job can still allocate, by the hardware and by the user's limit.
  std::size_t available_bytes() const;

  /// Whether a fault has left the device unable to do any more, or to give its memory back.
  virtual bool is_lost() const { return lost_; }
  /// For injecting one: from then on, allocating and reading its memory fail, as they do after such
  /// a fault.
  void give_up() { lost_ = true; }
  void throw_if_given_up() const;

 protected:
  virtual std::size_t free_hardware_bytes() const = 0;

 private:
  BackendKind kind_;
  unsigned host_threads_;
  MemoryMeter meter_;
  std::atomic<bool> lost_ = false;
  std::vector<std::shared_ptr<Backend>> partners_;
};

/// Why CUDA cannot be used here, or an empty string if it can.
std::string why_no_cuda();

/// kAuto takes the GPU when one works. kCuda without one throws ResourceError.
std::shared_ptr<Backend> open_backend(const BackendOptions& options = {});

/// A CPU context with no memory limit, for reading and building graphs.
std::shared_ptr<Context> create_host_context(unsigned threads = 0);

/// A CPU context for the steps of `context`'s job that run on the processor, and for what does not
/// fit in its memory. Beside a GPU it has no limit. Beside a CPU it shares the limit, takes at most
/// `most_bytes` of it, and keeps any further buffers in temporary files.
std::shared_ptr<Context> create_side_context(Context& context, std::size_t most_bytes);

}  // namespace weft
