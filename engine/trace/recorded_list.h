#pragma once

#include <memory>
#include <vector>

#include "engine/mining/listing.h"
#include "engine/trace/story.h"

namespace weft {

/// A mining result's embedding list, with the first rows of each level on the host.
struct RecordedList {
  RecordedList() = default;
  /// Throws UsageError if the result has no such list.
  RecordedList(const Setting& setting, const Result& result, Offset most_rows);

  const Query& query() const { return listing->query; }
  /// Levels count from 1.
  const Level& level(unsigned number) const { return listing->levels[number - 1]; }
  /// The number of a row's parent, if that is among the first rows.
  std::optional<Offset> parent_of(const Path& row) const;

  std::shared_ptr<const Listing> listing;
  std::vector<std::vector<Path>> rows;
};

/// Has the trace draw what the query asks for: its pattern, and its arrows.
void describe_query(Trace& trace, const Setting& setting, const Query& query);

}  // namespace weft
