// A table whose cell in row i and column j weighs the edge from i to j.

#include <algorithm>
#include <map>
#include <utility>

#include "engine/core/text.h"
#include "engine/io/formats/table_readers.h"
#include "engine/io/id_index.h"
#include "engine/io/line_fields.h"
#include "engine/io/matrix_cells.h"
#include "engine/io/sides.h"
#include "engine/io/tables/matrix_layout.h"
#include "engine/io/tables/weights.h"

namespace weft {
namespace {

class MatrixTableReader {
 public:
  MatrixTableReader(const Reading& reading, const TableLayout& layout)
      : reading_(reading),
        input_(reading.input),
        layout_(layout),
        weights_(reading, layout),
        names_(layout.width),
        has_row_(layout.width) {}

  EdgeList read() && {
    refuse_weight_column(reading_);
    name_columns();
    TableRow row(layout_.separator);
    for (std::string_view line; input_.next_line(line);) {
      if (is_comment(line) && !(layout_.has_row_names && may_be_marked_id(line))) continue;
      row.read_or_fail(line, input_);
      if (row.size() != 0 || (!layout_.has_row_names && row.width() == layout_.width)) add_row(row);
    }
    if (!layout_.is_two_mode && rows_ != layout_.width) {
      ask("the matrix has " + counted(layout_.width, "column") + " but only " +
          counted(rows_, "row"));
    }
    weights_.check_for_ambiguity();
    Texts ids;
    for (const std::string& name : names_) ids.push_back(name);
    if (!layout_.is_two_mode) return std::move(cells_).finish(reading_, std::move(ids));
    EdgeList edges = std::move(cells_).as_listed(reading_);
    join_sides(reading_, edges, std::move(row_ids_).release(), ids);
    return edges;
  }

 private:
  [[noreturn]] void ask(const std::string& cause) const {
    input_.ask_at(
        input_.line_number(),
        cause +
            input_.advice("if rows and columns are different vertices, use --two-mode, "
                          "and if each row is an edge, --format edgelist",
                          "choose two sets of ends if rows and columns are different vertices"));
  }

  void name_columns() {
    for (Vertex column = 0; column < layout_.width; ++column) {
      names_[column] = layout_.header.empty() ? std::to_string(column + 1)
                                              : without_formula_guard(layout_.header[column]);
      if (names_[column].empty() || column_ids_.intern(names_[column]) != column) {
        input_.fail_at(layout_.lines_to_skip, "the matrix's column " + std::to_string(column + 1) +
                                                  " has no name of its own");
      }
      const auto [entry, is_new] = by_key_.emplace(matrix_key(names_[column]), column);
      if (!is_new) entry->second = kNoVertex;
    }
  }

  Vertex vertex_of_row(const TableRow& row) {
    const std::string name = layout_.has_row_names ? std::string(without_formula_guard(row[0]))
                                                   : std::to_string(rows_ + 1);
    if (name.empty()) input_.fail("this row of the matrix has no name");
    if (layout_.is_two_mode || (layout_.has_row_names && layout_.header.empty())) {
      if (row_ids_.intern(name) != rows_)
        input_.fail("the matrix has a second row " + excerpt(name));
      if (!layout_.is_two_mode) names_[rows_] = name;
      return rows_;
    }
    if (!layout_.has_row_names) return rows_;
    Vertex vertex = column_ids_.find(name);
    if (const auto alike = by_key_.find(matrix_key(name));
        vertex == kNoVertex && alike != by_key_.end()) {
      vertex = alike->second;
    }
    if (vertex == kNoVertex) ask("the matrix has a row " + excerpt(name) + " but no such column");
    if (has_row_[vertex]) input_.fail("the matrix has a second row " + excerpt(name));
    has_row_[vertex] = true;
    names_[vertex] = name;
    return vertex;
  }

  void add_row(const TableRow& row) {
    const std::size_t first_cell = layout_.has_row_names ? 1 : 0;
    const std::size_t cells = std::max(row.size(), first_cell) - first_cell;
    // Between blanks, only the cells of an upper triangle can be left out.
    const bool is_cut = layout_.separator == kWhitespace && cells < layout_.width &&
                        (layout_.is_two_mode || cells - rows_ > 1);
    if (cells > layout_.width || is_cut) {
      input_.fail("this row does not fit a matrix of " + counted(layout_.width, "column"));
    }
    if (!layout_.is_two_mode && rows_ == layout_.width) {
      ask("this row does not fit a square matrix of " + counted(layout_.width, "column"));
    }
    const Vertex source = vertex_of_row(row);
    ++rows_;
    for (Vertex target = 0; target < cells; ++target) {
      const std::string_view cell = row[first_cell + target];
      const std::optional<double> mark = cell == "0" ? 0 : matrix_mark(cell);
      const bool is_diagonal = source == target && !layout_.is_two_mode;
      if (is_diagonal && !is_table_number(cell)) continue;
      if (mark == 0.0 && cell != "0" && !equals_ignoring_case(cell, "false")) continue;
      cells_.add(source, target, mark ? *mark : weights_.read(cell, input_.line_number()));
    }
  }

  const Reading& reading_;
  TextInput& input_;
  const TableLayout& layout_;
  TableWeights weights_;
  std::vector<std::string> names_;  // of the columns
  IdIndex column_ids_;
  std::map<std::string, Vertex> by_key_;
  IdIndex row_ids_;
  std::vector<bool> has_row_;
  Vertex rows_ = 0;
  MatrixCells cells_;
};

}  // namespace

EdgeList read_adjacency_matrix(const Reading& reading, const TableLayout& layout) {
  return MatrixTableReader(reading, layout).read();
}

}  // namespace weft
