#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "engine/core/types.h"
#include "engine/exec/buffer.h"
#include "engine/exec/dispatch.h"

namespace weft {

/// What a column's values mean, which decides how they are coloured.
enum class ColumnKind {
  kCategory,    ///< Group numbers from 0, the largest group first.
  kQuantity,    ///< Amounts, none negative.
  kCoordinate,  ///< Positions.
};

struct RankedVertex {
  Vertex vertex;
  double value;
};

/// One computed value a vertex, or NaN for none. The values stay in the back end's memory, on their
/// way to the screen; the few figures that a legend needs are on the host.
struct Column {
  std::string name;
  ColumnKind kind = ColumnKind::kQuantity;
  std::shared_ptr<const Buffer<double>> values;

  // For quantities, of the values that are there:
  double minimum = 0;
  double maximum = 0;
  Vertex nonzero = 0;             ///< How many vertices have a value above 0.
  std::vector<RankedVertex> top;  ///< The ten highest, ties in the file's order.

  // For categories:
  std::vector<Vertex> category_sizes;

  /// The window keeps a GPU's values on the host too, in case the GPU fails.
  std::shared_ptr<const std::vector<double>> spare{};
};

WEFT_ON_EACH_BACKEND(quantity_column,
                     Column(Context& context, const std::string& name, Buffer<double> values));

WEFT_ON_EACH_BACKEND(count_column, Column(Context& context, const std::string& name,
                                          const Buffer<std::uint64_t>& counts));
WEFT_ON_EACH_BACKEND(small_count_column, Column(Context& context, const std::string& name,
                                                const Buffer<std::uint32_t>& counts));

/// Renumbers `groups`, which are below `group_count`, by falling size.
WEFT_ON_EACH_BACKEND(category_column, Column(Context& context, const std::string& name,
                                             const Buffer<Vertex>& groups, Vertex group_count));

/// The columns `x` and `y`.
WEFT_ON_EACH_BACKEND(position_columns,
                     std::vector<Column>(Context& context, const Buffer<Point>& positions));

}  // namespace weft
