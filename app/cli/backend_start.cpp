#include "app/cli/backend_start.h"

#include <atomic>
#include <condition_variable>
#include <mutex>

namespace weft::cli {
namespace {

std::atomic<bool> abandoned = false;

}  // namespace

struct BackendStart::Shared {
  enum class Stage : std::uint8_t { kDelayed, kOpening, kOver };

  void run(const std::function<std::shared_ptr<Backend>()>& open, std::chrono::milliseconds delay) {
    std::unique_lock lock(mutex);
    changed.wait_for(lock, delay, [this] { return stage != Stage::kDelayed; });
    if (stage == Stage::kOver) return;
    stage = Stage::kOpening;
    lock.unlock();
    std::shared_ptr<Backend> opened;
    std::exception_ptr thrown;
    try {
      opened = open();
    } catch (...) {
      thrown = std::current_exception();
    }
    lock.lock();
    backend = opened;
    failure = thrown;
    stage = Stage::kOver;
    if (backend && listener) listener(*backend);
    changed.notify_all();
  }

  std::mutex mutex;
  std::condition_variable changed;
  Stage stage = Stage::kDelayed;
  std::shared_ptr<Backend> backend;
  std::exception_ptr failure;
  std::function<void(const Backend&)> listener;
};

BackendStart::BackendStart(std::function<std::shared_ptr<Backend>()> open,
                           std::chrono::milliseconds delay)
    : shared_(std::make_shared<Shared>()), thread_(&Shared::run, shared_, std::move(open), delay) {}

BackendStart::~BackendStart() {
  std::unique_lock lock(shared_->mutex);
  const bool is_opening = shared_->stage == Shared::Stage::kOpening;
  shared_->stage = Shared::Stage::kOver;
  shared_->changed.notify_all();
  lock.unlock();
  if (is_opening) abandoned = true;
  is_opening ? thread_.detach() : thread_.join();
}

bool BackendStart::was_abandoned() { return abandoned; }

std::shared_ptr<Backend> BackendStart::wait() {
  std::shared_ptr<Backend> backend;
  while (!backend) backend = wait_for(std::chrono::hours(1));
  return backend;
}

std::shared_ptr<Backend> BackendStart::wait_for(std::chrono::milliseconds time) {
  std::unique_lock lock(shared_->mutex);
  if (shared_->stage == Shared::Stage::kDelayed) shared_->stage = Shared::Stage::kOpening;
  shared_->changed.notify_all();
  shared_->changed.wait_for(lock, time, [this] { return shared_->stage == Shared::Stage::kOver; });
  if (shared_->failure) std::rethrow_exception(shared_->failure);
  return shared_->backend;
}

void BackendStart::when_open(std::function<void(const Backend&)> listen) {
  const std::scoped_lock lock(shared_->mutex);
  if (shared_->backend) listen(*shared_->backend);
  shared_->listener = std::move(listen);
}

}  // namespace weft::cli
