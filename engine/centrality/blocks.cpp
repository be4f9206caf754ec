#include "engine/centrality/blocks.h"

#include <algorithm>
#include <numeric>

namespace weft {
namespace {

/// What a depth-first search knows of a vertex (Hopcroft and Tarjan 1973).
struct Node {
  Vertex place = kNoVertex;  // in the order of the search
  Vertex low = 0;
  Vertex parent = kNoVertex;
  Vertex size = 1;
  Vertex block = kNoVertex;  // of the edge to its parent
  Vertex copy = kNoVertex;   // in that block
};

struct Block {
  Vertex head;     // its vertex that is nearest to the root
  Vertex beneath;  // the vertices that the head parts from the rest
  Vertex in_component;
  Vertex size = 1;
  Vertex head_copy = kNoVertex;
  Vertex next_copy = kNoVertex;

  bool is_bridge() const { return size == 2; }
};

class Splitter {
 public:
  Splitter(const Progress& progress, GraphView graph, bool wants_flows)
      : progress_(progress), graph_(graph), nodes_(graph.vertex_count), hung_(graph.vertex_count) {
    split_.dependencies.resize(graph.vertex_count);
    split_.flows.resize(wants_flows ? graph.arc_count : 0);
  }

  Blocks split() {
    for (Vertex root = 0; root < graph_.vertex_count; ++root) {
      if (nodes_[root].place == kNoVertex) find_blocks(search_from(root));
    }
    number_copies();
    copy_arcs();
    return std::move(split_);
  }

 private:
  std::vector<Vertex> search_from(Vertex root) {
    std::vector<Vertex> order{root};
    std::vector<std::pair<Vertex, Offset>> stack{{root, graph_.begin(root)}};
    nodes_[root].place = 0;
    while (!stack.empty()) {
      auto& [vertex, arc] = stack.back();
      Node& node = nodes_[vertex];
      for (; arc < graph_.end(vertex) && nodes_[graph_.targets[arc]].place != kNoVertex; ++arc)
        node.low = std::min(node.low, nodes_[graph_.targets[arc]].place);
      if (arc < graph_.end(vertex)) {
        const Vertex child = graph_.targets[arc];
        const auto place = static_cast<Vertex>(order.size());
        nodes_[child] = {place, place, vertex};
        order.push_back(child);
        stack.emplace_back(child, graph_.begin(child));
        continue;
      }
      progress_.throw_if_cancelled();
      stack.pop_back();
      if (stack.empty()) break;
      Node& parent = nodes_[node.parent];
      parent.low = std::min(parent.low, node.low);
      parent.size += node.size;
    }
    return order;
  }

  void find_blocks(const std::vector<Vertex>& component) {
    const auto size = static_cast<Vertex>(component.size());
    for (const Vertex vertex : component) {
      split_.work_before += static_cast<double>(size) * graph_.degree(vertex);
      Node& node = nodes_[vertex];
      if (node.parent == kNoVertex) continue;
      node.block = nodes_[node.parent].block;
      if (node.low >= nodes_[node.parent].place) {
        node.block = blocks_.size();
        blocks_.push_back({node.parent, node.size, size});
        hung_[node.parent] += node.size;
        // The paths between this branch and all but the vertex's earlier ones.
        split_.dependencies[node.parent] += 2.0 * node.size * (size - 1 - hung_[node.parent]);
      }
      ++blocks_[node.block].size;
    }
  }

  /// Within a block, the copies keep the order of their originals.
  void number_copies() {
    split_.first_of = {0};
    std::vector<Vertex> by_head;
    for (Vertex index = 0; index < blocks_.size(); ++index) {
      if (!blocks_[index].is_bridge()) by_head.push_back(index);
    }
    std::ranges::stable_sort(by_head, {}, [&](Vertex index) { return blocks_[index].size; });
    for (const Vertex index : by_head) {
      blocks_[index].next_copy = split_.first_of.back();
      split_.first_of.push_back(split_.first_of.back() + blocks_[index].size);
    }
    std::ranges::stable_sort(by_head, {}, [&](Vertex index) { return blocks_[index].head; });
    split_.original.resize(split_.first_of.back());
    split_.stands_for.resize(split_.first_of.back());
    const auto add_copy = [&](Block& block, Vertex vertex, Vertex stands_for) {
      split_.original[block.next_copy] = vertex;
      split_.stands_for[block.next_copy] = stands_for;
      return block.next_copy++;
    };
    auto headed = by_head.begin();
    for (Vertex vertex = 0; vertex < graph_.vertex_count; ++vertex) {
      Node& node = nodes_[vertex];
      if (node.block != kNoVertex && !blocks_[node.block].is_bridge())
        node.copy = add_copy(blocks_[node.block], vertex, 1 + hung_[vertex]);
      for (; headed != by_head.end() && blocks_[*headed].head == vertex; ++headed) {
        Block& block = blocks_[*headed];
        block.head_copy = add_copy(block, vertex, block.in_component - block.beneath);
      }
    }
  }

  /// Calls visit(arc, block, copy of its source, copy of its target).
  template <class Visit>
  void for_each_arc(Visit visit) const {
    for (Vertex source = 0; source < graph_.vertex_count; ++source) {
      progress_.throw_if_cancelled();
      const Node& from = nodes_[source];
      for (const Offset arc : graph_.arcs(source)) {
        const Node& to = nodes_[graph_.targets[arc]];
        const Vertex index = from.place > to.place ? from.block : to.block;
        const Block& block = blocks_[index];
        visit(arc, block, from.block == index ? from.copy : block.head_copy,
              to.block == index ? to.copy : block.head_copy);
      }
    }
  }

  void copy_arcs() {
    std::vector<Offset> offsets(split_.original.size() + 1);
    for_each_arc([&](Offset arc, const Block& block, Vertex source, Vertex) {
      if (!block.is_bridge()) {
        ++offsets[source + 1];
      } else if (!split_.flows.empty()) {
        split_.flows[arc] = 1.0 * block.beneath * (block.in_component - block.beneath);
      }
    });
    std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
    std::vector<Offset> next = offsets;
    std::vector<Vertex> targets(offsets.back());
    std::vector<double> weights(graph_.weights != nullptr ? targets.size() : 0);
    split_.original_arc.resize(split_.flows.empty() ? 0 : targets.size());
    for_each_arc([&](Offset arc, const Block& block, Vertex source, Vertex target) {
      if (block.is_bridge()) return;
      const Offset copy = next[source]++;
      targets[copy] = target;
      if (!weights.empty()) weights[copy] = graph_.weights[arc];
      if (!split_.original_arc.empty()) split_.original_arc[copy] = arc;
    });
    split_.lists = {std::move(offsets), std::move(targets), std::move(weights)};
  }

  const Progress& progress_;
  GraphView graph_;
  std::vector<Node> nodes_;
  std::vector<Vertex> hung_;  // the vertices beneath the blocks that each one heads
  std::vector<Block> blocks_;
  Blocks split_;
};

}  // namespace

Blocks split_into_blocks(const Progress& progress, GraphView graph, bool wants_flows) {
  return Splitter(progress, graph, wants_flows).split();
}

}  // namespace weft
