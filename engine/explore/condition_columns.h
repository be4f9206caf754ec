#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/explore/filter.h"
#include "engine/table/expression/program.h"

namespace weft {

/// As in `source.age`.
inline constexpr std::array<std::string_view, 2> kEnds{"source", "target"};

/// The columns that a condition or a formula on one version of a graph may name.
class ConditionColumns {
 public:
  /// `host` is a CPU context. All three must outlive this and its scopes.
  ConditionColumns(Context& host, const GraphVersion& version,
                   std::span<const ScopedColumn> results)
      : host_(host), version_(version), graph_(*version.graph), results_(results) {}

  /// Where `source` puts dates in order or takes them apart, they are read as times.
  expression::Scope scope(Element element, const std::string& source = {}) const;

 private:
  std::vector<std::string> listed(Element element) const;
  std::optional<Column> result(Element element, const std::string& name) const;
  std::optional<Column> of_vertices(const std::string& name) const;
  std::optional<Column> of_rows(const std::string& name) const;

  Context& host_;
  const GraphVersion& version_;
  const Graph& graph_;
  std::span<const ScopedColumn> results_;
};

}  // namespace weft
