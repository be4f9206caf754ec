#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace weft {

/// What a bug report needs to say of this machine and this build.
struct Machine {
  struct Gpu {
    std::string name;
    std::string capability;
    std::size_t bytes;
    int multiprocessors;
  };

  std::string system;
  std::string compiler;
  std::string processor;
  std::string threads;
  std::size_t free_bytes = 0;
  std::string cuda_runtime;  ///< Empty in a build without CUDA.
  std::vector<int> architectures;
  std::string cuda_driver;  ///< The newest CUDA that it runs. Empty if there is none.
  std::vector<Gpu> gpus;
  std::string why_no_cuda;
};

Machine describe_machine();

}  // namespace weft
