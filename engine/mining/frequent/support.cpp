#include "engine/mining/frequent/support.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "engine/mining/labels.h"
#include "engine/mining/pattern/symmetry.h"

namespace weft {

SupportCounter::SupportCounter(Context& context, const ResidentGraph& graph,
                               std::shared_ptr<const Labels> labels, const GraphSet* set,
                               Vertex support)
    : context_(context),
      set_(set),
      support_(support),
      query_{.labels = std::move(labels)},
      search_(context, graph, query_) {
  const Vertex count = graph.vertex_count();
  const bool labelled = query_.labels && query_.labels->of_vertices();
  label_sizes_ = labelled ? query_.labels->vertices.summary().category_sizes : std::vector{count};
  first_member_.resize(label_sizes_.size());
  std::exclusive_scan(label_sizes_.begin(), label_sizes_.end(), first_member_.begin(), Vertex{0});
  std::vector<Vertex> seen(label_sizes_.size());
  members_.resize(count);
  std::vector<Vertex> index_in_class(count);
  for (Vertex vertex = 0; vertex < count; ++vertex) {
    const Label label = labelled ? query_.labels->vertices.cells().codes[vertex] : 0;
    index_in_class[vertex] = seen[label]++;
    members_[first_member_[label] + index_in_class[vertex]] = vertex;
  }
  classes_ = {upload(context, first_member_), upload(context, members_),
              upload(context, index_in_class)};
  room_ = std::min<std::size_t>(context.backend().available_bytes() / 32, 16 << 20);
}

std::vector<std::uint32_t> SupportCounter::graphs_among(Label label,
                                                        const std::vector<Word>& images) const {
  std::vector<std::uint32_t> graphs;
  for_each_bit(images.data(), images.size(), [&](unsigned member) {
    const std::uint32_t graph = set_->graph_of[members_[first_member_[label] + member]];
    if (graphs.empty() || graphs.back() != graph) graphs.push_back(graph);
  });
  std::ranges::sort(graphs);
  graphs.erase(std::ranges::unique(graphs).begin(), graphs.end());
  return graphs;
}

Support SupportCounter::support_of(Label label) const {
  Support found{label_sizes_[label], {all_of(label_sizes_[label])}};
  if (set_ == nullptr) return found;
  found.graphs = graphs_among(label, found.images[0]);
  found.count = found.graphs.size();
  return found;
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
    if (set_ != nullptr && graphs_among(pattern.labels[root], images).size() < support_)
      return false;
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
  // A pattern is in no more graphs than it has images, so the same search serves for a set.
  batch.wants_cells = wants_images || set_ != nullptr;
  if (batch.patterns != 0) {
    decide_images(context_, search_.rule().graph, classes_, support_, batch, report);
  }
  std::vector<Support> results;
  for (const std::vector<std::uint32_t>& orbits : std::exchange(orbits_of_vertices_, {})) {
    Vertex least = kNoVertex;
    for (const std::uint32_t orbit : orbits) least = std::min(least, batch.possible[orbit]);
    Support& result = results.emplace_back(Support{least < support_ ? 0 : least});
    if (result.count == 0 || !batch.wants_cells) continue;
    for (const std::uint32_t index : orbits) {
      const PatternOrbit& orbit = batch.orbits[index];
      const Word* const cells = batch.cells.data() + orbit.first_cell / kWordBits;
      result.images.emplace_back(
          cells, cells + divide_up(label_sizes_[batch.steps[orbit.first_step].label], kWordBits));
    }
    if (set_ == nullptr) continue;
    result.graphs =
        graphs_among(batch.steps[batch.orbits[orbits[0]].first_step].label, result.images[0]);
    result.count = result.graphs.size() < support_ ? 0 : result.graphs.size();
    if (!wants_images) result.images.clear();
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
