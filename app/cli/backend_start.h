#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <thread>

#include "engine/exec/backend.h"

namespace weft::cli {

/// Opens a back end on another thread, since a GPU takes a third of a second to start.
class BackendStart {
 public:
  /// Calls `open` after `delay`, or as soon as someone waits. If this ends first, it never does.
  BackendStart(std::function<std::shared_ptr<Backend>()> open, std::chrono::milliseconds delay);
  BackendStart(const BackendStart&) = delete;
  BackendStart& operator=(const BackendStart&) = delete;
  /// Does not wait for a call that is under way.
  ~BackendStart();

  /// Whether such a call was left behind. The process must then end without its clean-up.
  static bool was_abandoned();

  /// These two throw what `open` threw. The second gives null if it has not returned in time.
  std::shared_ptr<Backend> wait();
  std::shared_ptr<Backend> wait_for(std::chrono::milliseconds time);

  /// Calls `listen` once the back end is open, at once if it is. It replaces the listener before.
  void when_open(std::function<void(const Backend&)> listen);

 private:
  struct Shared;

  std::shared_ptr<Shared> shared_;
  std::thread thread_;
};

}  // namespace weft::cli
