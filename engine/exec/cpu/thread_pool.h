#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace weft::cpu {

/// Runs one parallel loop at a time. The chunks are dealt out like cards, so that in one loop after
/// another a thread meets the data that its cache holds. Then it takes what the others have left.
class ThreadPool {
 public:
  /// Called with a range of the loop and the number of the thread that runs it.
  using Body = std::function<void(std::size_t begin, std::size_t end, unsigned thread)>;

  /// `threads` includes the caller of run(), which works too.
  explicit ThreadPool(unsigned threads);
  ~ThreadPool();

  unsigned size() const { return static_cast<unsigned>(helpers_.size()) + 1; }

  /// Covers [0, count) in chunks that start at multiples of `chunk`. The first exception stops
  /// the loop and is thrown again here. A body must not call run().
  void run(std::size_t count, std::size_t chunk, const Body& body);

 private:
  struct alignas(64) Hand {
    std::atomic<std::size_t> next_begin = 0;
  };

  void stop();
  void help(unsigned thread);
  void take_chunks(unsigned thread);

  const Body* body_ = nullptr;
  std::size_t count_ = 0;
  std::size_t chunk_ = 1;
  std::mutex failure_mutex_;
  std::exception_ptr failure_;
  std::atomic<bool> stopping_ = false;
  // Starting and ending a loop takes no lock: with many cores, queueing for one would take longer
  // than most loops do.
  alignas(64) std::atomic<std::uint32_t> loops_started_ = 0;
  /// How many helpers are in the loop, and a flag for whether more may join.
  alignas(64) std::atomic<std::uint32_t> members_ = 0;
  alignas(64) std::vector<Hand> hands_;
  std::vector<std::jthread> helpers_;
};

}  // namespace weft::cpu
