#pragma once

#include <memory>
#include <vector>

#include "engine/mining/frequent/images.h"
#include "engine/mining/list/search.h"

namespace weft {

/// For each vertex of a pattern, which of the graph's vertices with its label are its images.
using Images = std::vector<std::vector<Word>>;

struct Support {
  Vertex count = 0;  ///< 0 if the pattern is not frequent.
  Images images{};
};

/// Works out the supports of patterns, many at a time.
class SupportCounter {
 public:
  /// `labels` may be null.
  SupportCounter(Context& context, const ResidentGraph& graph, std::shared_ptr<const Labels> labels,
                 Vertex support);

  /// How many vertices have each label.
  const std::vector<Vertex>& label_sizes() const { return label_sizes_; }

  /// Queues a pattern. `possible` must include all its images. Returns false, and does not, if
  /// those are too few already.
  bool add(const Pattern& pattern, Images possible);
  bool is_full() const {
    return kWordBits * batch_.cells.size() + sizeof(PlanStep) * batch_.steps.size() >= room_;
  }
  /// For each queued pattern. Empties the queue.
  std::vector<Support> decide(bool wants_images, const std::function<void(double)>& report);

 private:
  Context& context_;
  Vertex support_;
  Query query_;
  Search search_;
  std::vector<Vertex> label_sizes_;
  LabelClasses classes_;
  std::size_t room_;
  ImageBatch batch_;
  std::vector<std::vector<std::uint32_t>> orbits_of_vertices_;  // for each queued pattern
};

std::vector<Word> all_of(Vertex count);
void keep_common(std::vector<Word>& images, const std::vector<Word>& others);

}  // namespace weft
