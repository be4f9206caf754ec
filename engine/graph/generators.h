#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/graph/builder.h"

namespace weft {

struct GeneratorHelp {
  struct Number {
    std::string_view label;
    unsigned example;  ///< Small enough to teach with.
    unsigned least = 1;
  };

  std::string_view form;  ///< "grid:WxH"
  std::string_view meaning;
  std::string_view title;
  std::vector<Number> numbers;
};

std::vector<GeneratorHelp> describe_generators();

/// Whether `text` starts with a generator's name and a colon, as `rmat:20` does.
bool is_generator_spec(std::string_view text);

/// Throws UsageError for a malformed spec and ResourceError for one that is too large.
EdgeList generate_edges(Context& host, const std::string& spec, std::uint64_t seed);

}  // namespace weft
