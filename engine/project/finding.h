#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/catalogue/catalogue.h"
#include "engine/project/project.h"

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

  /// Names whatever differs from the defaults: "Cliques (size 5)".
  std::string title() const;
  /// The title, and whether it is stale or an estimate.
  std::string marked_title() const;
};

using Findings = std::vector<std::shared_ptr<const Finding>>;

/// A finding with no result yet. It may take its labels from the `earlier` ones, which are for the
/// same graph.
Finding ask(const Analysis& analysis, Request request, const TracedGraph& graph,
            const Findings& earlier);
/// What to ask to get the same result again.
Request repeated_request(const Finding& finding);

/// Throws UsageError if this Weft has no such analysis or option.
Finding finding_from(const SavedResult& saved);
SavedResult saved_form(const Finding& finding);

/// Its columns, which keep it alive.
std::vector<DataColumn> columns_of(const std::shared_ptr<const Finding>& finding);
/// Appends those of their columns whose names are still free.
void append_columns(std::vector<DataColumn>& columns, const Findings& findings);
/// Their groups that cover every vertex, which an analysis may take as labels.
std::vector<Column> label_columns(const Findings& findings);

/// Gives its columns names that none of `taken` has. A hierarchy's last level shares the name of
/// the first column if they are equal.
void name_columns(Finding& finding, const std::vector<DataColumn>& taken);
/// Gives the columns of a result that was computed again the names that they had.
void restore_column_names(Finding& finding);

/// `original` as it applies to another version of its graph.
std::unique_ptr<Finding> carry_finding(Context& context,
                                       const std::shared_ptr<const Finding>& original,
                                       const std::shared_ptr<const GraphVersion>& scope);

}  // namespace weft
