#include "engine/table/computed.h"

#include <cmath>
#include <cstring>
#include <limits>
#include <utility>

#include "engine/exec/portable.h"

namespace weft::WEFT_BACKEND {
namespace {

struct Spread {
  double minimum;
  double maximum;
  std::uint64_t nonzero;
  std::uint64_t present;
};

Spread measure(Context& context, const Buffer<double>& buffer) {
  const std::span<const double> values = buffer;
  const Spread none{std::numeric_limits<double>::max(), 0, 0, 0};
  return reduce(
      context, buffer.size(), none,
      [=] WEFT_DEVICE(std::size_t vertex) {
        const double value = values[vertex];
        return std::isnan(value) ? none : Spread{value, value, value > 0 ? 1U : 0U, 1};
      },
      [] WEFT_DEVICE(Spread a, Spread b) {
        return Spread{std::min(a.minimum, b.minimum), std::max(a.maximum, b.maximum),
                      a.nonzero + b.nonzero, a.present + b.present};
      });
}

/// The first `count` of some ascending rows, by falling value.
std::vector<RankedRow> highest_among(Context& context, std::span<const double> values,
                                     Buffer<RowNumber> rows, std::size_t count) {
  const std::span<const RowNumber> row_at = rows;
  // Doubles that are not negative order as their bits do. Gaps go last.
  auto keys = tabulate<std::uint64_t>(context, rows.size(), [=] WEFT_DEVICE(std::size_t place) {
    const double value = values[row_at[place]];
    std::uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return ~(std::isnan(value) ? 0 : bits + 1);
  });
  sort_pairs(context, keys, rows, 64);
  const std::span<const RowNumber> ranked = rows;
  return download(context, tabulate<RankedRow>(context, count, [=] WEFT_DEVICE(std::size_t rank) {
                    return RankedRow{ranked[rank], values[ranked[rank]]};
                  }));
}

/// Only the rows that beat the last of a sample's highest need sorting.
std::vector<RankedRow> highest(Context& context, const Buffer<double>& buffer, std::size_t count) {
  constexpr RowNumber kSampled = 2048;
  const std::span<const double> values = buffer;
  const auto size = static_cast<RowNumber>(values.size());
  const RowNumber stride = size / kSampled;
  if (stride < 32) return highest_among(context, values, sequence<RowNumber>(context, size), count);
  auto sample = tabulate<RowNumber>(context, kSampled, [=] WEFT_DEVICE(std::size_t place) {
    return static_cast<RowNumber>(place * stride);
  });
  const RankedRow bar = highest_among(context, values, std::move(sample), count).back();
  const auto clears = [=] WEFT_DEVICE(std::size_t row) -> RowNumber {
    const double value = values[row];
    return std::isnan(bar.value) ? !std::isnan(value)
                                 : value > bar.value || (value == bar.value && row <= bar.row);
  };
  return highest_among(context, values,
                       tabulate_where<RowNumber>(
                           context, size, clears,
                           [] WEFT_DEVICE(std::size_t row) { return static_cast<RowNumber>(row); }),
                       count);
}

template <class T>
Buffer<double> as_doubles(Context& context, const Buffer<T>& counts) {
  const std::span<const T> whole = counts;
  return tabulate<double>(context, counts.size(), [=] WEFT_DEVICE(std::size_t index) {
    return static_cast<double>(whole[index]);
  });
}

}  // namespace

Column quantity_column(Context& context, const std::string& name, Buffer<double> values) {
  ColumnSummary summary;
  const Spread spread = values.empty() ? Spread{} : measure(context, values);
  if (spread.present != 0) {
    summary = {
        spread.minimum,
        spread.maximum,
        static_cast<RowNumber>(spread.nonzero),
        highest(context, values, std::min<std::size_t>(+ColumnSummary::kTopCount, spread.present)),
        {}};
  }
  return Column::computed(context, name, ValueType::kReal, std::move(values), std::move(summary));
}

Column count_column(Context& context, const std::string& name,
                    const Buffer<std::uint64_t>& counts) {
  return quantity_column(context, name, as_doubles(context, counts));
}

Column small_count_column(Context& context, const std::string& name,
                          const Buffer<std::uint32_t>& counts) {
  return quantity_column(context, name, as_doubles(context, counts));
}

Column category_column(Context& context, const std::string& name, const Buffer<Vertex>& groups,
                       Vertex group_count) {
  const std::span<const Vertex> group_of = groups;
  const auto vertex_count = static_cast<Vertex>(groups.size());
  auto sizes = zeros<Vertex>(context, group_count);
  add_to_bins(
      context, vertex_count, sizes,
      [=] WEFT_DEVICE(std::size_t vertex) { return group_of[vertex]; },
      [] WEFT_DEVICE(std::size_t) { return Vertex{1}; });

  const std::span<const Vertex> size_of = sizes;
  auto outsiders = tabulate<Vertex>(context, group_count, [=] WEFT_DEVICE(std::size_t group) {
    return vertex_count - size_of[group];
  });
  auto order = sequence<Vertex>(context, group_count);
  sort_pairs(context, outsiders, order, bits_for(vertex_count));
  const Buffer<Vertex> ranks = invert(context, order);

  const std::span<const Vertex> rank_of = ranks;
  auto ranked = tabulate<double>(context, vertex_count, [=] WEFT_DEVICE(std::size_t vertex) {
    return static_cast<double>(rank_of[group_of[vertex]]);
  });
  ColumnSummary summary;
  summary.category_sizes = download(context, outsiders);
  for (Vertex& size : summary.category_sizes) size = vertex_count - size;
  return Column::computed(context, name, ValueType::kCategory, std::move(ranked),
                          std::move(summary));
}

}  // namespace weft::WEFT_BACKEND
