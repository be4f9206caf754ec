#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace weft {

enum class Activity {
  kPhase,
  kKernel,  ///< On the CPU, a parallel loop.
  kCopy,
  kMany,  ///< Kernels and copies, with the waits between them, once they are too many to list.
};

/// What a back end did for one job. Times are in seconds from its start.
struct Timeline {
  struct Span {
    Activity activity;
    std::string name;
    double begin;
    double end;
    std::uint64_t size;  ///< A kernel's threads or items, a copy's bytes, or how many there were.
    std::size_t bytes_held;  ///< By all of the back end's buffers, when it was queued.
    bool on_gpu;
  };

  /// A size that changes as the job goes on, such as its frontier's.
  struct Gauge {
    struct Reading {
      double begin;
      double end;
      std::uint64_t value;
    };

    std::string name;
    std::vector<Reading> readings;
  };

  std::string device;
  double seconds = 0;
  std::vector<Span> spans;
  std::vector<Gauge> gauges;
};

}  // namespace weft
