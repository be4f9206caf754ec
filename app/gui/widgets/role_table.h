#pragma once

#include <QScrollArea>
#include <functional>
#include <string>
#include <vector>

#include "engine/io/tables/role.h"

class QComboBox;

namespace weft {

/// A table's first rows, with a choice of role above each column.
class RoleTable : public QScrollArea {
 public:
  using Rows = std::vector<std::vector<std::string>>;

  explicit RoleTable(std::function<void(std::size_t column, ColumnRole role)> chosen);

  /// With no `roles`, none are offered.
  void show_rows(const std::vector<std::string>& columns, const Rows& rows,
                 const std::vector<ColumnRole>& roles);

 private:
  void fill(const std::vector<std::string>& columns, const Rows& rows);

  std::function<void(std::size_t, ColumnRole)> chosen_;
  std::vector<std::string> columns_;
  Rows rows_;
  std::vector<QComboBox*> lists_;
  std::vector<QWidget*> cells_;  // of each column, in one label
};

}  // namespace weft
