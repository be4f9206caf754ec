#include "render/look_kernels.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>

#include "render/gather.h"

namespace weft::WEFT_BACKEND {
namespace {

constexpr std::size_t kSampleSize = 1 << 16;

/// Hubs are lighter, or a crowded core would be one flat colour.
WEFT_DEVICE Look plain_look(float size, Rgba plain, Rgba highlight) {
  constexpr float kHubSize = 1.6F;
  const float prominence = fmaxf(size - kHubSize, 0) / (kLargestSize - kHubSize);
  return {blend(plain, highlight, 0.85F * prominence), size};
}

/// Sizes differ much only where the values do.
WEFT_DEVICE float size_by_heat(const HeatScale& scale, double value) {
  constexpr float kSmallest = 0.7F;
  const float growth = fminf(0.4F * scale.span(), kLargestSize - kSmallest);
  const float position = std::isnan(value) ? 0 : scale.position(value);
  // Most values lie in the middle of the scale, and the few at its top must stand out from them.
  // Those are also told by their share of the highest, which a logarithm would hide.
  const double range = scale.maximum - scale.minimum;
  const float share =
      position > 0 && range > 0 ? fminf(static_cast<float>((value - scale.minimum) / range), 1) : 0;
  return kSmallest + growth * (0.4F * position * position * position +
                               fminf(0.6F + 0.15F * fmaxf(scale.span() - 3, 0), 1.4F) * share);
}

const double* values_in(const std::shared_ptr<const Buffer<double>>& values) {
  return values ? values->data() : nullptr;
}

/// A colouring as kernels read it.
struct Paint {
  ColourRule rule;
  const double* values;
  HeatScale scale;
  Vertex only_category;
  const Rgba* colours;
  unsigned colour_count;
  Rgba muted;

  WEFT_DEVICE Rgba operator()(Offset row) const {
    const double value = values[row];
    if (std::isnan(value) || (rule == ColourRule::kCoverage && value <= 0)) return muted;
    if (rule != ColourRule::kCategory) {
      return colours[ramp_index(scale.position(value), colour_count)];
    }
    const auto group = static_cast<Vertex>(value);
    const bool shown = only_category == kNoVertex || group == only_category;
    return shown ? colours[group % colour_count] : muted;
  }
};

/// It points into `table`.
Paint mix_paint(Context& context, const Colouring& colouring, const Palette& palette,
                Buffer<Rgba>& table) {
  const std::vector<Rgba>& usual =
      colouring.rule == ColourRule::kCategory ? palette.categories : palette.heat;
  table = upload(context, colouring.colours.empty() ? usual : colouring.colours);
  return {
      colouring.rule, values_in(colouring.values),         colouring.scale, colouring.only_category,
      table.data(),   static_cast<unsigned>(table.size()), palette.muted};
}

template <class Function>
Buffer<Look> edge_looks(Context& context, std::size_t count, const EdgeStyle& style,
                        const Palette& palette, Function number_of) {
  Buffer<Rgba> table;
  const Paint paint = mix_paint(context, style.colouring, palette, table);
  const double* const widths = values_in(style.widths.values);
  const HeatScale scale = style.widths.scale;
  return tabulate<Look>(context, count, [=] WEFT_DEVICE(std::size_t index) {
    const Offset number = number_of(index);
    return Look{paint.values != nullptr ? paint(number) : Rgba{},
                widths != nullptr ? size_on(scale, widths[number]) : 1};
  });
}

/// Evenly spread values, ascending, without the missing ones.
std::vector<double> sorted_sample(Context& context, const Buffer<double>& buffer) {
  const std::span<const double> values = buffer;
  const std::size_t total = buffer.size();
  const std::size_t count = std::min(total, kSampleSize);
  std::vector<double> sample =
      download(context, tabulate<double>(context, count, [=] WEFT_DEVICE(std::size_t index) {
                 return values[index * total / count];
               }));
  std::erase_if(sample, [](double value) { return std::isnan(value); });
  std::ranges::sort(sample);
  return sample;
}

struct Excess {
  double count;
  double logarithms;
  double least;
};

/// Of the values above `floor`, by how much they are.
Excess measure_excess(Context& context, const Buffer<double>& buffer, double floor) {
  const std::span<const double> values = buffer;
  const std::size_t stride = 1 + buffer.size() / (std::size_t{1} << 21);
  const Excess none{0, 0, HUGE_VAL};
  return reduce(
      context, buffer.size() / stride, none,
      [=] WEFT_DEVICE(std::size_t index) {
        const double excess = values[index * stride] - floor;
        return excess > 0 ? Excess{1, log(excess), excess} : none;
      },
      [] WEFT_DEVICE(Excess a, Excess b) {
        return Excess{a.count + b.count, a.logarithms + b.logarithms, fmin(a.least, b.least)};
      });
}

/// The numbers of all the values, or of about `most` / 2 of the highest, by rising value.
std::vector<Vertex> highest_numbers(Context& context, const Buffer<double>& buffer,
                                    std::size_t most) {
  const std::span<const double> values = buffer;
  const bool all = buffer.size() <= most;
  double bar = 0;
  if (!all) {
    const std::vector<double> sample = sorted_sample(context, buffer);
    const std::size_t above = std::min(buffer.size(), kSampleSize) * (most / 2) / buffer.size();
    bar = above < sample.size() ? sample[sample.size() - 1 - above] : -HUGE_VAL;
  }
  const Buffer<Vertex> chosen =
      gather_candidates(context, buffer.size(), [=] WEFT_DEVICE(std::size_t number) {
        return all || values[number] > bar ? static_cast<Vertex>(number) : Vertex{kNoVertex};
      });
  const std::span<const Vertex> numbers = chosen;
  std::vector<RankedRow> ranked = download(
      context, tabulate<RankedRow>(context, chosen.size(), [=] WEFT_DEVICE(std::size_t index) {
        const double value = values[numbers[index]];
        return RankedRow{numbers[index], std::isnan(value) ? -HUGE_VAL : value};
      }));
  std::ranges::stable_sort(ranked, {}, &RankedRow::value);
  std::vector<Vertex> highest;
  for (std::size_t rank = ranked.size() - std::min(most, ranked.size()); rank < ranked.size();
       ++rank) {
    highest.push_back(ranked[rank].row);
  }
  return highest;
}

}  // namespace

HeatScale fit_heat_scale(Context& context, const Buffer<double>& values, double minimum,
                         double maximum, Scale kind) {
  if (kind == Scale::kLogarithmic && minimum < 0) kind = Scale::kAutomatic;
  HeatScale scale{.maximum = maximum, .minimum = minimum, .kind = kind};
  const bool logarithmic = kind == Scale::kLogarithmic;
  const Excess excess = measure_excess(context, values, logarithmic ? 0 : scale.minimum);
  if (excess.count > 0) {
    constexpr double kLowestKnee = 1e-12;  // keeps the scale's ratios within a float
    scale.knee = std::max(logarithmic ? excess.least : std::exp(excess.logarithms / excess.count),
                          (scale.maximum - scale.minimum) * kLowestKnee);
    if (logarithmic) scale.minimum = scale.knee;
  }
  if (kind == Scale::kRank) {
    const std::vector<double> sample = sorted_sample(context, values);
    for (std::size_t step = 0; step < HeatScale::kRankSteps && !sample.empty(); ++step) {
      scale.quantiles[step] = sample[step * sample.size() / HeatScale::kRankSteps];
    }
    scale.quantiles[0] = scale.minimum;
    scale.quantiles[HeatScale::kRankSteps] = scale.maximum;
  }
  return scale;
}

Offset count_missing(Context& context, const Buffer<double>& values) {
  const std::span<const double> amounts = values;
  return sum<Offset>(context, values.size(),
                     [=] WEFT_DEVICE(std::size_t row) { return Offset{std::isnan(amounts[row])}; });
}

Buffer<Look> colour_vertices(Context& context, GraphView graph, const Colouring& colouring,
                             const Sizing& sizing, const Palette& palette) {
  Buffer<Rgba> table;
  const Paint paint = mix_paint(context, colouring, palette, table);
  const bool heat = colouring.is_heat();
  const double* const sizes = values_in(sizing.values);
  const HeatScale scale = sizing.scale;
  const bool equal = sizing.equal;
  const Rgba plain = colouring.colours.empty() ? palette.plain : colouring.colours[0];
  const Rgba highlight = colouring.colours.empty() ? palette.highlight : plain;

  return tabulate<Look>(context, graph.vertex_count, [=] WEFT_DEVICE(std::size_t vertex) {
    float size = 1;
    if (sizes != nullptr) {
      size = size_on(scale, sizes[vertex]);
    } else if (!equal) {
      size = heat ? size_by_heat(paint.scale, paint.values[vertex])
                  : size_by_degree(graph, static_cast<Vertex>(vertex));
    }
    return paint.values != nullptr ? Look{paint(vertex), size} : plain_look(size, plain, highlight);
  });
}

Buffer<std::uint8_t> shape_vertices(Context& context, const Buffer<double>& groups) {
  const std::span<const double> group_of = groups;
  return tabulate<std::uint8_t>(context, groups.size(), [=] WEFT_DEVICE(std::size_t vertex) {
    return std::isnan(group_of[vertex]) ? 0 : static_cast<Vertex>(group_of[vertex]) % kShapeCount;
  });
}

Buffer<Look> light_vertices(Context& context, const Buffer<Look>& looks, const Buffer<Vertex>& lit,
                            const Palette& palette) {
  const std::span<const Look> usual = looks;
  const Rgba highlight = palette.highlight;
  // Faded vertices are darkened, not made clear: a crowd of clear ones would add up to full colour.
  Rgba shadow = palette.background;
  shadow.alpha = palette.muted.alpha;
  Buffer<Look> result = tabulate<Look>(context, looks.size(), [=] WEFT_DEVICE(std::size_t vertex) {
    return Look{blend(usual[vertex].colour, shadow, 0.68F), usual[vertex].size};
  });

  const std::span<Look> shown = result;
  const std::span<const Vertex> vertices = lit;
  for_each(context, lit.size(), [=] WEFT_DEVICE(std::size_t index) {
    const Look look = usual[vertices[index]];
    Rgba colour = blend(look.colour, highlight, 0.2F);
    colour.alpha = 255;
    shown[vertices[index]] = {colour, look.size > 0 ? fmaxf(look.size, 1.1F) : 0};
  });
  return result;
}

Buffer<Vertex> stacking_order(Context& context, const Buffer<Look>& looks) {
  constexpr int kKeyBits = 8;
  const std::span<const Look> look = looks;
  Buffer<std::uint32_t> depths =
      tabulate<std::uint32_t>(context, looks.size(), [=] WEFT_DEVICE(std::size_t vertex) {
        const auto size = static_cast<std::uint32_t>(look[vertex].size / kLargestSize * 127);
        return (look[vertex].colour.opaque() ? 128U : 0U) | size;
      });
  Buffer<Vertex> order = sequence<Vertex>(context, looks.size());
  sort_pairs(context, depths, order, kKeyBits);
  return order;
}

Buffer<Vertex> falling_order(Context& context, const Buffer<double>& values) {
  const std::span<const double> amounts = values;
  auto keys = tabulate<std::uint32_t>(context, values.size(), [=] WEFT_DEVICE(std::size_t vertex) {
    const auto amount = static_cast<float>(amounts[vertex]);
    std::uint32_t bits = 0;
    memcpy(&bits, &amount, sizeof bits);
    // Floats order as their bits do, but in reverse below 0.
    return std::isnan(amount) ? ~0U : (bits >> 31 != 0 ? bits : ~bits & 0x7FFFFFFFU);
  });
  Buffer<Vertex> order = sequence<Vertex>(context, values.size());
  sort_pairs(context, keys, order, 32);
  return order;
}

Buffer<Look> colour_edges(Context& context, Shuffle shuffle, Offset first, Offset count,
                          const EdgeStyle& style, const Palette& palette) {
  return edge_looks(context, count, style, palette, [=] WEFT_DEVICE(std::size_t index) {
    return shuffle.number_at(first + index);
  });
}

Buffer<Look> colour_rows(Context& context, const Buffer<Vertex>& rows, const EdgeStyle& style,
                         const Palette& palette) {
  const std::span<const Vertex> numbers = rows;
  return edge_looks(context, rows.size(), style, palette,
                    [=] WEFT_DEVICE(std::size_t index) { return Offset{numbers[index]}; });
}

Lines foremost_lines(Context& context, Slice<Edge> edges, Shuffle shuffle, std::size_t most,
                     const EdgeStyle& style, const Palette& palette) {
  const auto& amounts = style.colouring.is_heat() ? style.colouring.values : style.widths.values;
  if (!amounts && edges.count > most) return {};
  const Buffer<Vertex> chosen = amounts ? upload(context, highest_numbers(context, *amounts, most))
                                        : sequence<Vertex>(context, edges.count);
  return numbered_lines(context, edges, shuffle, chosen, style, palette);
}

Lines numbered_lines(Context& context, Slice<Edge> edges, Shuffle shuffle,
                     const Buffer<Vertex>& chosen, const EdgeStyle& style, const Palette& palette) {
  const std::span<const Vertex> numbers = chosen;
  Lines lines;
  lines.edges = tabulate<Edge>(context, chosen.size(), [=] WEFT_DEVICE(std::size_t index) {
    return edges.first[shuffle.place_of(numbers[index])];
  });
  lines.looks = colour_rows(context, chosen, style, palette);
  return lines;
}

}  // namespace weft::WEFT_BACKEND
