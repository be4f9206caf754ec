#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "engine/io/attribute_collector.h"

namespace weft {

enum class Direction : std::uint8_t { kUnstated, kUndirected, kDirected };

/// From the words that Gephi uses, in any case.
Direction direction_named(std::string_view word);

/// From 1, 0, true or false, as the answer to "directed?". Fails on anything else.
Direction direction_from_flag(std::string_view word, const TextInput& input, std::uint64_t line);

/// Gathers a file's edges, where any may state a weight or a direction and any may leave it out.
class EdgeCollector {
 public:
  explicit EdgeCollector(const Reading& reading) : reading_(reading), attributes_(reading) {}

  void add(Vertex source, Vertex target, std::optional<double> weight = std::nullopt,
           Direction direction = Direction::kUnstated) {
    for (const End end : {kSources, kTargets}) {
      if (!waiting_[end].empty()) store_waiting(end);
    }
    if (weight) set_weight(size(), *weight);
    if (direction != Direction::kUnstated) {
      directions_.resize(size(), Direction::kUnstated);
      directions_.push_back(direction);
    }
    edges_.sources.push_back(source);
    edges_.targets.push_back(target);
    ++size_;
  }

  enum End : std::uint8_t { kSources, kTargets };

  /// Sources and targets in turn, with neither weight nor direction. kNoVertex repeats the row
  /// before. Copying them is put off, so that it can be done while other threads read on.
  void add_bare(std::vector<Vertex> ends);
  /// The two ends may be stored at the same time. Both must be before finish().
  void store_waiting(End end);

  void set_weight(std::size_t edge, double weight) {
    if (reading_.options.unweighted) return;
    std::vector<double>& weights = edges_.weights;
    while (weights.size() <= edge) weights.push_back(kNoWeight);
    weights[edge] = weight;
  }

  std::size_t size() const { return size_; }
  bool has_weights() const { return !edges_.weights.empty(); }
  /// Its rows are the edges in the order of add().
  AttributeCollector& attributes() { return attributes_; }

  /// `usual` holds for the edges that stated no direction. One arc makes the graph directed, and
  /// its undirected edges then go both ways.
  EdgeList finish(Texts ids, Direction usual) &&;

 private:
  void settle_directions(Direction usual);

  const Reading& reading_;
  EdgeList edges_;
  AttributeCollector attributes_;
  std::vector<Direction> directions_;
  std::array<std::vector<std::shared_ptr<const std::vector<Vertex>>>, 2> waiting_;
  std::size_t size_ = 0;
};

}  // namespace weft
