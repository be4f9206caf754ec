#include "engine/io/tables/matrix_layout.h"

#include <cctype>
#include <cmath>
#include <set>

#include "engine/io/cell_text.h"
#include "engine/io/tables/vocabulary.h"

namespace weft {
namespace {

using ColumnNames = std::span<const std::string>;

std::optional<double> value_of(std::string_view cell) {
  const std::optional<double> number = parse_cell_number(cell);
  return number ? number : matrix_mark(cell);
}

/// What the cells hold, from a column on.
struct CellCensus {
  CellCensus(SampleRows rows, std::size_t first, std::size_t width) : cells(rows.size() * width) {
    zeros = cells;
    for (const SampleRow& row : rows) {
      for (std::size_t column = first; column < row.size(); ++column) {
        const std::optional<double> value = value_of(row[column]);
        words += value ? 0 : 1;
        ones += value == 1.0 ? 1 : 0;
        zeros -= value != 0.0 && zeros != 0 ? 1 : 0;
      }
    }
  }

  bool is_binary() const { return words == 0 && ones != 0 && zeros + ones == cells; }
  /// Who took part in what: mostly nobody.
  bool is_incidence() const { return is_binary() || (words == 0 && 4 * zeros >= cells); }

  std::size_t cells;
  std::size_t zeros = 0;
  std::size_t ones = 0;
  std::size_t words = 0;
};

/// How many rows start with another of `names` and hold mostly numbers.
std::size_t count_named_rows(ColumnNames names, SampleRows rows) {
  std::set<std::string> unseen;
  for (const std::string& name : names) unseen.insert(matrix_key(name));
  return std::ranges::count_if(rows, [&](const SampleRow& row) {
    return 2 * CellCensus({&row, 1}, 1, names.size()).words < names.size() &&
           unseen.erase(matrix_key(row[0])) != 0;
  });
}

bool has_distinct_starts(SampleRows rows) {
  std::set<std::string_view> starts;
  return std::ranges::all_of(rows,
                             [&](const SampleRow& row) { return starts.insert(row[0]).second; });
}

/// A small square of numbers may as well be a few edges.
bool has_marks_of_a_matrix(SampleRows rows, std::size_t first = 0) {
  bool is_hollow = true;
  bool is_symmetric = rows.size() > 3;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    is_hollow = is_hollow && value_of(rows[row][first + row]) == 0.0;
    for (std::size_t column = 0; column < row; ++column) {
      const double one = value_of(rows[row][first + column]).value_or(0);
      const double other = value_of(rows[column][first + row]).value_or(0);
      is_symmetric = is_symmetric && std::abs(one - other) <= 1e-6 * std::abs(one);
    }
  }
  return is_hollow || is_symmetric;
}

class MatrixFinder {
 public:
  MatrixFinder(const TableSample& sample, bool is_known, TableLayout& layout)
      : sample_(sample), rows_(sample.rows), is_known_(is_known), layout_(layout) {}

  bool find() {
    if (is_lower_triangle()) return take(nullptr, {}, rows_.size(), false);
    while (!rows_.empty() && rows_[0].size() == 1 && !is_table_number(rows_[0][0]))
      rows_ = rows_.subspan(1);
    if (rows_.size() < 2 && !(rows_.size() == 1 && rows_[0].width > kWidestEdgeTable)) return false;
    const std::vector<NamedEnds> ends = find_named_ends(rows_[0].fields);
    if (!is_known_ && !ends.empty() && ends[0].is_sure && ends[0].is_by_word) return false;
    return find_with_row_names() || find_without_row_names();
  }

 private:
  static constexpr std::size_t kWidestEdgeTable = 16;

  bool take(const SampleRow* header, ColumnNames names, std::size_t width, bool has_row_names,
            bool is_two_mode = false) {
    layout_.shape = TableShape::kMatrix;
    layout_.separator = sample_.separator;
    layout_.title_lines = rows_[0].first_line - 1;
    layout_.lines_to_skip = header != nullptr ? header->last_line : layout_.title_lines;
    layout_.header.assign(names.begin(), names.end());
    layout_.width = width;
    layout_.has_row_names = has_row_names;
    layout_.is_two_mode = is_two_mode;
    return true;
  }

  bool is_lower_triangle() const {
    if (rows_.size() < 4 || !sample_.is_whole || CellCensus(rows_, 0, 0).words != 0) return false;
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      if (rows_[row].size() != row + 1) return false;
    }
    return true;
  }

  bool find_with_row_names() {
    const SampleRow& first = rows_[0];
    const SampleRows below = rows_.subspan(1);
    const bool starts_with_words =
        std::ranges::none_of(below, [](const SampleRow& row) { return is_table_number(row[0]); });
    if (!below.empty() && starts_with_words && has_distinct_starts(rows_) && first.size() > 3 &&
        CellCensus(rows_, 1, first.size() - 1).is_binary() && !first[0].empty()) {
      const std::size_t width = first.size() - 1;
      return take(nullptr, {}, width, true, !sample_.is_whole || rows_.size() != width);
    }
    const std::size_t side = rows_.size();
    if (sample_.is_whole && side > 3 && usual_width(rows_) == side + 1 &&
        has_distinct_starts(rows_) && CellCensus(rows_, 1, side).words == 0 &&
        has_marks_of_a_matrix(rows_, 1)) {
      return take(nullptr, {}, side, true);
    }
    const auto is_longer = [&](const SampleRow& row) { return row.size() > first.size(); };
    const bool lacks_corner = !first[0].empty() && std::ranges::any_of(below, is_longer);
    if (!lacks_corner && is_table_number(first[0])) return false;
    const ColumnNames names = ColumnNames(first.fields).subspan(lacks_corner ? 0 : 1);
    const bool has_empty_corner = first[0].empty();
    if (names.size() < (has_empty_corner || is_known_ || starts_with_words ? 2 : 3)) return false;

    const std::size_t named = count_named_rows(names, below);
    const CellCensus cells(below, 1, names.size());
    // A flawed matrix must get a message, and not pass for a table of edges.
    if (2 * named > below.size() && (named >= 2 || names.size() > kWidestEdgeTable) &&
        (has_empty_corner || is_known_ || names.size() > 2)) {
      return take(&first, names, names.size(), true);
    }
    // Under the wrong separator, each row is one long name with no cells.
    const bool has_cells = usual_width(below) > 1;
    if (cells.words != 0 || !has_cells || !has_distinct_starts(below)) return false;
    const bool has_numbered_header = !has_empty_corner && CellCensus({&first, 1}, 1, 0).words == 0;
    const bool is_incidence = starts_with_words
                                  ? cells.is_incidence() && (names.size() > 2 || cells.is_binary())
                                  : cells.is_binary() && names.size() > 2;
    if (is_incidence && !(has_numbered_header && first.size() < 4) &&
        (starts_with_words || has_empty_corner || lacks_corner ||
         !CellCensus(below, 0, first.size()).is_binary())) {
      return take(&first, names, names.size(), true, named == 0);
    }
    return (is_known_ || has_empty_corner) && starts_with_words &&
           take(&first, names, names.size(), true);
  }

  bool holds_a_matrix(SampleRows rows, std::size_t width) const {
    const auto is_full = [&](const SampleRow& row) { return row.width == width; };
    const CellCensus cells(rows, 0, width);
    if (width < 3 || rows.empty() || cells.words != 0 || !std::ranges::all_of(rows, is_full))
      return false;
    if (is_known_ || (cells.is_binary() && (width > 3 || rows.size() >= 3))) return true;
    // No list of edges has vertex 0 in so many rows, as a loop too.
    const auto starts_with_zeros = [](const SampleRow& row) {
      return value_of(row[0]) == 0.0 && value_of(row[1]) == 0.0;
    };
    if (width > 3 && cells.is_incidence() &&
        5 * static_cast<std::size_t>(std::ranges::count_if(rows, starts_with_zeros)) >
            rows.size()) {
      return true;
    }
    if (!sample_.is_whole) return rows.size() <= width && width > kWidestEdgeTable;
    return rows.size() == width && (width > kWidestEdgeTable / 2 || has_marks_of_a_matrix(rows));
  }

  bool find_without_row_names() {
    const SampleRow& first = rows_[0];
    const bool has_distinct_names =
        std::set(first.fields.begin(), first.fields.end()).size() == first.width;
    const bool is_one_row_over = sample_.is_whole && rows_.size() == first.width + 1;
    const auto takes_names = [&] {
      return has_distinct_names && holds_a_matrix(rows_.subspan(1), first.width) &&
             take(&first, first.fields, first.width, false);
    };
    return (is_one_row_over && takes_names()) ||
           (holds_a_matrix(rows_, first.width) && take(nullptr, {}, first.width, false)) ||
           (!is_table_number(first[0]) && takes_names());
  }

  const TableSample& sample_;
  SampleRows rows_;
  bool is_known_;
  TableLayout& layout_;
};

}  // namespace

std::optional<double> matrix_mark(std::string_view cell) {
  if (cell.empty() || marks_a_gap(cell) || equals_ignoring_case(cell, "false")) return 0;
  if (equals_ignoring_case(cell, "true") || equals_ignoring_case(cell, "x")) return 1;
  return std::nullopt;
}

std::string matrix_key(std::string_view name) {
  std::string key = lower_case(name);
  std::erase_if(key,
                [](unsigned char letter) { return letter < 0x80 && std::isalnum(letter) == 0; });
  const bool is_prefixed =
      key.size() > 1 && (name[0] == 'X' || name[0] == 'V') && key[1] >= '0' && key[1] <= '9';
  return is_prefixed ? key.substr(1) : key;
}

void find_matrix_layout(const Reading& reading, const std::vector<TableSample>& samples,
                        bool is_known, TableLayout& layout) {
  for (const TableSample& sample : samples) {
    if (!MatrixFinder(sample, is_known, layout).find()) continue;
    if (!layout.header.empty() && names_a_total(layout.header.back())) {
      reading.input.fail_at(
          layout.lines_to_skip,
          "the matrix's last column, " + excerpt(layout.header.back()) +
              ", looks like totals; remove it and any such row, or rename it if it is a vertex");
    }
    if (is_known) return;
    const bool is_two_mode = reading.options.two_mode.value_or(layout.is_two_mode);
    reading.notes.push_back((is_two_mode ? "Read the table as a matrix whose rows and columns are "
                                           "different vertices"
                                         : "Read the table as an adjacency matrix") +
                            reading.input.advice("--format edgelist reads a row an edge") + '.');
    return;
  }
  if (!is_known) return;
  // Reading it as bare numbers finds the line that is wrong.
  layout.shape = TableShape::kMatrix;
  layout.width = samples[0].rows.empty() ? 0 : samples[0].rows[0].size();
}

}  // namespace weft
