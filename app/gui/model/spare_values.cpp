#include "app/gui/model/spare_values.h"

namespace weft {
namespace {

std::vector<Column*> columns_in(Result& result) {
  std::vector<Column*> columns;
  for (std::vector<Column>* const list : {&result.columns, &result.edge_columns}) {
    for (Column& column : *list) columns.push_back(&column);
  }
  for (HierarchyLevel& level : result.hierarchy) columns.push_back(&level.column);
  return columns;
}

std::vector<Column*> columns_in(Project& project) {
  std::vector<Column*> columns;
  for (Sheet* const sheet : all_sheets(project)) {
    for (SavedResult& saved : sheet->results) {
      std::ranges::copy(columns_in(saved.result), std::back_inserter(columns));
      for (Column& column : saved.labels) columns.push_back(&column);
    }
  }
  return columns;
}

void keep_spares(Context& context, const std::vector<Column*>& columns) {
  if (context.kind() == BackendKind::kCpu) return;
  for (Column* const column : columns) {
    column->spare = std::make_shared<std::vector<double>>(download(context, *column->values));
  }
}

}  // namespace

void keep_spare_values(Context& context, Result& result) {
  keep_spares(context, columns_in(result));
}

void keep_spare_values(Context& context, Project& project) {
  keep_spares(context, columns_in(project));
}

void use_spare_values(Project& project) {
  for (Sheet* const sheet : all_sheets(project)) {
    for (SavedResult& saved : sheet->results) {
      saved.result.mined = nullptr;
      // Labels that were carried over from another version of the graph have no copy.
      std::erase_if(saved.labels, [](const Column& column) {
        return !column.spare || column.spare->size() != column.values->size();
      });
    }
  }
  const std::shared_ptr<Context> host = create_host_context(1);
  for (Column* const column : columns_in(project)) {
    column->values =
        std::make_shared<Buffer<double>>(upload(*host, *std::exchange(column->spare, nullptr)));
  }
}

}  // namespace weft
