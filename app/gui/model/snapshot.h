#pragma once

#include <memory>
#include <vector>

#include "app/gui/model/stage.h"

namespace weft {

/// All that undo brings back, but for the positions. Its large parts are shared, so it is cheap.
struct Snapshot {
  std::shared_ptr<const Stage> stage;
  std::vector<std::shared_ptr<const Finding>> findings{};  ///< Each for the visible graph.
  std::shared_ptr<const Finding> shown{};
  Appearance appearance{};
  /// If this is a part or an overview, what it was opened from.
  std::shared_ptr<const Snapshot> outer{};
  /// The parts and overviews of it that were left with work on them. They have no `outer`.
  std::vector<std::shared_ptr<const Snapshot>> parts{};

  /// The stage's, then the findings'. No two of one element share a name.
  std::vector<DataColumn> columns() const;
  bool filters_by(const std::shared_ptr<const Finding>& finding) const;

  /// `outer`, which keeps this part if it has results, edits, filters or parts of its own.
  Snapshot left() const;
  /// One of `parts`, as if it had never been left.
  Snapshot entered(std::size_t part) const;

  /// Lets its columns decide the colours. Null shows the graph as it was opened.
  void show(std::shared_ptr<const Finding> finding);
  /// Adds a finding, and shows it unless it `updates` an estimate. It replaces the one of the same
  /// title, unless a filter needs that.
  void add(const std::shared_ptr<Finding>& finding, bool updates);
  void remove(const Finding& finding);
};

}  // namespace weft
