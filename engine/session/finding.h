#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/catalogue/catalogue.h"
#include "engine/session/resources.h"
#include "engine/session/steps.h"

namespace weft {

/// A result together with what was asked. Its vertices and edges are always those of `scope`.
struct Finding {
  const Analysis* analysis;
  Request request;
  Result result;

  std::shared_ptr<const GraphVersion> scope{};
  std::string scope_note{};  ///< The filters under which it was computed, as a sentence.
  /// The finding as it was computed, if this one was carried over to another version of the graph.
  std::shared_ptr<const Finding> original{};
  bool stale = false;  ///< Then it has only its facts, tables and columns.
  Origin origin{};     ///< An AnalysisStep.
  /// Set if it was read from a project, which holds no embeddings: where they go once they have
  /// been listed again. Its copies share it.
  std::shared_ptr<std::shared_ptr<const Mined>> relisted{};

  /// Whether a window computed it unasked, for a range of time. That for the next range replaces
  /// it.
  bool follows_time = false;

  /// Names whatever differs from the defaults: "Cliques (size 5)".
  std::string title() const;
  /// The title, its filters, and whether it is stale or an estimate.
  std::string marked_title() const;
  /// Those under which it was computed.
  std::vector<Filter> filters() const { return active_filters(filters_of(origin->inputs[0])); }
  /// The span of its periods. Empty unless it was computed for each.
  std::string every() const { return origin ? origin->as<AnalysisStep>()->every : ""; }
};

using Findings = std::vector<std::shared_ptr<const Finding>>;

/// The finding as it was computed.
inline std::shared_ptr<const Finding> as_computed(const std::shared_ptr<const Finding>& finding) {
  return finding->original ? finding->original : finding;
}

AnalysisStep step_for(const Analysis& analysis, const Request& request);

/// A finding with no result yet. It may take its labels from the `earlier` ones, which are for the
/// same graph.
Finding ask(const Analysis& analysis, Request request, const TracedGraph& graph,
            const Findings& earlier);
/// The same for each period of a span, by a column that may be left empty.
Finding for_each_period(Finding finding, const std::string& span, const std::string& time_column);
/// What to ask to get the same result again.
Request repeated_request(const Finding& finding);

/// What an AnalysisStep asks, with no result. Throws UsageError if this Weft has no such analysis
/// or option.
Finding finding_from(const AnalysisStep& step);

/// The earlier results' columns that it took as labels.
Table labels_taken_by(const Finding& finding);

/// Whether a filter names one of its columns.
bool is_read_by(const std::shared_ptr<const Finding>& finding, const std::vector<Filter>& filters);

/// Their columns as they were computed, for filters and formulas.
std::vector<ScopedColumn> scoped_columns(const Findings& findings);
std::vector<ListedColumn> columns_of(const std::shared_ptr<const Finding>& finding);
/// Appends those of their columns whose names are still free.
void append_columns(std::vector<ListedColumn>& columns, const Findings& findings);
/// Their groups that cover every vertex, which an analysis may take as labels.
Table label_columns(const Findings& findings);

/// Gives its columns names that none of `taken` has. A hierarchy's last level shares the name of
/// the first column if they are equal.
void name_columns(Finding& finding, const std::vector<ListedColumn>& taken);
/// Gives the columns of a result that was computed again the names that they had.
void restore_column_names(Finding& finding);

/// The finding as it applies to that version of its graph.
std::shared_ptr<const Finding> carry_finding(const Resources& resources,
                                             const std::shared_ptr<const Finding>& finding,
                                             const std::shared_ptr<const GraphVersion>& scope);

/// Whether it is the last estimate of a run that never ended, which no command repeats. A run on a
/// sample is an estimate too, but has its time.
inline bool was_stopped_early(const Result& result) {
  return result.is_estimate && result.compute_seconds == 0;
}

}  // namespace weft
