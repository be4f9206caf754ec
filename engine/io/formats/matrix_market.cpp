// The Matrix Market exchange format (Boisvert, Pozo and Remington 1996). The entry in row i and
// column j is an edge from i to j.

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/core/text.h"
#include "engine/graph/numbered_ids.h"
#include "engine/io/edge_collector.h"
#include "engine/io/format_list.h"
#include "engine/io/line_fields.h"
#include "engine/io/numbered_edge_batch.h"

namespace weft {
namespace {

/// Some collections write the banner with one percent sign.
bool is_banner(std::string_view line) {
  const std::string word = lower_case(take_word(line));
  return word == "%%matrixmarket" || word == "%matrixmarket";
}

class MatrixReader {
 public:
  explicit MatrixReader(const Reading& reading)
      : reading_(reading), input_(reading.input), fields_(reading, "%"), edges_(reading) {}

  EdgeList read() && {
    refuse_weight_column(reading_);
    read_banner();
    read_size();
    read_lines_in_parallel(
        reading_, [this] { return make_batch(); }, [this](auto line) { read_entry(line); });
    if (entries_read_ < entries_) {
      input_.fail("the file is cut off after " + format_count(entries_read_) + " of " +
                  counted(entries_, "entry", "entries"));
    }
    if (values_per_entry_ == 2 && edges_.has_weights()) {
      reading_.notes.emplace_back("Took the magnitudes of the complex values as weights.");
    }
    EdgeList edges = std::move(edges_).finish(
        numbered_ids(reading_.host, order_, 1),
        is_general_ || is_skew_ ? Direction::kDirected : Direction::kUndirected);
    edges.undirected_if_mirrored = true;
    return edges;
  }

 private:
  std::string take_keyword(Names allowed) {
    std::string word = lower_case(fields_.word());
    if (std::ranges::count(allowed, word) != 0) return word;
    std::string list;
    for (const std::string_view option : allowed) {
      list.append(list.empty() ? "" : " or ").append(option);
    }
    input_.fail("the banner has " + excerpt(word) + " where it should say " + list);
  }

  void read_banner() {
    std::string_view line;
    while (input_.next_line(line) && trim(line).empty()) {
    }
    if (!is_banner(line)) {
      input_.fail(
          "a Matrix Market file starts with %%MatrixMarket; for a list of edges, use --format "
          "edgelist");
    }
    fields_.start(line);
    fields_.word();
    take_keyword({"matrix"});
    is_array_ = take_keyword({"coordinate", "array"}) == "array";
    const std::string field = take_keyword({"real", "double", "integer", "complex", "pattern"});
    values_per_entry_ = field == "pattern" ? 0 : (field == "complex" ? 2 : 1);
    if (is_array_ && values_per_entry_ == 0) input_.fail("an array cannot be a pattern");
    const std::string symmetry =
        take_keyword({"general", "symmetric", "skew-symmetric", "hermitian"});
    is_general_ = symmetry == "general";
    is_skew_ = symmetry == "skew-symmetric";
  }

  void read_size() {
    if (!fields_.next_filled_line()) input_.fail("the file ends before the size line");
    order_ = fields_.vertex_count("number of rows");
    const std::uint64_t columns = fields_.count("number of columns");
    if (columns != order_) {
      input_.fail("the matrix has " + counted(order_, "row") + " and " +
                  counted(columns, "column") + ", but a graph's matrix is square");
    }
    if (is_array_) {
      const std::uint64_t below_diagonal = columns * (columns - 1) / 2;
      entries_ = is_general_ ? columns * columns : below_diagonal + (is_skew_ ? 0 : columns);
      row_ = first_row_of(0);
    } else {
      entries_ = fields_.count("number of entries");
    }
    fields_.expect_line_end();
  }

  Vertex first_row_of(Vertex column) const { return is_general_ ? 0 : column + (is_skew_ ? 1 : 0); }

  double take_value() {
    double value = values_per_entry_ == 0 ? 1 : fields_.weight("entry's value");
    if (values_per_entry_ == 2) value = std::hypot(value, fields_.weight("entry's value"));
    if (!std::isfinite(value)) input_.fail("the value's magnitude is too large");
    fields_.expect_line_end();
    return value;
  }

  /// The triangle that the file leaves out matters only if the graph may come out directed.
  void add_entry(Vertex row, Vertex column, double value) {
    const auto weight = [&](double sign) {
      return values_per_entry_ != 0 ? std::optional(sign * value) : std::nullopt;
    };
    edges_.add(row, column, weight(1));
    if (!is_general_ && row != column && reading_.options.directed.value_or(is_skew_)) {
      edges_.add(column, row, weight(is_skew_ && values_per_entry_ == 1 ? -1 : 1));
    }
  }

  std::unique_ptr<LineBatch> make_batch() {
    const bool is_ordinary = !is_array_ && values_per_entry_ < 2;
    const NumberedEdgeBatch::Form form{"", is_ordinary ? order_ : 0, values_per_entry_ == 1};
    return std::make_unique<NumberedEdgeBatch>(form, [this](auto batch) {
      if (batch.size() > entries_ - entries_read_) return false;
      entries_read_ += batch.size();
      for (const ListedEdge& entry : batch)
        add_entry(entry.source, entry.target, entry.weight.value_or(1));
      return true;
    });
  }

  void read_entry(std::string_view line) {
    if (!fields_.start(line)) return;
    if (entries_read_++ == entries_) {
      input_.fail("the size line promises " + counted(entries_, "entry", "entries") +
                  ", and this is one more");
    }
    if (is_array_) {
      if (const double value = take_value(); value != 0) add_entry(row_, column_, value);
      if (++row_ == order_) row_ = first_row_of(++column_);
    } else {
      const Vertex row = fields_.vertex("row", 1, order_);
      const Vertex column = fields_.vertex("column", 1, order_);
      add_entry(row, column, take_value());
    }
  }

  const Reading& reading_;
  TextInput& input_;
  LineFields fields_;
  EdgeCollector edges_;
  bool is_array_ = false;
  bool is_general_ = false;
  bool is_skew_ = false;
  int values_per_entry_ = 0;
  Vertex order_ = 0;
  std::uint64_t entries_ = 0;
  std::uint64_t entries_read_ = 0;
  Vertex row_ = 0;  // of an array's next entry
  Vertex column_ = 0;
};

void write_matrix(const Writing& writing) {
  const Graph& graph = writing.graph;
  const std::string order = std::to_string(graph.vertex_count());
  writing.output << "%%MatrixMarket matrix coordinate " << (graph.weighted ? "real" : "pattern")
                 << (graph.directed ? " general\n" : " symmetric\n") << order << ' ' << order << ' '
                 << std::to_string(graph.edge_count() + graph.self_loops.size()) << '\n';
  writing.for_each_edge([&](WrittenEdge edge) {
    if (!graph.directed) std::swap(edge.source, edge.target);  // into the lower triangle
    writing.output << std::to_string(edge.source + 1) << ' ' << std::to_string(edge.target + 1);
    if (graph.weighted) writing.output << ' ' << format_exact(edge.weight);
    writing.output << '\n';
  });
  writing.warn_of_lost_ids("Matrix Market", 1);
  writing.warn_of_lost_fields(writing.vertex_fields(), writing.edge_fields());
}

}  // namespace

Format matrix_market_format() {
  return {.name = "mtx",
          .title = "Matrix Market",
          .extensions = {".mtx", ".mm"},
          .recognise = [](const TextInput& input) { return is_banner(input.head()); },
          .read = [](const Reading& reading) { return MatrixReader(reading).read(); },
          .write = write_matrix,
          .holds_repeats = false};
}

}  // namespace weft
