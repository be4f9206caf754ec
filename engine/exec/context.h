#pragma once

#include <cstddef>
#include <memory>
#include <utility>

#include "engine/exec/backend.h"
#include "engine/jobs/progress.h"

namespace weft {

/// One ordered queue of work on a back end: a CUDA stream or a thread pool.
///
/// One thread uses it at a time. Call synchronize() before handing a buffer that it wrote to
/// another context, and before letting go of another context's buffer that it reads.
class Context : public std::enable_shared_from_this<Context> {
 public:
  explicit Context(std::shared_ptr<Backend> backend) : backend_(std::move(backend)) {}
  virtual ~Context() = default;

  Backend& backend() const { return *backend_; }
  BackendKind kind() const { return backend_->kind(); }

  /// Work on this context reports here, and throws Cancelled once it is cancelled.
  Progress& progress() const { return *progress_; }
  void report_to(std::shared_ptr<Progress> progress) { progress_ = std::move(progress); }
  void report_with(const Context& other) { progress_ = other.progress_; }

  /// Waits for all queued work. Throws ResourceError if the device failed.
  virtual void synchronize() = 0;

  /// Marks this point of the queue, for a Recorder. Null if work is done as soon as it is queued.
  virtual std::shared_ptr<void> record_event() noexcept { return nullptr; }
  /// Between two events that have happened. NaN if they are on different devices.
  virtual double seconds_between(void* /*first*/, void* /*second*/) const { return 0; }

  // Raw memory, for Buffer. Any thread may deallocate.
  virtual void* allocate(std::size_t bytes) = 0;
  virtual void deallocate(void* memory, std::size_t bytes) noexcept = 0;
  /// A hint that about `bytes` will soon be allocated, so that a pool can grow in one step.
  virtual void reserve(std::size_t bytes) = 0;
  virtual void fill_bytes(void* memory, unsigned char value, std::size_t bytes) = 0;
  virtual void copy(void* to, const void* from, std::size_t bytes) = 0;
  /// The host memory may be reused as soon as either of these returns.
  virtual void copy_from_host(void* to, const void* host, std::size_t bytes) = 0;
  virtual void copy_to_host(void* host, const void* from, std::size_t bytes) = 0;

 private:
  std::shared_ptr<Backend> backend_;
  std::shared_ptr<Progress> progress_ = std::make_shared<Progress>();
};

}  // namespace weft
