#pragma once

// How a GPU takes a Frontier's steps. A launch and a read-back cost several times what a narrow
// step does, so one kernel takes step after step, with a barrier between them, for about a
// millisecond. A wide step is a launch of its own, whose blocks are short.

#include <cooperative_groups.h>

#include "engine/traversal/cuda/warp_step.cuh"

namespace weft::cuda {

inline constexpr unsigned kRunThreads = 1024;
inline constexpr unsigned kRunWarps = kRunThreads / kWarpSize;
/// A step adds to one, while the last step's is read and the next one's is cleared.
inline constexpr unsigned kAdditionsInTurn = 3;

/// How many items a warp takes at a time: enough to fill its lanes, and more if warps are scarce.
__device__ inline unsigned portion_length(const Step& step, unsigned warps) {
  if (step.admits()) return kWarpSize;
  const unsigned pieces = step.active.pieces;
  const auto filling = static_cast<unsigned>(
      __fdividef(kWarpSize * static_cast<float>(pieces), static_cast<float>(step.active.arcs + 1)) +
      0.5F);
  return min(max(filling, divide_up(pieces, warps)), kWarpSize);
}

template <class Program>
__global__ void __launch_bounds__(kRunThreads)
    take_narrow_steps_kernel(Stepper<Program> stepper, Run given, Offset most_size,
                             Offset last_work, Additions* global_additions, Run* outcome) {
  __shared__ Outbox::Room rooms[kRunWarps];
  // Shared variables cannot have initialisers.
  __shared__ std::uint64_t run_words[sizeof(Run) / sizeof(std::uint64_t)];
  __shared__ std::uint64_t own_words[kAdditionsInTurn * sizeof(Additions) / sizeof(std::uint64_t)];
  Run& run = *reinterpret_cast<Run*>(run_words);
  const bool alone = gridDim.x == 1;
  Additions* const additions = alone ? reinterpret_cast<Additions*>(own_words) : global_additions;
  const auto wait_for_all = [alone] {
    alone ? __syncthreads() : cooperative_groups::this_grid().sync();
  };

  // Each block keeps its own copy of the run, and all come to the same decisions.
  __shared__ unsigned length;  // 0 ends the run
  const unsigned warps = gridDim.x * kRunWarps;
  const auto plan = [&](const Run& updated) {
    run = updated;
    const bool goes_on = updated.can_take(most_size) && updated.next.work < last_work;
    length = goes_on ? portion_length(updated.next, warps) : 0;
  };
  if (blockIdx.x != 0) given.active_sizes = nullptr;
  if (threadIdx.x == 0) plan(given);
  if (global_thread() == 0) additions[0] = {};
  wait_for_all();

  const unsigned warp = threadIdx.x / kWarpSize * gridDim.x + blockIdx.x;
  for (unsigned taken = 0; length != 0; ++taken) {
    Additions* const added = additions + taken % kAdditionsInTurn;
    if (global_thread() == kRunThreads - 1) additions[(taken + 1) % kAdditionsInTurn] = {};
    step_by_warp(stepper, run.next, {warp * length, length, warps * length}, added,
                 rooms[threadIdx.x / kWarpSize]);
    wait_for_all();
    if (threadIdx.x == 0) {
      Run updated = run;  // in registers
      updated.advance(Additions(*added), stepper.program);
      plan(updated);
    }
    __syncthreads();
  }
  if (global_thread() == 0) *outcome = run;
}

template <class Program>
__global__ void __launch_bounds__(kBlockSize)
    take_wide_step_kernel(Stepper<Program> stepper, Step step, unsigned length, Additions* added) {
  __shared__ Outbox::Room rooms[kBlockSize / kWarpSize];
  const Offset warps = Offset{gridDim.x} * (kBlockSize / kWarpSize);
  step_by_warp(stepper, step, {global_thread() / kWarpSize * length, length, warps * length}, added,
               rooms[threadIdx.x / kWarpSize]);
}

class StepTaker {
 public:
  explicit StepTaker(Context& context)
      : context_(context), additions_(context, kAdditionsInTurn), outcome_(context, 1) {}

  bool is_narrow(const Step& step) const {
    return step.size() <= most_size(multiprocessor_count(context_));
  }

  /// The first step must be narrow.
  template <class Program>
  Run take_narrow_steps(Stepper<Program> stepper, Run run) {
    // Looking back too keeps steps of mixed sizes from ending each run early.
    const bool alone = std::max(run.next.size(), largest_lately_) <= most_size(1);
    const unsigned blocks = alone ? 1 : multiprocessor_count(context_);
    Offset most = most_size(blocks);
    Offset last_work = run.next.work + Offset{kMostItemsPerRun} * blocks * kRunThreads;
    Additions* additions = additions_.data();
    Run* outcome = outcome_.data();
    void* arguments[] = {&stepper, &run, &most, &last_work, &additions, &outcome};

    context_.progress().throw_if_cancelled();
    {
      const Timed timed(context_, Activity::kKernel, blocks * kRunThreads, "take narrow steps");
      check(cudaLaunchCooperativeKernel(take_narrow_steps_kernel<Program>, blocks, kRunThreads,
                                        arguments, 0, stream_of(context_)),
            "starting a kernel");
    }
    run = read_last(context_, outcome_);
    largest_lately_ = run.largest;
    return run;
  }

  template <class Program>
  Additions take_wide_step(const Stepper<Program>& stepper, const Step& step) {
    const Additions none;
    context_.copy_from_host(additions_.data(), &none, sizeof none);
    const Offset warps = divide_up(step.size(), kWideSizePerWarp);
    const auto length =
        static_cast<unsigned>(std::min<Offset>(divide_up<Offset>(step.items(), warps), kWarpSize));
    launch(context_, take_wide_step_kernel<Program>,
           {divide_up<Offset>(warps, kBlockSize / kWarpSize), kBlockSize}, stepper, step, length,
           additions_.data());
    return read_value(context_, additions_.data());
  }

 private:
  // A thread takes about a microsecond for an item, nearly all of it waiting for memory.
  /// A barrier across blocks costs about as much as two items.
  static constexpr unsigned kMostItemsAlone = 2;
  /// A launch with its read-back costs about this many.
  static constexpr unsigned kMostItemsPerStep = 16;
  static constexpr unsigned kMostItemsPerRun = 256;
  static constexpr Offset kWideSizePerWarp = 8 * kWarpSize;

  static Offset most_size(unsigned blocks) {
    return Offset{blocks == 1 ? kMostItemsAlone : kMostItemsPerStep} * blocks * kRunThreads;
  }

  Context& context_;
  Buffer<Additions> additions_;
  Buffer<Run> outcome_;
  Offset largest_lately_ = 0;
};

}  // namespace weft::cuda
