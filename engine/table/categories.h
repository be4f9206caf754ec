#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/table/column.h"

namespace weft {

/// The equal values of any column as categories, the commonest first. Categories stay as they are.
Column as_categories(const Column& column);

/// A number for each of the groups `now`. The pairs of an earlier group and a new one that share
/// the most rows get the earlier number, and the other groups get the lowest that are left. kNoRow
/// is in no group.
std::vector<std::uint32_t> match_groups(std::span<const std::uint32_t> before,
                                        std::span<const std::uint32_t> now,
                                        std::uint32_t group_count);

/// Each row's category, or kNoRow.
std::vector<std::uint32_t> codes_of(const Column& categories);

}  // namespace weft
