#include "engine/trace/recorded_list.h"

#include <algorithm>
#include <numeric>

#include "engine/mining/mined.h"

namespace weft {

RecordedList::RecordedList(const Setting& setting, const Result& result, Offset most_rows) {
  if (!result.mined || result.mined->cliques)
    throw UsageError("only cliques of one size can be stepped through");
  const Mined& mined = *result.mined;
  listing = mined.listing;
  if (!listing) {
    Counter counter(setting.context, setting.graph);
    listing = std::make_shared<Listing>(
        build_listing(setting.context, setting.graph, counter, mined.query, mined.options));
  }
  rows.resize(query().depth);
  for (unsigned number = 1; number <= query().depth && listing->keeps(number); ++number) {
    std::vector<Offset> first(std::min<Offset>(listing->list.levels[number - 1].size(), most_rows));
    std::iota(first.begin(), first.end(), Offset{0});
    const Rows read = listing->list.read(setting.context, number, first);
    for (std::size_t index = 0; index < read.size(); ++index)
      rows[number - 1].push_back(path_of(read[index]));
  }
}

std::optional<Offset> RecordedList::parent_of(const Path& row) const {
  if (row.size() < 2) return std::nullopt;
  const std::vector<Path>& above = rows[row.size() - 2];
  const auto found = std::lower_bound(above.begin(), above.end(), row.first(row.size() - 1));
  return found != above.end() ? std::optional<Offset>(found - above.begin()) : std::nullopt;
}

void describe_query(Trace& trace, const Setting& setting, const Query& query) {
  trace.uses_direction = query.is_directed();
  if (setting.analysis.name == "match") trace.pattern = query.pattern;
}

}  // namespace weft
