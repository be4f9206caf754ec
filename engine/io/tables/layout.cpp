#include "engine/io/tables/layout.h"

#include <set>

#include "engine/io/cell_text.h"
#include "engine/io/tables/counts_line.h"
#include "engine/io/tables/header.h"
#include "engine/io/tables/matrix_layout.h"
#include "engine/io/tables/roles.h"

namespace weft {
namespace {

std::string_view chosen_format(const LoadOptions& options) {
  return options.format.empty() ? "" : find_format(options.format).name;
}

bool options_choose_columns(const LoadOptions& options) {
  return !options.source_column.empty() || !options.target_column.empty() ||
         !options.weight_column.empty() || !options.roles.empty();
}

/// SNAP says `# Directed graph`. KONECT says `% asym posweighted`, and has fixed columns.
void follow_preamble(const TableSample& sample, TableLayout& layout) {
  for (const SampleRow& comment : sample.preamble) {
    std::string text;
    for (const std::string& field : comment.fields) text += lower_case(field) + ' ';
    const Words words = split_words(text);
    if (words.size() < 2) continue;
    if (words[0] == "directed" &&
        (words[1].starts_with("graph") || words[1].starts_with("network"))) {
      layout.declares_direction = true;
    }
    if (words.size() == 2 && (words[0] == "sym" || words[0] == "asym" || words[0] == "bip")) {
      layout.declares_direction = words[0] == "asym";
      layout.is_two_mode = words[0] == "bip";
      layout.names = {"source", "target", words[1] == "unweighted" ? "multiplicity" : "weight",
                      "time"};
    }
  }
}

/// A vertex and its neighbours: no vertex starts two rows, and what follows the second field is
/// more of the same ids.
bool may_list_neighbours(SampleRows rows) {
  std::set<std::string_view> firsts;
  std::set<std::string_view> ids;
  std::set<std::size_t> widths;
  for (const SampleRow& row : rows) {
    if (!firsts.insert(row[0]).second) return false;
    ids.insert({row[0], row[1]});
    if (row.size() > 1) widths.insert(row.size());
  }
  std::size_t further = 0;
  std::size_t known = 0;
  bool are_numbers = true;
  for (const SampleRow& row : rows) {
    for (std::size_t column = 2; column < row.size(); ++column, ++further) {
      known += ids.contains(row[column]) ? 1 : 0;
      are_numbers = are_numbers && is_table_number(row[column]);
    }
  }
  const auto has_same_width = [&](const SampleRow& row) { return row.width == rows[0].width; };
  if (widths.size() >= 3 && !std::ranges::all_of(rows, has_same_width)) return true;
  return rows.size() >= 3 && 2 * known > further && (widths.size() > 1 || !are_numbers);
}

/// Without a header, a third field is optional, and a fourth is not.
std::size_t width_of_rows(SampleRows rows) {
  if (rows.empty()) return 0;
  std::size_t filled = 0;
  for (const SampleRow& row : rows) filled = std::max(filled, row.size());
  return std::max<std::size_t>(std::min(filled, usual_width(rows)), 3);
}

void lay_out_edges(const Reading& reading, const TableSample& sample, TableLayout& layout) {
  follow_preamble(sample, layout);
  layout.usual_mark = usual_decimal_mark(sample);
  if (layout.header.empty() && layout.names.empty() && reading.options.header != false) {
    layout.counts = find_counts_line(sample);
    if (layout.counts) layout.lines_to_skip = layout.counts->line;
  }
  const SampleRows rows = sample.below(layout.lines_to_skip);
  layout.width = layout.header.empty() ? width_of_rows(rows) : layout.header.size();
  layout.has_marked_ids =
      sample.has_marked_ids || (!layout.header.empty() && layout.separator != kWhitespace);

  const bool holds_edges =
      chosen_format(reading.options) == "edgelist" || options_choose_columns(reading.options);
  if (layout.header.empty() && !holds_edges && may_list_neighbours(rows)) {
    reading.input.ask_at(rows[0].first_line,
                         "each row may be an edge, or a vertex with all its neighbours" +
                             reading.input.advice("say which with --format edgelist or --format "
                                                  "adjlist",
                                                  "choose what a row is"));
  }
  assign_roles(reading, rows, layout);
  if (chosen_format(reading.options) == "edgelist") layout.presence.reset();
}

}  // namespace

void guess_table_layout(const Reading& reading, const std::vector<TableSample>& samples,
                        TableLayout& layout) {
  const LoadOptions& options = reading.options;
  layout = {.separator = samples[0].separator,
            .decimal_mark = options.decimal_mark,
            .title_lines = samples[0].lines_to_skip,
            .lines_to_skip = samples[0].lines_to_skip};
  const std::string_view format = chosen_format(options);
  if (format == "adjlist" || (format.empty() && has_extension(reading.input, ".adjlist"))) {
    layout.shape = TableShape::kNeighbours;
    return;
  }
  const bool may_be_matrix = format != "edgelist" && !options_choose_columns(options);
  if (format == "matrix" || may_be_matrix) {
    find_matrix_layout(reading, samples, format == "matrix", layout);
  }
  if (layout.shape == TableShape::kEdges) {
    lay_out_edges(reading, find_header(reading, samples, layout), layout);
    if (options.directed == false) layout.is_two_mode = false;
  }
  layout.is_two_mode = options.two_mode.value_or(layout.is_two_mode);
}

}  // namespace weft
