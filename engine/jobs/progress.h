#pragma once

#include <atomic>
#include <mutex>
#include <string>

#include "engine/core/error.h"
#include "engine/jobs/observer.h"

namespace weft {

/// What a running job and its watcher share. Any thread may call any member.
class Progress {
 public:
  /// Starts a named part of the job, which takes it from `from` to `to` on the scale 0 to 1.
  void begin_phase(std::string name, double from, double to);

  /// Reports how much of the current phase is done, from 0 to 1. Throws if cancelled.
  void advance(double share_of_phase);

  /// How much of the whole job is done. It never falls.
  double fraction() const { return fraction_.load(std::memory_order_relaxed); }
  std::string phase() const;

  /// Safe in a signal handler.
  void cancel() { cancelled_.store(true, std::memory_order_relaxed); }
  bool cancelled() const { return cancelled_.load(std::memory_order_relaxed); }
  void throw_if_cancelled() const {
    if (cancelled()) throw Cancelled();
  }

  /// Null unless the job has an observer of that kind.
  template <class Kind>
  Kind* observer() const {
    return dynamic_cast<Kind*>(observer_);
  }

 private:
  friend class Observation;

  Observer* observer_ = nullptr;
  mutable std::mutex mutex_;
  std::string phase_;
  double phase_from_ = 0;
  double phase_to_ = 1;
  std::atomic<double> fraction_ = 0;
  std::atomic<bool> cancelled_ = false;
};

/// Gives a job an observer for a while. It is made and ends on the job's own thread.
class Observation {
 public:
  Observation(Progress& progress, Observer& observer) : progress_(progress) {
    progress_.observer_ = &observer;
  }
  Observation(const Observation&) = delete;
  Observation& operator=(const Observation&) = delete;
  ~Observation() { progress_.observer_ = nullptr; }

 private:
  Progress& progress_;
};

}  // namespace weft
