#pragma once

#include <cstdint>
#include <optional>
#include <utility>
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
    if (!waiting_.empty()) store_waiting();
    if (weight) set_weight(size(), *weight);
    if (direction != Direction::kUnstated) {
      directions_.resize(size(), Direction::kUnstated);
      directions_.push_back(direction);
    }
    edges_.sources.push_back(source);
    edges_.targets.push_back(target);
  }

  /// Sources and targets in turn, with neither weight nor direction. Copying them is put off, so
  /// that store_waiting() can do it while other threads read on. It must come before finish().
  void add_bare(std::vector<Vertex> ends) {
    waiting_count_ += ends.size() / 2;
    waiting_.push_back(std::move(ends));
  }
  void store_waiting();

  void set_weight(std::size_t edge, double weight) {
    if (reading_.options.unweighted) return;
    std::vector<double>& weights = edges_.weights;
    while (weights.size() <= edge) weights.push_back(kNoWeight);
    weights[edge] = weight;
  }

  std::size_t size() const { return edges_.sources.size() + waiting_count_; }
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
  std::vector<std::vector<Vertex>> waiting_;
  std::size_t waiting_count_ = 0;
};

}  // namespace weft
