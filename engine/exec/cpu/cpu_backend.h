#pragma once

#include <memory>

#include "engine/exec/backend.h"
#include "engine/exec/cpu/thread_pool.h"

namespace weft::cpu {

inline constexpr std::size_t kHugePage = std::size_t{2} << 20;

std::shared_ptr<Backend> open(const BackendOptions& options);

/// A context that holds at most `most_bytes` in memory, and the rest in temporary files.
std::shared_ptr<Context> create_spilling_context(Backend& backend, std::size_t most_bytes);

/// The pool of a CPU context. Each has its own, so a long job never holds up the picture.
ThreadPool& pool_of(Context& context);

}  // namespace weft::cpu
