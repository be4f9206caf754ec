#pragma once

// A stack of filters, which may read the columns of results.

#include <string>
#include <vector>

#include "engine/project/finding.h"

namespace weft {

/// Whether a filter names one of its columns.
bool is_read_by(const std::shared_ptr<const Finding>& finding, const std::vector<Filter>& filters);

/// Applies the filters that `left` has no size for yet to `visible`, and adds their sizes. They
/// read `own`, the columns of the whole graph, or else the results as they were computed.
void apply_filters(Context& host, Context& context, const TracedGraph& whole,
                   const std::vector<DataColumn>& own, const Findings& results,
                   const std::vector<Filter>& filters, TracedGraph& visible,
                   std::vector<GraphSize>& left);

/// The same from the start.
TracedGraph filter_graph(Context& host, Context& context, const TracedGraph& whole,
                         const std::vector<Filter>& filters, const Findings& results,
                         std::vector<GraphSize>& left);

/// "Computed on 27 of 34 vertices: the largest component." Empty if there is no filter.
std::string describe_scope(const Graph& whole, const Graph& visible,
                           const std::vector<Filter>& filters);

}  // namespace weft
