// Edge lists and CSV edge tables: a row an edge, with or without a header.

#include <algorithm>
#include <utility>

#include "engine/core/text.h"
#include "engine/io/edge_collector.h"
#include "engine/io/format_list.h"
#include "engine/io/formats/adjacency_matrix.h"
#include "engine/io/id_index.h"
#include "engine/io/parallel_lines.h"
#include "engine/io/result_tables.h"
#include "engine/io/table_layout.h"
#include "engine/io/table_weights.h"

namespace weft {
namespace {

/// What has been read so far.
struct EdgeTable {
  explicit EdgeTable(const Reading& reading)
      : options(reading.options),
        layout(guess_table_layout(reading)),
        weights(reading, layout.separator),
        edges(reading) {
    edges.attributes().expect_table_cells(layout.separator);
    for (const std::size_t column : layout.attributes) {
      edges.attributes().add_column(without_formula_guard(layout.header[column]));
    }
  }

  bool is_spaced() const { return layout.separator == kWhitespace; }
  std::string_view id_in(const TableRow& row, std::size_t column) const {
    return is_spaced() ? row[column] : without_formula_guard(row[column]);
  }
  std::string_view weight_in(const TableRow& row) const {
    return layout.weight ? row[*layout.weight] : std::string_view();
  }
  /// Nothing for a word that is no direction.
  std::optional<Direction> direction_in(const TableRow& row) const {
    if (!layout.type || row[*layout.type].empty()) return Direction::kUnstated;
    const Direction direction = direction_named(row[*layout.type]);
    if (direction == Direction::kUnstated && !options.directed) return std::nullopt;
    return direction;
  }
  bool holds_no_data(const TableRow& row) const {
    return row.size() == 0 || std::ranges::equal(row.fields(), layout.header);
  }
  bool has_right_width(const TableRow& row) const {
    if (!layout.header.empty()) return row.size() <= layout.width;
    if (layout.width <= 3) return row.size() <= 3;
    return row.size() == layout.width ||
           (row.size() < layout.width && (!is_spaced() || row.size() == 1));
  }

  const LoadOptions& options;
  TableLayout layout;
  TableWeights weights;
  IdIndex ids;
  EdgeCollector edges;
};

/// Rows that are plain edges. Ids that the table knows already are looked up in parallel; the new
/// ones get their numbers at commit(), in the file's order.
class EdgeRows : public LineBatch {
 public:
  explicit EdgeRows(EdgeTable& table) : table_(table), row_(table.layout.separator) {}

  bool add(std::string_view line) override {
    if (is_comment(line) || row_.split(line) != TableRow::Status::kComplete) return false;
    return table_.holds_no_data(row_) || add_edge(row_);
  }

  bool add_edge(const TableRow& row) {
    const TableLayout& layout = table_.layout;
    const std::string_view source = table_.id_in(row, layout.source);
    const std::string_view target = table_.id_in(row, layout.target);
    if (source.empty() || target.empty() || !table_.has_right_width(row)) return false;
    const std::optional<Direction> direction = table_.direction_in(row);
    if (!direction) return false;
    if (const std::string_view field = table_.weight_in(row); !field.empty()) {
      const std::optional<double> weight = table_.weights.read_if_ordinary(field);
      if (!weight) return false;
      weights_.resize(size_);
      weights_.push_back(weight);
    }
    ends_.add(source);
    ends_.add(target);
    if (layout.type) directions_.push_back(*direction);
    for (const std::size_t column : layout.attributes) {
      cells_.push_back(without_formula_guard(row[column]));
    }
    ++size_;
    return true;
  }

  void finish() override { ends_.look_up(table_.ids); }

  bool commit() override {
    EdgeCollector& edges = table_.edges;
    const std::vector<Vertex> ends = std::move(ends_).intern(table_.ids);
    const std::size_t columns = table_.layout.attributes.size();
    for (std::size_t edge = 0; edge < size_; ++edge) {
      for (std::size_t column = 0; column < columns; ++column) {
        edges.attributes().set(column, edges.size(), cells_[edge * columns + column]);
      }
      edges.add(ends[2 * edge], ends[2 * edge + 1],
                edge < weights_.size() ? weights_[edge] : std::nullopt,
                directions_.empty() ? Direction::kUnstated : directions_[edge]);
    }
    return true;
  }

 private:
  EdgeTable& table_;
  TableRow row_;
  std::size_t size_ = 0;
  IdBatch ends_;
  std::vector<std::optional<double>> weights_;
  std::vector<Direction> directions_;
  Texts cells_;
};

class EdgeTableReader {
 public:
  explicit EdgeTableReader(const Reading& reading)
      : reading_(reading),
        input_(reading.input),
        table_(reading),
        layout_(table_.layout),
        row_(layout_.separator) {}

  EdgeList read() && {
    for (std::string_view line;
         input_.line_number() < layout_.lines_to_skip && input_.next_line(line);) {
    }
    read_lines_in_parallel(
        reading_, [this] { return std::make_unique<EdgeRows>(table_); },
        [this](std::string_view line) { read_row(line); });
    if (table_.edges.size() == 0 && layout_.header.empty()) {
      throw InputError(input_.path(), "the file holds no edges: no line has two ids");
    }
    table_.weights.check_for_ambiguity();
    write_notes();
    EdgeList edges =
        std::move(table_.edges).finish(std::move(table_.ids).release(), Direction::kUndirected);
    if (layout_.weight && !layout_.header.empty()) {
      edges.name_weights(layout_.header[*layout_.weight]);
    }
    return edges;
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const { input_.fail_at(row_line_, cause); }

  bool has_all_separators(std::string_view line) const {
    return !table_.is_spaced() && !layout_.header.empty() &&
           std::ranges::count(line, layout_.separator) + std::size_t{1} >= layout_.width;
  }

  void read_row(std::string_view line) {
    row_line_ = input_.line_number();
    const bool is_full = has_all_separators(line);
    if (is_comment(line)) {
      // Hashtags are common ids, so below a header a full row that starts with one is no comment.
      if (!is_full || line.size() < 2 || line[0] != '#' || is_blank(line[1])) return;
      ++hashtag_rows_;
    }
    row_.read_or_fail(line, input_);
    if (table_.holds_no_data(row_)) return;
    check_width();
    if (!input_.line_is_ended() && !is_full) check_last_row();
    if (row_[layout_.source].empty()) fail("the row has no source");
    const std::string_view weight = table_.weight_in(row_);
    if (!weight.empty()) table_.weights.read(weight, row_line_);
    if (!table_.direction_in(row_)) {
      fail("the type " + excerpt(row_[layout_.type.value_or(0)]) +
           " is neither Directed nor Undirected; --directed or --undirected settles it for all "
           "rows");
    }
    if (EdgeRows rows(table_); rows.add_edge(row_)) {
      rows.commit();
    } else {
      add_lone_vertex();
    }
  }

  void check_width() const {
    if (table_.has_right_width(row_)) return;
    fail("the row has " + counted(row_.size(), "field") + ", but the " +
         (layout_.header.empty() ? "first row" : "header") + " has " +
         std::to_string(layout_.width) +
         "; each row must be one edge, with quotes round a field that holds the separator");
  }

  void check_last_row() const {
    const bool lacks_weight = table_.edges.has_weights() && table_.weight_in(row_).empty();
    if (table_.edges.size() != 0 && lone_vertices_ == 0 &&
        (row_[layout_.target].empty() || lacks_weight)) {
      fail("the last row stops short, so the file looks cut off; if it is whole, end that line");
    }
  }

  void add_lone_vertex() {
    const std::string_view id = row_[layout_.source];
    const char* const others = layout_.header.empty() ? ",;\t " : ",;\t";
    if (row_.size() == 1 && !row_.starts_with_quote() &&
        id.find_first_of(others) != std::string::npos) {
      fail(excerpt(id) + " is not separated like the other rows; put a lone id in quotes");
    }
    if (!table_.weight_in(row_).empty()) {
      fail("the row has a weight but no target; if it is a total, delete it");
    }
    table_.ids.intern(table_.id_in(row_, layout_.source));
    if (lone_vertices_++ == 0) first_lone_line_ = row_line_;
  }

  void write_notes() const {
    std::vector<std::string>& notes = reading_.notes;
    if (layout_.weight && table_.edges.has_weights()) {
      const std::string column = layout_.header.empty() ? std::to_string(*layout_.weight + 1)
                                                        : excerpt(layout_.header[*layout_.weight]);
      notes.push_back(
          "Took weights from column " + column +
          (table_.weights.has_decimal_comma() ? ", with the comma as decimal mark." : "."));
    }
    if (lone_vertices_ != 0) {
      notes.push_back("Read " + counted(lone_vertices_, "row") +
                      " with no target as naming only a vertex, first on line " +
                      std::to_string(first_lone_line_) + ".");
    }
    if (hashtag_rows_ != 0) {
      notes.push_back("Read " + counted(hashtag_rows_, "row") +
                      " starting with # as data; a comment has a space after its #.");
    }
  }

  const Reading& reading_;
  TextInput& input_;
  EdgeTable table_;
  const TableLayout& layout_;
  TableRow row_;
  std::uint64_t row_line_ = 0;
  std::uint64_t lone_vertices_ = 0;
  std::uint64_t first_lone_line_ = 0;
  std::uint64_t hashtag_rows_ = 0;
};

EdgeList read_table(const Reading& reading) {
  const std::optional<MatrixLayout> matrix = guess_matrix_layout(reading);
  return matrix ? read_adjacency_matrix(reading, *matrix) : EdgeTableReader(reading).read();
}

template <char Separator>
void write_table(const Writing& writing) {
  write_graph_as_table(writing, Separator);
}

}  // namespace

std::vector<Format> table_formats() {
  std::vector<Format> tables{{.name = "edgelist",
                              .title = "Edge list",
                              .extensions = {".txt", ".edges", ".edgelist", ".el", ".ncol"},
                              .write = write_table<kWhitespace>},
                             {.name = "csv",
                              .title = "CSV edge table",
                              .extensions = {".csv"},
                              .write = write_table<','>,
                              .table_separator = ','},
                             {.name = "tsv",
                              .title = "TSV edge table",
                              .extensions = {".tsv"},
                              .write = write_table<'\t'>,
                              .table_separator = '\t'},
                             {.name = "matrix", .title = "Adjacency matrix", .extensions = {}}};
  for (Format& format : tables) {
    format.read = read_table;
    format.is_table = true;
  }
  return tables;
}

}  // namespace weft
