#pragma once

#include <memory>
#include <vector>

#include "engine/graph/graph_set.h"
#include "engine/mining/frequent/images.h"
#include "engine/mining/list/search.h"

namespace weft {

/// For each vertex of a pattern, which of the graph's vertices with its label are its images.
using Images = std::vector<std::vector<Word>>;

struct Support {
  Vertex count = 0;  ///< 0 if the pattern is not frequent.
  Images images{};
  std::vector<std::uint32_t> graphs{};  ///< Those that are counted, in a set.
};

/// Works out the supports of patterns, many at a time.
class SupportCounter {
 public:
  /// `labels` may be null. With a `set`, a support is a number of its graphs.
  SupportCounter(Context& context, const ResidentGraph& graph, std::shared_ptr<const Labels> labels,
                 const GraphSet* set, Vertex support);

  /// How many vertices have each label.
  const std::vector<Vertex>& label_sizes() const { return label_sizes_; }

  /// Of a pattern that is one vertex.
  Support support_of(Label label) const;

  /// Queues a pattern. `possible` must include all its images. Returns false, and does not, if
  /// those are too few already.
  bool add(const Pattern& pattern, Images possible);
  bool is_full() const {
    return kWordBits * batch_.cells.size() + sizeof(PlanStep) * batch_.steps.size() >= room_;
  }
  /// For each queued pattern. Empties the queue.
  std::vector<Support> decide(bool wants_images, const std::function<void(double)>& report);

 private:
  std::vector<std::uint32_t> graphs_among(Label label, const std::vector<Word>& images) const;

  Context& context_;
  const GraphSet* set_;
  Vertex support_;
  Query query_;
  Search search_;
  std::vector<Vertex> label_sizes_;
  std::vector<Vertex> first_member_;
  std::vector<Vertex> members_;
  LabelClasses classes_;
  std::size_t room_;
  ImageBatch batch_;
  std::vector<std::vector<std::uint32_t>> orbits_of_vertices_;  // for each queued pattern
};

std::vector<Word> all_of(Vertex count);
void keep_common(std::vector<Word>& images, const std::vector<Word>& others);

}  // namespace weft
