#pragma once

#include "engine/exec/portable.h"
#include "engine/layout/body_tree.h"

namespace weft::WEFT_BACKEND {

/// Walks the tree once for a group of neighbouring bodies, one to a lane, so that the lanes never
/// diverge: a cell is opened for all if any is near it. Every other cell and body goes to add().
template <class Tree, class Group>
WEFT_DEVICE void walk(Tree tree, Group& group) {
  for (std::uint32_t index = 0;; ++index) {
    const auto cell = tree.cells[index];
    if (!group.any_must_open(cell)) {
      group.add(cell);
    } else if (index < tree.first_leaf) {
      index *= 4;
      continue;
    } else {
      const auto* const leaf = tree.bodies + std::size_t{index - tree.first_leaf} * kBodiesPerLeaf;
      for (Vertex place = 0; place < kBodiesPerLeaf; ++place) {
        const auto body = leaf[place];
        group.add(body);
      }
    }
    while (index != 0 && index % 4 == 0) index = (index - 1) / 4;
    if (index == 0) return;
  }
}

}  // namespace weft::WEFT_BACKEND
