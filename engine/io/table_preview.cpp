#include "engine/io/table_preview.h"

#include <algorithm>

#include "engine/io/formats/adjacency_matrix.h"
#include "engine/io/table_layout.h"
#include "engine/io/table_sample.h"
#include "engine/io/table_weights.h"

namespace weft {
namespace {

/// Returns the last line that is not data.
std::uint64_t guess_layout(const Reading& reading, TablePreview& preview) {
  if (const std::optional<MatrixLayout> matrix = guess_matrix_layout(reading)) {
    preview.is_matrix = true;
    preview.separator = matrix->separator;
    preview.columns = matrix->ids;
    if (matrix->has_row_names) preview.columns.insert(preview.columns.begin(), "");
    return matrix->lines_to_skip;
  }
  const TableLayout layout = guess_table_layout(reading);
  preview.separator = layout.separator;
  preview.columns = layout.header;
  preview.source = layout.source;
  preview.target = layout.target;
  preview.weight = layout.weight;
  preview.direction = layout.type;
  return layout.lines_to_skip;
}

void check_weights(const Reading& reading, SampleRows rows, TablePreview& preview) {
  if (!preview.weight && !preview.is_matrix) return;
  TableWeights weights(reading, preview.separator);
  for (const SampleRow& row : rows) {
    const std::size_t first = preview.weight.value_or(preview.has_header ? 1 : 0);
    for (std::size_t column = first; column < (preview.weight ? first + 1 : row.size()); ++column) {
      if (!row[column].empty()) weights.read(row[column], row.last_line);
      if (weights.has_decimal_comma()) preview.decimal_mark = ',';
    }
  }
  if (reading.input.head_is_whole_file()) weights.check_for_ambiguity();
}

}  // namespace

std::optional<TablePreview> preview_table(Context& host, const std::string& source,
                                          const LoadOptions& options, std::size_t most_rows) {
  if (names_a_generator(source)) return std::nullopt;
  TextInput input(source, host.progress());
  if (!format_for_reading(input, options).is_table) return std::nullopt;

  TablePreview preview;
  const Reading reading{host, input, options, preview.notes};
  const auto attempt = [&](auto step) {
    try {
      step();
    } catch (const InputError& error) {
      if (preview.problem.empty()) preview.problem = error.what();
    }
  };
  const std::vector<TableSample> samples = sample_table(reading);
  preview.separator = choose_separator(samples).separator;
  preview.decimal_mark = options.decimal_mark.value_or('.');
  std::uint64_t above_data = samples[0].lines_to_skip;
  attempt([&] { above_data = guess_layout(reading, preview); });
  note_encoding(reading);

  const SampleRows all =
      std::ranges::find(samples, preview.separator, &TableSample::separator)->rows;
  const auto first = std::ranges::upper_bound(all, above_data, {}, &SampleRow::last_line);
  const SampleRows rows(first, all.end());
  preview.has_header = !preview.columns.empty();
  preview.skip_lines = preview.has_header ? (first - 1)->first_line - 1 : above_data;
  attempt([&] { check_weights(reading, rows, preview); });

  for (const SampleRow& row : rows.first(std::min(most_rows, rows.size()))) {
    preview.rows.push_back(row.fields);
    while (preview.columns.size() < row.size()) {
      preview.columns.push_back(std::to_string(preview.columns.size() + 1));
    }
  }
  for (std::vector<std::string>& row : preview.rows) row.resize(preview.columns.size());
  for (std::optional<std::size_t>* place : {&preview.source, &preview.target, &preview.weight}) {
    if (*place >= preview.columns.size()) place->reset();
  }
  return preview;
}

}  // namespace weft
