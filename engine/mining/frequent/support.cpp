#include "engine/mining/frequent/support.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "engine/mining/labels.h"
#include "engine/mining/pattern/symmetry.h"

namespace weft {

SupportCounter::SupportCounter(Context& context, const ResidentGraph& graph,
                               std::shared_ptr<const Labels> labels, Vertex support)
    : context_(context),
      support_(support),
      query_{.labels = std::move(labels)},
      search_(context, graph, query_) {
  const Vertex count = graph.vertex_count();
  const bool labelled = query_.labels && query_.labels->of_vertices();
  label_sizes_ = labelled ? query_.labels->vertices.summary().category_sizes : std::vector{count};
  std::vector<Vertex> first_member(label_sizes_.size());
  std::exclusive_scan(label_sizes_.begin(), label_sizes_.end(), first_member.begin(), Vertex{0});
  std::vector<Vertex> seen(label_sizes_.size());
  std::vector<Vertex> members(count);
  std::vector<Vertex> index_in_class(count);
  for (Vertex vertex = 0; vertex < count; ++vertex) {
    const Label label = labelled ? query_.labels->vertices.cells().codes[vertex] : 0;
    index_in_class[vertex] = seen[label]++;
    members[first_member[label] + index_in_class[vertex]] = vertex;
  }
  classes_ = {upload(context, first_member), upload(context, members),
              upload(context, index_in_class)};
  room_ = std::min<std::size_t>(context.backend().available_bytes() / 32, 16 << 20);
}

bool SupportCounter::add(const Pattern& pattern, Images possible) {
  // Vertices that a symmetry exchanges have the same images, so one of each orbit is searched.
  std::vector<unsigned> roots;
  Images of_orbits;
  std::vector<Vertex> counts;
  std::vector<std::uint32_t> orbit_of_vertex(pattern.size());
  PlaceSet covered = 0;
  for (unsigned root = 0; root < pattern.size(); ++root) {
    if (has_bit(covered, root)) continue;
    const PlaceSet orbit = orbit_of(pattern, root);
    covered |= orbit;
    std::vector<Word>& images = of_orbits.emplace_back(std::move(possible[root]));
    for (PlaceSet left = orbit; left != 0; left &= left - 1) {
      const unsigned vertex = lowest_bit(left);
      orbit_of_vertex[vertex] = batch_.orbits.size() + roots.size();
      if (vertex != root) keep_common(images, possible[vertex]);
    }
    roots.push_back(root);
    Vertex& count = counts.emplace_back(0);
    for (const Word word : images) count += count_bits(word);
    if (count < support_) return false;
  }

  batch_.possible.insert(batch_.possible.end(), counts.begin(), counts.end());
  for (const std::vector<Word>& images : of_orbits) {
    batch_.orbits.push_back(
        {batch_.patterns, pattern.size(), 0, kWordBits * batch_.cells.size(), {}});
    batch_.cells.insert(batch_.cells.end(), images.begin(), images.end());
  }
  for (const unsigned root : roots) {
    const Plan plan = plan_from_root(pattern, root, label_sizes_);
    PatternOrbit& orbit = batch_.orbits[orbit_of_vertex[root]];
    orbit.first_step = batch_.steps.size();
    batch_.steps.insert(batch_.steps.end(), plan.steps.begin(), plan.steps.end());
    for (unsigned place = 0; place < pattern.size(); ++place) {
      orbit.cells_of_place[place] = batch_.orbits[orbit_of_vertex[plan.order[place]]].first_cell;
    }
  }
  ++batch_.patterns;
  orbits_of_vertices_.push_back(std::move(orbit_of_vertex));
  return true;
}

std::vector<Support> SupportCounter::decide(bool wants_images,
                                            const std::function<void(double)>& report) {
  ImageBatch batch = std::exchange(batch_, {});
  batch.wants_cells = wants_images;
  if (batch.patterns != 0) {
    decide_images(context_, search_.rule().graph, classes_, support_, batch, report);
  }
  std::vector<Support> results;
  for (const std::vector<std::uint32_t>& orbits : std::exchange(orbits_of_vertices_, {})) {
    Vertex least = kNoVertex;
    for (const std::uint32_t orbit : orbits) least = std::min(least, batch.possible[orbit]);
    Support& result = results.emplace_back(Support{least < support_ ? 0 : least});
    if (result.count == 0 || !wants_images) continue;
    for (const std::uint32_t index : orbits) {
      const PatternOrbit& orbit = batch.orbits[index];
      const Word* const cells = batch.cells.data() + orbit.first_cell / kWordBits;
      result.images.emplace_back(
          cells, cells + divide_up(label_sizes_[batch.steps[orbit.first_step].label], kWordBits));
    }
  }
  // The next batch reuses the memory.
  batch_.cells = std::move(batch.cells);
  batch_.cells.clear();
  return results;
}

std::vector<Word> all_of(Vertex count) {
  std::vector<Word> bits(divide_up(count, kWordBits), ~Word{0});
  if (count % kWordBits != 0) bits.back() >>= kWordBits - count % kWordBits;
  return bits;
}

void keep_common(std::vector<Word>& images, const std::vector<Word>& others) {
  for (std::size_t index = 0; index < images.size(); ++index) images[index] &= others[index];
}

}  // namespace weft
