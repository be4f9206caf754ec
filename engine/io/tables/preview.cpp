#include "engine/io/tables/preview.h"

#include <algorithm>

#include "engine/io/cell_text.h"
#include "engine/io/edge_collector.h"
#include "engine/io/tables/weights.h"

namespace weft {
namespace {

template <class Step>
void attempt(TablePreview& preview, Step step) {
  try {
    step();
  } catch (const InputError& error) {
    if (!preview.problem.empty()) return;
    preview.problem = error.what();
    preview.asks = dynamic_cast<const Question*>(&error) != nullptr;
  }
}

void list_rows(SampleRows rows, TablePreview& preview) {
  const TableLayout& layout = preview.layout;
  preview.columns = layout.header;
  if (layout.has_row_names && !layout.header.empty())
    preview.columns.emplace(preview.columns.begin());
  for (const SampleRow& row : rows) {
    preview.rows.push_back(row.fields);
    while (preview.columns.size() < row.size()) {
      preview.columns.push_back(std::to_string(preview.columns.size() + 1));
    }
  }
  for (std::vector<std::string>& row : preview.rows) row.resize(preview.columns.size());
}

/// A small file is read whole. Of a large one, only the weights at hand can be tried.
void try_reading(const Reading& reading, const Format& format, SampleRows rows,
                 TablePreview& preview) {
  const TableLayout& layout = preview.layout;
  const std::optional<std::size_t> direction = layout.column_of(ColumnRole::kDirection);
  preview.is_directed =
      layout.declares_direction || std::ranges::any_of(rows, [&](const SampleRow& row) {
        return direction && direction_named(row[*direction]) == Direction::kDirected;
      });
  if (const std::optional<std::size_t> weight = layout.column_of(ColumnRole::kWeight)) {
    TableWeights weights(reading, layout);
    for (const SampleRow& row : rows) {
      if (!row[*weight].empty() && !marks_a_gap(row[*weight]))
        weights.read(row[*weight], row.last_line);
      preview.has_decimal_comma = weights.has_decimal_comma();
    }
  }
  if (!reading.input.head_is_whole_file()) return;
  std::vector<std::string> notes;
  EdgeList edges = format.read({reading.host, reading.input, reading.options, notes});
  preview.notes = std::move(notes);
  preview.is_directed = build_graph(reading.host, std::move(edges)).graph.directed;
}

}  // namespace

TablePreview preview_table(Context& host, const std::string& path, const LoadOptions& options,
                           std::size_t most_rows) {
  TablePreview preview;
  attempt(preview, [&] {
    TextInput input(
        open_contents(path, host.progress(), options.input, Wanted::kGraph, &preview.container));
    const Reading reading{host, input, options, preview.notes};
    const Format& format = format_for_reading(input, options);
    preview.is_table = format.is_table;
    if (!format.is_table) {
      preview.columns = {std::string(format.title)};
      for (std::string_view head = input.head();
           !head.empty() && preview.rows.size() < most_rows;) {
        preview.rows.push_back({std::string(take_line(head))});
      }
      return;
    }
    const std::vector<TableSample> samples = sample_table(reading);
    attempt(preview, [&] { guess_table_layout(reading, samples, preview.layout); });
    preview.has_decimal_comma = preview.layout.decimal_mark == ',';
    const SampleRows rows =
        std::ranges::find(samples, preview.layout.separator, &TableSample::separator)
            ->below(preview.layout.lines_to_skip);
    list_rows(rows.first(std::min(most_rows, rows.size())), preview);
    if (preview.problem.empty()) try_reading(reading, format, rows, preview);
  });
  return preview;
}

}  // namespace weft
