// The largest graphlets are never listed. Each connected set of one vertex less counts its
// neighbours by which of its vertices they touch.

#include "engine/mining/orbits/orbits.h"

#include "engine/exec/portable.h"
#include "engine/mining/list/vertex_set_rule.h"

namespace weft::WEFT_BACKEND {
namespace {

constexpr unsigned kSubsets = 1U << (kLargestMotif - 1);

/// Whether each of the row's vertices has a row of bits, and those are quicker to read than lists.
WEFT_DEVICE bool suits_bits(const LabelledGraph& graph, Row row, unsigned busiest) {
  Offset neighbours = 0;
  for (unsigned place = 0; place < row.size; ++place) {
    if (graph.row_of == nullptr || graph.row_of[row.vertices[place]] == kNoVertex) return false;
    if (place != busiest) neighbours += graph.degree(row.vertices[place]);
  }
  return Offset{4} * graph.row_words < neighbours;
}

WEFT_DEVICE void sort_by_bits(const LabelledGraph& graph, Row row, Vertex* touching) {
  for (Vertex word = 0; word < graph.row_words; ++word) {
    Word sorted[kSubsets] = {~Word{0}};
    for (unsigned place = 0; place < row.size; ++place) {
      const Word own =
          graph.rows[Offset{graph.row_of[row.vertices[place]]} * graph.row_words + word];
      for (unsigned subset = 0; subset < 1U << place; ++subset) {
        sorted[subset | 1U << place] = sorted[subset] & own;
        sorted[subset] &= ~own;
      }
    }
    for (unsigned subset = 1; subset < 1U << row.size; ++subset)
      touching[subset] += count_bits(sorted[subset]);
  }
}

/// The longest list is not read: what only its vertex touches is the rest of its degree.
WEFT_DEVICE void sort_by_lists(const LabelledGraph& graph, Row row, unsigned busiest,
                               Vertex* touching) {
  for (unsigned place = 0; place < row.size; ++place) {
    if (place == busiest) continue;
    for (const Vertex neighbour : graph.neighbours(row.vertices[place])) {
      unsigned subset = 1U << place;
      for (unsigned other = 0; other < row.size; ++other) {
        if (other != place && graph.joined(row.vertices[other], neighbour)) subset |= 1U << other;
      }
      if (lowest_bit(subset & ~(1U << busiest)) == place) ++touching[subset];
    }
  }
  Vertex alone = graph.degree(row.vertices[busiest]);
  for (unsigned subset = 1; subset < 1U << row.size; ++subset) {
    if (has_bit(subset, busiest)) alone -= touching[subset];
  }
  touching[1U << busiest] = alone;
}

/// For each subset of the row's places, the vertices outside it that touch just those.
WEFT_DEVICE void sort_neighbours(const LabelledGraph& graph, Row row, unsigned code,
                                 Vertex* touching) {
  unsigned busiest = 0;
  for (unsigned place = 1; place < row.size; ++place) {
    if (graph.degree(row.vertices[place]) > graph.degree(row.vertices[busiest])) busiest = place;
  }
  if (suits_bits(graph, row, busiest)) {
    sort_by_bits(graph, row, touching);
  } else {
    sort_by_lists(graph, row, busiest, touching);
  }
  for (unsigned place = 0; place < row.size; ++place) {
    unsigned subset = 0;
    for (unsigned other = 0; other < row.size; ++other) {
      const unsigned bit = other < place   ? edge_bit(other, place)
                           : other > place ? edge_bit(place, other)
                                           : 0;
      if ((code & bit) != 0) subset |= 1U << other;
    }
    --touching[subset];
  }
}

}  // namespace

void add_orbits(Context& context, const LabelledGraph& graph, const Frontier& frontier,
                const Buffer<std::uint8_t>& by_code, unsigned orbits,
                Buffer<std::uint64_t>& counts) {
  // Rows that follow each other mostly share all but their last vertex, so a short run of them
  // adds to those vertices' counts together.
  constexpr Offset kRun = 32;
  constexpr unsigned kLastPairs = 1U << (kLargestMotif - 2);
  const FrontierView rows = frontier.view();
  const Offset size = frontier.size;
  const std::uint32_t* const parents = frontier.parents.data();
  const std::uint8_t* const orbit_of = by_code.data();
  std::uint64_t* const totals = counts.data();
  const VertexSetRule rule{graph, nullptr};
  for_each(context, size, [=] WEFT_DEVICE(Offset first) {
    if (first % kRun != 0 && parents[first - 1] == parents[first]) return;
    const unsigned last = rows.width - 1;
    const unsigned subsets = 1U << rows.width;
    const auto add = [&](Vertex vertex, unsigned place, unsigned code, unsigned subset,
                         Word count) {
      if (count == 0) return;
      const unsigned grown = code | subset * edge_bit(0, rows.width);
      atomic_add(totals + Offset{vertex} * orbits + orbit_of[grown * kLargestMotif + place], count);
    };
    // By which of the shared vertices a row's last one is joined to.
    Word sums[kLastPairs][kSubsets];
    unsigned seen = 0;
    const unsigned shared = rule.code_of({rows[first].vertices, nullptr, last});
    Offset index = first;
    do {
      const Row row = rows[index];
      unsigned pairs = 0;
      for (unsigned place = 0; place < last; ++place) {
        if (graph.joined(row.vertices[place], row.vertices[last])) pairs |= 1U << place;
      }
      const unsigned code = shared | pairs * edge_bit(0, last);
      Vertex touching[kSubsets] = {};
      sort_neighbours(graph, row, code, touching);
      for (unsigned subset = 1; subset < subsets; ++subset) {
        add(row.vertices[last], last, code, subset, touching[subset]);
        sums[pairs][subset] = touching[subset] + (has_bit(seen, pairs) ? sums[pairs][subset] : 0);
      }
      seen |= 1U << pairs;
      ++index;
    } while (index < size && index % kRun != 0 && parents[index] == parents[first]);
    for (; seen != 0; seen &= seen - 1) {
      const unsigned pairs = lowest_bit(seen);
      for (unsigned place = 0; place < last; ++place) {
        for (unsigned subset = 1; subset < subsets; ++subset) {
          add(rows[first].vertices[place], place, shared | pairs * edge_bit(0, last), subset,
              sums[pairs][subset]);
        }
      }
    }
  });
}

OrbitColumn orbit_column(Context& context, const Buffer<std::uint64_t>& counts, unsigned orbits,
                         unsigned orbit) {
  const std::uint64_t* const totals = counts.data();
  const unsigned times = orbit_tables().times_met[orbit];
  OrbitColumn column{{context, counts.size() / orbits}, 0};
  const std::span<double> values = column.per_vertex;
  column.total = sum<Count>(context, values.size(), [=] WEFT_DEVICE(Offset vertex) -> Count {
    const std::uint64_t copies = totals[vertex * orbits + orbit] / times;
    values[vertex] = static_cast<double>(copies);
    return copies;
  });
  return column;
}

}  // namespace weft::WEFT_BACKEND
