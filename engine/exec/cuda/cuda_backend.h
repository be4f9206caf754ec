#pragma once

#include <memory>
#include <string>

#include "engine/exec/backend.h"
#include "engine/exec/machine.h"

namespace weft::cuda {

/// Why no GPU can run this build's kernels, or an empty string if one can.
std::string probe();

void describe_gpus(Machine& machine);

std::shared_ptr<Backend> open(const BackendOptions& options);

}  // namespace weft::cuda
