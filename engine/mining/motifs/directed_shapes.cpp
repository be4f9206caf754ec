#include "engine/mining/motifs/directed_shapes.h"

#include <algorithm>
#include <array>
#include <map>

#include "engine/io/words.h"
#include "engine/mining/motifs/shapes.h"
#include "engine/mining/pattern/notation.h"

namespace weft {
namespace {

struct Known {
  std::string_view name;
  std::string_view common_name;
  std::string_view arcs;
};

// The triads' names are from Holland and Leinhardt (1976), the common ones mostly from Milo et al.
// (2002).
constexpr Known kUpToTriads[] = {{"vertex", "", "a"},
                                 {"arc", "", "a->b"},
                                 {"mutual", "", "a<->b"},
                                 {"021D", "fan-out", "a->b,a->c"},
                                 {"021U", "fan-in", "a<-b,a<-c"},
                                 {"021C", "3-chain", "a->b->c"},
                                 {"111D", "", "a<->b<-c"},
                                 {"111U", "", "a<->b->c"},
                                 {"030T", "feed-forward-loop", "a->b->c,a->c"},
                                 {"030C", "feedback-loop", "a->b->c->a"},
                                 {"201", "", "a<->b<->c"},
                                 {"120D", "regulated-mutual", "a->b<->c<-a"},
                                 {"120U", "regulating-mutual", "a<-b<->c->a"},
                                 {"120C", "", "a->b->c<->a"},
                                 {"210", "", "a->b<->c<->a"},
                                 {"300", "mutual-triangle", "a<->b<->c<->a"}};
constexpr Known kOfFour[] = {
    {"", "bi-fan", "a->b,a->c,d->b,d->c"},  {"", "bi-parallel", "a->b->d,a->c->d"},
    {"", "4-chain", "a->b->c->d"},          {"", "4-feedback-loop", "a->b->c->d->a"},
    {"", "single-input", "a->b,a->c,a->d"}, {"", "single-output", "a<-b,a<-c,a<-d"}};

constexpr unsigned kCodes = arc_bits(0, kLargestDirectedMotif, 1);
using Places = std::array<unsigned, kLargestDirectedMotif>;

/// Calls visit(source, target) for each arc, with the vertices moved to `places`.
template <class Visit>
void for_each_arc(const Pattern& shape, const Places& places, Visit visit) {
  for (const auto& [from, to, label, way] : shape.edges) {
    way == kForward ? visit(places[from], places[to]) : visit(places[to], places[from]);
  }
}

template <class Visit>
void for_each_order(Visit visit) {
  Places places{0, 1, 2, 3};
  do {
    visit(places);
  } while (std::next_permutation(places.begin(), places.end()));
}

/// The least number that its adjacency matrix spells.
unsigned mfinder_number(const Pattern& shape) {
  unsigned least = ~0U;
  for_each_order([&](const Places& places) {
    unsigned number = 0;
    for_each_arc(shape, places, [&](unsigned source, unsigned target) {
      number |= 1U << (source * kLargestDirectedMotif + target);
    });
    least = std::min(least, number);
  });
  return least;
}

Pattern shape_of(unsigned code) {
  Pattern shape{std::vector<Label>(kLargestDirectedMotif), {}};
  for (unsigned later = 1; later < shape.size(); ++later) {
    for (unsigned earlier = 0; earlier < later; ++earlier) {
      for (const Ways way : {kForward, kBackward}) {
        if ((code & arc_bits(earlier, later, way)) != 0) shape.join(earlier, later, 0, way);
      }
    }
  }
  return shape;
}

template <class Visit>
void for_each_code(const Pattern& shape, Visit visit) {
  for_each_order([&](const Places& places) {
    unsigned code = 0;
    for_each_arc(shape, places, [&](unsigned source, unsigned target) {
      code |= source < target ? arc_bits(source, target, kForward)
                              : arc_bits(target, source, kBackward);
    });
    visit(code);
  });
}

std::vector<DirectedMotif> list_motifs() {
  std::map<std::pair<unsigned, unsigned>, DirectedMotif> of_four;
  std::vector<bool> seen(kCodes);
  const auto add = [&](const Pattern& shape, std::string_view common_name) {
    for_each_code(shape, [&](unsigned code) { seen[code] = true; });
    if (!shape.is_connected()) return;
    const unsigned number = mfinder_number(shape);
    of_four[{count_pairs(shape, false) + count_pairs(shape, true), number}] = {
        "id" + std::to_string(number), common_name, shape};
  };
  for (const Known& known : kOfFour) add(parse_pattern(known.arcs).shape, known.common_name);
  for (unsigned code = 0; code < kCodes; ++code) {
    if (!seen[code]) add(shape_of(code), "");
  }
  std::vector<DirectedMotif> motifs;
  for (const auto& [name, common_name, arcs] : kUpToTriads) {
    motifs.push_back({std::string(name), common_name, parse_pattern(arcs).shape});
  }
  for (const auto& [key, motif] : of_four) motifs.push_back(motif);
  return motifs;
}

}  // namespace

const std::vector<DirectedMotif>& directed_motifs() {
  static const std::vector<DirectedMotif> motifs = list_motifs();
  return motifs;
}

MotifRange directed_motifs_of_size(unsigned size) {
  const std::vector<DirectedMotif>& all = directed_motifs();
  const auto range = std::ranges::equal_range(
      all, size, {}, [](const DirectedMotif& motif) { return motif.shape.size(); });
  return {static_cast<unsigned>(range.begin() - all.begin()),
          static_cast<unsigned>(range.end() - all.begin())};
}

const std::vector<std::uint8_t>& directed_motifs_by_code() {
  static const std::vector<std::uint8_t> places = [] {
    std::vector<std::uint8_t> table(kCodes, kNoShape);
    for (std::size_t place = 0; place < directed_motifs().size(); ++place) {
      for_each_code(directed_motifs()[place].shape, [&](unsigned code) { table[code] = place; });
    }
    return table;
  }();
  return places;
}

const DirectedMotif* find_directed_motif(std::string_view name) {
  // Listing the motifs takes longer than many a count does.
  if (name.find(',') != std::string::npos) return nullptr;
  const auto found = std::ranges::find_if(directed_motifs(), [&](const DirectedMotif& motif) {
    return !name.empty() && (equals_ignoring_case(motif.name, name) || motif.common_name == name);
  });
  return found == directed_motifs().end() ? nullptr : &*found;
}

unsigned count_pairs(const Pattern& shape, bool mutual) {
  return std::ranges::count_if(shape.edges, [&](const PatternEdge& edge) {
    const bool both = shape.arcs(edge.from, edge.to) == kBothWays;
    return mutual ? both && edge.way == kForward : !both;
  });
}

}  // namespace weft
