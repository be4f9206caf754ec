// Pajek's networks and projects (Batagelj and Mrvar): sections that start with `*`.

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "engine/core/text.h"
#include "engine/graph/numbered_ids.h"
#include "engine/io/appearance.h"
#include "engine/io/format_list.h"
#include "engine/io/history.h"
#include "engine/io/line_fields.h"
#include "engine/io/numbered_edge_batch.h"

namespace weft {
namespace {

constexpr std::string_view kCommentMarks = "%#";

bool is_pajek(const TextInput& input) {
  const std::vector<Words> rows = first_rows(input.head(), 1, kCommentMarks);
  const std::string keyword = rows.empty() ? "" : lower_case(rows[0][0]);
  return keyword == "*vertices" || keyword == "*network";
}

class PajekReader {
 public:
  explicit PajekReader(const Reading& reading)
      : reading_(reading),
        input_(reading.input),
        fields_(reading, kCommentMarks),
        attributes_(reading),
        edges_(reading) {}

  EdgeList read() && {
    refuse_weight_column(reading_);
    read_lines_in_parallel(
        reading_, [this] { return make_batch(); }, [this](auto line) { read_line(line); });
    end_section();
    note_first_of_graphs(reading_, networks_);
    EdgeList edges =
        std::move(edges_).finish(numbered_ids(reading_.host, vertices_, 1), Direction::kUndirected);
    edges.attributes = std::move(attributes_).finish(vertices_);
    edges.undirected_if_mirrored = has_matrix_ && !has_arcs_;
    return edges;
  }

 private:
  enum class Section { kNone, kVertices, kPairs, kLists, kMatrix, kValues, kSkipped };

  void begin_section() {
    const std::string keyword = lower_case(fields_.word());
    if (keyword == "*network") {
      section_ = Section::kNone;
    } else if (keyword == "*vertices") {
      begin_vertices();
    } else if (keyword == "*partition" || keyword == "*vector") {
      const std::string name(fields_.rest().starts_with('"') ? fields_.text() : fields_.rest());
      section_ = networks_ == 1 ? Section::kValues : Section::kSkipped;
      values_name_ = name.empty() ? keyword.substr(1) : name;
      cells_read_ = 0;
    } else if (keyword == "*permutation" || keyword == "*cluster" || keyword == "*hierarchy") {
      section_ = Section::kSkipped;
    } else {
      begin_edges(keyword);
    }
  }

  void begin_vertices() {
    if (section_ == Section::kValues) {
      if (fields_.count("number of vertices") != vertices_) section_ = Section::kSkipped;
    } else if (networks_ != 0) {
      if (section_ != Section::kSkipped) ++networks_;
      section_ = Section::kSkipped;
    } else {
      networks_ = 1;
      section_ = Section::kVertices;
      vertices_ = fields_.vertex_count("number of vertices");
      if (!fields_.at_line_end()) read_modes();
    }
  }

  /// In a two-mode network, the first vertices are of one kind and the rest of another.
  void read_modes() {
    const std::uint64_t first_mode = fields_.count("size of the first mode");
    if (first_mode > vertices_) input_.fail("the first mode has more vertices than the network");
    first_mode_ = static_cast<Vertex>(first_mode);
    const std::size_t column = attributes_.column("mode");
    for (Vertex vertex = 0; vertex < vertices_ && first_mode_ != 0; ++vertex) {
      attributes_.set(column, vertex, vertex < first_mode_ ? "1" : "2");
    }
  }

  void begin_edges(const std::string& keyword) {
    if (keyword == "*arcs" || keyword == "*edges") {
      section_ = Section::kPairs;
    } else if (keyword == "*arcslist" || keyword == "*edgeslist") {
      section_ = Section::kLists;
    } else if (keyword == "*matrix") {
      section_ = Section::kMatrix;
    } else {
      input_.fail(excerpt(keyword) + " is no section that Weft knows");
    }
    if (networks_ == 0) input_.fail("*Vertices must come before " + excerpt(keyword));
    if (networks_ > 1) section_ = Section::kSkipped;
    const bool is_two_mode_matrix = section_ == Section::kMatrix && first_mode_ != 0;
    direction_ = keyword.starts_with("*edges") || is_two_mode_matrix ? Direction::kUndirected
                                                                     : Direction::kDirected;
    cells_read_ = 0;
    relation_.clear();
    if (fields_.rest().starts_with(':')) {
      relation_ = fields_.word().substr(1);
      if (!fields_.at_line_end()) relation_ = fields_.text();
    }
  }

  std::uint64_t matrix_columns() const { return vertices_ - first_mode_; }
  std::uint64_t matrix_cells() const {
    return (first_mode_ != 0 ? first_mode_ : vertices_) * matrix_columns();
  }

  void end_section() const {
    if (section_ == Section::kMatrix && cells_read_ < matrix_cells()) {
      input_.fail("the matrix is cut off after " + format_count(cells_read_) + " of " +
                  counted(matrix_cells(), "value"));
    }
  }

  /// Takes the lines that are like the last pair, if they turn out to be in such a section.
  std::unique_ptr<LineBatch> make_batch() {
    const NumberedEdgeBatch::Form form{"", vertices_, last_had_weight_};
    return std::make_unique<NumberedEdgeBatch>(form, [this](auto batch) {
      if (section_ != Section::kPairs) return false;
      for (const ListedEdge& edge : batch) {
        add_edge(edge.source, edge.target, edge.weight);
      }
      return true;
    });
  }

  void read_line(std::string_view line) {
    if (!fields_.start(line)) return;
    if (fields_.rest().starts_with('*')) {
      end_section();
      return begin_section();
    }
    switch (section_) {
      case Section::kNone:
        input_.fail("a line such as '*Vertices 5' must come first");
      case Section::kVertices:
        return read_vertex();
      case Section::kPairs:
        return read_pair();
      case Section::kLists:
        return read_list();
      case Section::kMatrix:
        return read_matrix_cells();
      case Section::kValues:
        return read_values();
      case Section::kSkipped:
        return;
    }
  }

  bool number_follows() const {
    std::string_view ahead = fields_.rest();
    return parse_real(with_decimal_point(take_word(ahead))).has_value();
  }

  /// `[1-5,7,12-*]`
  void read_times(AttributeCollector& attributes, std::size_t row) {
    std::string list(fields_.word());
    while (!list.ends_with(']') && !fields_.at_line_end()) list += fields_.word();
    if (!list.ends_with(']')) input_.fail("the times " + excerpt(list) + " have no closing ]");
    History history;
    for (const std::string_view range : split_list(list, "[,]")) {
      const std::string_view end = range.substr(range.find('-') + 1);
      history.add_spell(
          {std::string(range.substr(0, range.find('-'))), std::string(end == "*" ? "" : end)});
    }
    NamedValues values;
    history.add_to(values);
    for (const NamedValue& value : values) attributes.set(row, value);
  }

  /// Pairs of a key and a value, between which a shape or a time may stand alone.
  void read_parameters(AttributeCollector& attributes, std::size_t row) {
    constexpr std::array<std::string_view, 9> kShapes{
        "ellipse", "box", "diamond", "triangle", "cross", "empty", "house", "man", "woman"};
    while (!fields_.at_line_end()) {
      if (fields_.rest().starts_with('[')) {
        read_times(attributes, row);
        continue;
      }
      const std::string key = fields_.text();
      if (std::ranges::count(kShapes, key) != 0) {
        attributes.set("shape", row, key);
      } else if (const std::string value = fields_.text(); key == "ic" || key == "c") {
        attributes.set(row, color_value(value));
      } else {
        attributes.set(key == "l" ? "label" : (key == "s_size" ? "size" : key), row, value);
      }
    }
  }

  void read_vertex() {
    const Vertex vertex = fields_.vertex("vertex", 1, vertices_);
    attributes_.set("label", vertex, fields_.text());
    for (const std::string axis : {"x", "y", "z"}) {
      if (!number_follows()) break;
      const double coordinate = parse_real(with_decimal_point(fields_.word())).value_or(0);
      const double upright = axis == "y" ? -coordinate : coordinate;  // Pajek's y points down
      attributes_.set(vertex, real_value(axis, upright));
    }
    read_parameters(attributes_, vertex);
  }

  void add_edge(Vertex source, Vertex target, std::optional<double> weight) {
    has_arcs_ |= direction_ == Direction::kDirected && section_ != Section::kMatrix;
    edges_.attributes().set("relation", edges_.size(), relation_);
    edges_.add(source, target, weight, direction_);
  }

  void read_pair() {
    if (std::string_view ahead = fields_.rest(); take_word(ahead).ends_with(':')) {
      const std::string_view relation = fields_.word();
      relation_ = relation.substr(0, relation.size() - 1);
    }
    const Vertex source = fields_.vertex("source", 1, vertices_);
    const Vertex target = fields_.vertex("target", 1, vertices_);
    std::string_view ahead = fields_.rest();
    last_had_weight_ = number_follows() || (!fields_.at_line_end() && ahead[0] != '[' &&
                                            take_word(ahead) == fields_.rest());
    add_edge(source, target,
             last_had_weight_ ? std::optional(fields_.weight("weight")) : std::nullopt);
    read_parameters(edges_.attributes(), edges_.size() - 1);
  }

  void read_list() {
    const Vertex source = fields_.vertex("source", 1, vertices_);
    while (!fields_.at_line_end()) {
      add_edge(source, fields_.vertex("target", 1, vertices_), std::nullopt);
    }
  }

  void read_matrix_cells() {
    has_matrix_ = true;
    for (; !fields_.at_line_end(); ++cells_read_) {
      if (cells_read_ == matrix_cells()) {
        input_.fail("the matrix has more than " + counted(matrix_cells(), "value"));
      }
      const double weight = fields_.weight("value");
      if (weight == 0) continue;
      add_edge(static_cast<Vertex>(cells_read_ / matrix_columns()),
               static_cast<Vertex>(first_mode_ + cells_read_ % matrix_columns()), weight);
    }
  }

  void read_values() {
    if (cells_read_ == vertices_) input_.fail("there are more values than vertices");
    if (cells_read_ == 0) values_column_ = attributes_.add_column(values_name_);
    attributes_.set(values_column_, cells_read_++, fields_.word());
  }

  const Reading& reading_;
  TextInput& input_;
  LineFields fields_;
  AttributeCollector attributes_;
  EdgeCollector edges_;
  std::uint64_t networks_ = 0;
  Vertex vertices_ = 0;
  Vertex first_mode_ = 0;
  bool has_arcs_ = false;
  bool has_matrix_ = false;

  Section section_ = Section::kNone;
  Direction direction_ = Direction::kUndirected;
  bool last_had_weight_ = false;
  std::string relation_;
  std::uint64_t cells_read_ = 0;
  std::string values_name_;
  std::size_t values_column_ = 0;
};

/// Fits positions into Pajek's unit square, whose y points down, without stretching them.
class UnitSquare {
 public:
  UnitSquare(const Positions& positions, Vertex vertices) {
    double right = -left_;
    double bottom = -top_;
    for (Vertex vertex = 0; vertex < vertices; ++vertex) {
      const auto position = positions[vertex];
      if (!position) continue;
      left_ = std::min(left_, position->x / 2);
      right = std::max(right, position->x / 2);
      bottom = std::min(bottom, position->y / 2);
      top_ = std::max(top_, position->y / 2);
    }
    extent_ = std::max({right - left_, top_ - bottom, std::numeric_limits<double>::min()});
  }

  /// With no exponent, which Pajek does not read.
  std::string operator()(Positions::Position position) const {
    constexpr int kDecimals = 9;
    return format_fixed((position.x / 2 - left_) / extent_, kDecimals) + ' ' +
           format_fixed((top_ - position.y / 2) / extent_, kDecimals);
  }

 private:
  // Of halved coordinates, whose differences cannot overflow.
  double left_ = std::numeric_limits<double>::infinity();
  double top_ = -std::numeric_limits<double>::infinity();
  double extent_;
};

void write_pajek(const Writing& writing) {
  const Graph& graph = writing.graph;
  OutputFile& output = writing.output;
  Table vertex_fields = writing.vertex_fields();
  Table edge_fields = writing.edge_fields();
  const Positions positions(vertex_fields);
  const UnitSquare fit(positions, graph.vertex_count());
  if (take_field(vertex_fields, "label")) writing.warn_of_lost_ids("Pajek", 1);
  const Column edge_label = take_field(edge_fields, "label").value_or(Column());

  output << "*Vertices " << std::to_string(graph.vertex_count()) << '\n';
  writing.for_each_vertex([&](Vertex vertex) {
    output << std::to_string(vertex + 1) << ' ' << in_quotes(graph.display_name(vertex));
    if (const auto position = positions[vertex]) output << ' ' << fit(*position) << " 0.5";
    output << '\n';
  });
  output << (graph.directed ? "*Arcs\n" : "*Edges\n");
  writing.for_each_edge([&](const WrittenEdge& edge) {
    output << std::to_string(edge.source + 1) << ' ' << std::to_string(edge.target + 1);
    if (writing.has_weight(edge)) output << ' ' << format_exact(edge.weight);
    if (const std::string label = edge_label.text(edge.number); !label.empty()) {
      output << " l " << in_quotes(label);
    }
    output << '\n';
  });
  writing.warn_of_lost_fields(vertex_fields, edge_fields);
}

}  // namespace

Format pajek_format() {
  return {.name = "pajek",
          .title = "Pajek",
          .extensions = {".net", ".paj"},
          .recognise = is_pajek,
          .read = [](const Reading& reading) { return PajekReader(reading).read(); },
          .write = write_pajek};
}

}  // namespace weft
