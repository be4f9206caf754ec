#include "engine/exec/cpu/thread_pool.h"

#include <algorithm>
#include <utility>

#include "engine/core/error.h"
#include "engine/core/stopwatch.h"

namespace weft::cpu {
namespace {

constexpr std::uint32_t kOpenToHelpers = 1U << 31;

/// The pool that started a loop last. Those of any other would only take its cores by spinning.
std::atomic<const ThreadPool*> latest_pool;

void relax_core() {
#ifdef __x86_64__
  __builtin_ia32_pause();
#endif
}

/// Loops often follow each other within microseconds, far sooner than a sleeping thread wakes.
void wait_for_change(const ThreadPool* pool, std::atomic<std::uint32_t>& value, std::uint32_t old) {
  constexpr double kSpinSeconds = 2e-3;
  constexpr unsigned kLooksPerYield = 256;
  const Stopwatch spinning;
  while (latest_pool == pool && spinning.seconds() < kSpinSeconds) {
    for (unsigned look = 0; look < kLooksPerYield; ++look) {
      if (value != old) return;
      relax_core();
    }
    std::this_thread::yield();
  }
  value.wait(old);
  value.notify_all();
}

}  // namespace

ThreadPool::ThreadPool(unsigned threads) : hands_(std::max(threads, 1U)) {
  try {
    for (unsigned thread = 1; thread < threads; ++thread) {
      helpers_.emplace_back([this, thread] { help(thread); });
    }
  } catch (const std::exception& error) {
    stop();  // or joining the helpers that did start would never end
    throw ResourceError("the system would not start " + std::to_string(threads) + " threads (" +
                        error.what() + "); ask for fewer with --threads");
  }
}

ThreadPool::~ThreadPool() { stop(); }

void ThreadPool::stop() {
  stopping_ = true;
  ++loops_started_;
  loops_started_.notify_all();
}

void ThreadPool::run(std::size_t count, std::size_t chunk, const Body& body) {
  if (count <= chunk || helpers_.empty()) {
    for (std::size_t begin = 0; begin < count; begin += chunk) {
      body(begin, std::min(begin + chunk, count), 0);
    }
    return;
  }

  if (latest_pool != this) latest_pool = this;
  body_ = &body;
  count_ = count;
  chunk_ = chunk;
  for (std::size_t thread = 0; thread < hands_.size(); ++thread) {
    hands_[thread].next_begin.store(thread * chunk, std::memory_order_relaxed);
  }
  members_ |= kOpenToHelpers;
  ++loops_started_;
  // Waking a thread can take as long as a short loop, so the first to wake does it for the rest.
  loops_started_.notify_one();

  take_chunks(0);

  // Only helpers that joined are waited for, so one that is still asleep costs nothing.
  for (std::uint32_t busy = members_ &= ~kOpenToHelpers; busy != 0; busy = members_) {
    wait_for_change(this, members_, busy);
  }
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void ThreadPool::help(unsigned thread) {
  for (std::uint32_t loops_seen = 0;;) {
    wait_for_change(this, loops_started_, loops_seen);
    loops_seen = loops_started_;
    if (stopping_) return;
    if ((members_++ & kOpenToHelpers) != 0) take_chunks(thread);
    if (--members_ == 0) members_.notify_one();
  }
}

void ThreadPool::take_chunks(unsigned thread) {
  try {
    const std::size_t stride = hands_.size() * chunk_;
    for (std::size_t turn = 0; turn < hands_.size(); ++turn) {
      std::atomic<std::size_t>& next = hands_[(thread + turn) % hands_.size()].next_begin;
      // Looking first leaves an empty hand's cache line shared.
      for (std::size_t begin = 0; next < count_ && (begin = next.fetch_add(stride)) < count_;) {
        (*body_)(begin, std::min(begin + chunk_, count_), thread);
      }
    }
  } catch (...) {
    const std::scoped_lock lock(failure_mutex_);
    if (!failure_) failure_ = std::current_exception();
    for (Hand& hand : hands_) hand.next_begin = count_;
  }
}

}  // namespace weft::cpu
