// Edge lists and edge tables: a row an edge, with or without a header.

#include <algorithm>
#include <utility>

#include "engine/core/text.h"
#include "engine/io/cell_text.h"
#include "engine/io/edge_collector.h"
#include "engine/io/formats/table_readers.h"
#include "engine/io/id_index.h"
#include "engine/io/parallel_lines.h"
#include "engine/io/tables/all_pairs.h"
#include "engine/io/tables/counts_line.h"
#include "engine/io/tables/ids.h"
#include "engine/io/tables/weights.h"

namespace weft {
namespace {

/// Rows of one kind, for a note.
struct Tally {
  std::uint64_t count = 0;
  std::uint64_t first_line = 0;

  void add(std::uint64_t line) {
    if (count++ == 0) first_line = line;
  }
  void note(const Reading& reading, const char* verb, const char* what) const {
    if (count == 0) return;
    reading.notes.push_back(verb + counted(count, "row") + what + ", first on line " +
                            std::to_string(first_line) + '.');
  }
};

/// What has been read so far.
struct EdgeTable {
  EdgeTable(const Reading& reading, const TableLayout& table_layout)
      : options(reading.options),
        layout(table_layout),
        source(layout.column_of(ColumnRole::kSource).value_or(0)),
        target(layout.column_of(ColumnRole::kTarget).value_or(1)),
        weight(layout.column_of(ColumnRole::kWeight)),
        direction(layout.column_of(ColumnRole::kDirection)),
        id_cells(reading, layout),
        weights(reading, layout),
        edges(reading) {
    edges.attributes().expect_table_cells(
        layout.separator, layout.decimal_mark ? layout.decimal_mark : layout.usual_mark);
    for (std::size_t column = 0; column < layout.roles.size(); ++column) {
      const ColumnRole role = layout.roles[column];
      if (role != ColumnRole::kAttribute && role != ColumnRole::kTime && role != ColumnRole::kKey)
        continue;
      attributes.push_back(column);
      edges.attributes().add_column(without_formula_guard(layout.names[column]));
    }
  }

  bool is_spaced() const { return layout.separator == kWhitespace; }
  std::string_view weight_in(const TableRow& row) const {
    const std::string_view field = weight ? row[*weight] : std::string_view();
    return field.empty() || marks_a_gap(field) ? std::string_view() : field;
  }
  /// Nothing for a word that is no direction.
  std::optional<Direction> direction_in(const TableRow& row) const {
    if (!direction || row[*direction].empty()) return Direction::kUnstated;
    const Direction stated = direction_named(row[*direction]);
    if (stated == Direction::kUnstated && !options.directed) return std::nullopt;
    return stated;
  }
  /// Whether a row of two whole numbers is an edge between those ids, and nothing more.
  bool takes_bare_pairs() const {
    return source == 0 && target == 1 && layout.width <= 3 && attributes.empty() && !direction &&
           !layout.presence && (layout.header.empty() || !parse_count(layout.header[0]));
  }
  bool holds_no_data(const TableRow& row) const {
    return row.size() == 0 || std::ranges::equal(row.fields(), layout.header);
  }
  /// Between blanks, a field that is left out shifts the others.
  bool has_right_width(const TableRow& row) const {
    const bool may_be_short =
        !layout.header.empty() || !is_spaced() || layout.width <= 3 || row.size() == 1;
    return row.size() == layout.width || (row.size() < layout.width && may_be_short);
  }

  const LoadOptions& options;
  const TableLayout& layout;
  std::size_t source;
  std::size_t target;
  std::optional<std::size_t> weight;
  std::optional<std::size_t> direction;
  std::vector<std::size_t> attributes{};
  IdCells id_cells;
  TableWeights weights;
  IdIndex ids{};
  EdgeCollector edges;
  std::vector<RowNumber> absent{};  // see TableLayout::presence
  Tally lone_vertices{};
};

/// Rows that are plain edges. Ids that the table knows already are looked up in parallel; the new
/// ones get their numbers at commit(), in the file's order.
class EdgeBatch : public LineBatch {
 public:
  explicit EdgeBatch(EdgeTable& table)
      : table_(table), row_(table.layout.separator), takes_bare_pairs_(table.takes_bare_pairs()) {}

  bool add(std::string_view line) override {
    if (takes_bare_pairs_ && add_numbers(line)) return true;
    if (lone_ != 0 || is_comment(line) || row_.split(line) != TableRow::Status::kComplete)
      return false;
    return table_.holds_no_data(row_) || add_edge(row_);
  }

  bool add_edge(const TableRow& row) {
    const std::string_view source = table_.id_cells.id_in(row, table_.source, source_spelling_);
    const std::string_view target = table_.id_cells.id_in(row, table_.target, target_spelling_);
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
    if (table_.direction) directions_.push_back(*direction);
    for (const std::size_t column : table_.attributes)
      cells_.push_back(without_formula_guard(row[column]));
    if (const auto presence = table_.layout.presence; presence && says_no_edge(row[*presence])) {
      absent_.push_back(size_);
    }
    ++size_;
    return true;
  }

  void finish() override { ends_.look_up(table_.ids); }

  bool commit() override {
    EdgeCollector& edges = table_.edges;
    std::vector<Vertex> ends = std::move(ends_).intern(table_.ids);
    const std::size_t columns = table_.attributes.size();
    for (const std::size_t edge : absent_) table_.absent.push_back(edges.size() + edge);
    table_.lone_vertices.count += lone_;
    if (columns == 0 && weights_.empty() && directions_.empty()) {
      ends.resize(2 * size_);
      edges.add_bare(std::move(ends));
      return true;
    }
    for (std::size_t place = 2; place < ends.size(); ++place) {
      if (ends[place] == kNoVertex) ends[place] = ends[place - 2];
    }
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
  /// Most large files are just such rows, with perhaps their isolated vertices at the end.
  bool add_numbers(std::string_view line) {
    const unsigned least = table_.lone_vertices.count == 0 ? 2 : 1;
    const unsigned count =
        ends_.add_numbers(line, table_.layout.separator, least, lone_ == 0 ? 2 : 1);
    size_ += count / 2;
    lone_ += count % 2;
    return count != 0;
  }

  EdgeTable& table_;
  TableRow row_;
  bool takes_bare_pairs_;
  std::size_t lone_ = 0;  // ids after the edges
  std::string source_spelling_;
  std::string target_spelling_;
  std::size_t size_ = 0;
  IdBatch ends_;
  std::vector<std::optional<double>> weights_;
  std::vector<Direction> directions_;
  std::vector<std::size_t> absent_;
  Texts cells_;
};

class EdgeTableReader {
 public:
  EdgeTableReader(const Reading& reading, const TableLayout& layout)
      : reading_(reading),
        input_(reading.input),
        layout_(layout),
        table_(reading, layout),
        row_(layout.separator) {}

  EdgeList read() && {
    read_lines_in_parallel(
        reading_, [this] { return std::make_unique<EdgeBatch>(table_); },
        [this](std::string_view line) { read_row(line); },
        {[this] { table_.edges.store_waiting(EdgeCollector::kSources); },
         [this] { table_.edges.store_waiting(EdgeCollector::kTargets); }});
    table_.ids.spell_waiting(reading_.host);
    const bool adds_first_row = layout_.counts && add_unless_counts(*layout_.counts);
    if (table_.edges.size() == 0 && layout_.header.empty()) {
      throw InputError(input_.path(), "the file holds no edges: no line has two ids");
    }
    table_.weights.check_for_ambiguity();
    write_notes();
    const bool follows_header = layout_.declares_direction && !table_.direction;
    EdgeList edges = std::move(table_.edges)
                         .finish(std::move(table_.ids).release(),
                                 follows_header ? Direction::kDirected : Direction::kUndirected);
    edges.undirected_if_mirrored = follows_header;
    if (table_.weight && !layout_.header.empty()) edges.name_weights(layout_.names[*table_.weight]);
    drop_absent_pairs(reading_, edges, table_.absent);
    if (adds_first_row) move_last_row_to_front(edges);
    return edges;
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const { input_.fail_at(row_line_, cause); }

  bool is_full() const {
    return row_.width() >= layout_.width ||
           (layout_.header.empty() && layout_.width == 3 && row_.width() == 2);
  }

  bool is_data_after_all(std::string_view comment) {
    const bool is_row = row_.split(comment) == TableRow::Status::kComplete && is_full() &&
                        table_.has_right_width(row_) && row_.size() > 1;
    const bool is_tight = may_be_marked_id(comment);
    if (is_row && is_tight && layout_.has_marked_ids) {
      marked_rows_.add(row_line_);
      return true;
    }
    if (is_row && (is_tight || (!table_.is_spaced() && table_.edges.size() != 0)))
      commented_rows_.add(row_line_);
    return false;
  }

  void read_row(std::string_view line) {
    row_line_ = input_.line_number();
    if (is_comment(line) && !is_data_after_all(line)) return;
    row_.read_or_fail(line, input_);
    if (table_.holds_no_data(row_)) return;
    check_width();
    const bool has_all_separators = !table_.is_spaced() && !layout_.header.empty() && is_full();
    if (!input_.line_is_ended() && !has_all_separators) check_last_row();
    if (row_[table_.source].empty()) fail("the row has no source; give it one, or delete it");
    const std::string_view weight = table_.weight_in(row_);
    if (!weight.empty()) table_.weights.read(weight, row_line_);
    if (!table_.direction_in(row_)) {
      fail("the type " + excerpt(row_[table_.direction.value_or(0)]) +
           " is neither Directed nor Undirected" +
           input_.advice("--directed or --undirected settles it for all rows",
                         "choose the direction as you import it"));
    }
    if (EdgeBatch batch(table_); batch.add_edge(row_)) {
      batch.finish();
      batch.commit();
    } else {
      add_lone_vertex();
    }
  }

  void check_width() const {
    if (table_.has_right_width(row_)) return;
    fail("the row has " + counted(row_.size(), "field") + ", but the " +
         (layout_.header.empty() ? "others have " : "header has ") + std::to_string(layout_.width) +
         "; each row must be one edge, with quotes round a field that holds the separator");
  }

  void check_last_row() const {
    const bool lacks_weight =
        table_.weight && table_.edges.has_weights() && row_[*table_.weight].empty();
    if (table_.edges.size() != 0 && table_.lone_vertices.count == 0 &&
        (row_[table_.target].empty() || lacks_weight)) {
      fail("the last row stops short, so the file looks cut off; if it is whole, end that line");
    }
  }

  void add_lone_vertex() {
    const std::string_view first = row_[table_.source];
    const char* const others = layout_.header.empty() ? ",;\t " : ",;\t";
    if (row_.size() == 1 && !row_.is_quoted(0) &&
        first.find_first_of(others) != std::string::npos) {
      fail(excerpt(first) + " is not separated like the other rows; put a lone id in quotes");
    }
    if (row_[table_.target].empty() && !table_.weight_in(row_).empty()) {
      fail("the row has a weight but no target; if it is a total, delete it");
    }
    for (const std::size_t column : {table_.source, table_.target}) {
      table_.id_cells.ask_if_in_doubt(row_, column, row_line_);
      std::string spelling;
      const std::string_view id = table_.id_cells.id_in(row_, column, spelling);
      if (!id.empty()) table_.ids.intern(id);
    }
    table_.lone_vertices.add(row_line_);
  }

  bool add_unless_counts(const CountsLine& first) {
    EdgeCollector& edges = table_.edges;
    const bool have_weights =
        layout_.roles[2] == ColumnRole::kWeight ? edges.has_weights() : first.fields.size() > 2;
    if (holds_counts(reading_, first, table_.ids, edges.size(), have_weights)) return false;
    const Vertex source = table_.ids.intern(first.fields[0]);
    edges.add(
        source, table_.ids.intern(first.fields[1]),
        first.fields.size() > 2 && table_.weight ? parse_real(first.fields[2]) : std::nullopt);
    return true;
  }

  void write_notes() const {
    if (table_.weight && table_.edges.has_weights()) {
      const std::string& name = layout_.names[*table_.weight];
      reading_.notes.push_back(
          "Took weights from column " +
          (name.empty() ? std::to_string(*table_.weight + 1) : excerpt(name)) +
          (table_.weights.has_decimal_comma() ? ", with the comma as decimal mark." : "."));
    }
    table_.lone_vertices.note(reading_, "Read ", " with an end missing as naming only a vertex");
    marked_rows_.note(reading_, "Read ", " that started like a comment as data");
    commented_rows_.note(reading_, "Skipped ", " that had been made a comment");
  }

  const Reading& reading_;
  TextInput& input_;
  const TableLayout& layout_;
  EdgeTable table_;
  TableRow row_;
  std::uint64_t row_line_ = 0;
  Tally marked_rows_;
  Tally commented_rows_;
};

}  // namespace

EdgeList read_edge_table(const Reading& reading, const TableLayout& layout) {
  return EdgeTableReader(reading, layout).read();
}

}  // namespace weft
