#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace weft {

/// What a column of a table of edges is for. Times and row keys are kept as attributes.
enum class ColumnRole : std::uint8_t {
  kSource,
  kTarget,
  kWeight,
  kTime,
  kKey,
  kDirection,  ///< Says Directed or Undirected.
  kAttribute,
  kSkipped,
};

/// The words of `--roles`, in the order of the enumeration.
inline constexpr std::array<std::string_view, 8> kRoleWords{
    "source", "target", "weight", "time", "key", "direction", "attribute", "skip"};

}  // namespace weft
