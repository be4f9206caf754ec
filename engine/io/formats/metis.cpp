// A line `vertices edges`, then a line of neighbours for each vertex. METIS (Karypis, manual 5.1)
// numbers them from 1 and may add weights; plain adjacency lists number them from 0.

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "engine/core/text.h"
#include "engine/graph/numbered_ids.h"
#include "engine/io/edge_collector.h"
#include "engine/io/format_list.h"
#include "engine/io/limits.h"
#include "engine/io/line_fields.h"
#include "engine/io/numbered_edge_batch.h"

namespace weft {
namespace {

constexpr std::string_view kCommentMarks = "%#";

/// What the header's third and fourth numbers say that each line holds.
struct LineContents {
  bool has_size = false;
  std::uint64_t vertex_weights = 0;
  bool has_edge_weights = false;

  static std::optional<LineContents> from(std::uint64_t flags, std::uint64_t constraints) {
    if (flags > 111 || flags % 100 > 11 || flags % 10 > 1 || constraints >= kMostAttributes) {
      return std::nullopt;
    }
    return LineContents{flags >= 100,
                        flags % 100 >= 10 ? std::max<std::uint64_t>(constraints, 1) : 0,
                        flags % 10 == 1};
  }
};

using NumberRows = std::vector<std::vector<std::uint64_t>>;

/// Empty if the text holds anything but whole numbers.
NumberRows number_rows(std::string_view text) {
  NumberRows rows;
  while (!text.empty()) {
    const std::string_view line = trim(take_line(text));
    if (line.starts_with('%') || (line.empty() && rows.empty())) continue;
    rows.emplace_back();
    for (const std::string_view word : split_words(line)) {
      const std::optional<std::uint64_t> number = parse_count(word);
      if (!number) return {};
      rows.back().push_back(*number);
    }
  }
  return rows;
}

/// An edge list is numbers too, so the lines must differ in length, or agree with each other.
bool is_metis(const TextInput& input) {
  NumberRows rows = number_rows(input.head());
  if (rows.size() < 3 || rows[0].size() < 2 || rows[0].size() > 4) return false;
  rows[0].resize(4);
  const std::uint64_t vertices = rows[0][0];
  const std::optional<LineContents> contents = LineContents::from(rows[0][2], rows[0][3]);
  while (rows.size() - 1 > vertices && rows.back().empty()) rows.pop_back();
  if (!contents || rows.size() - 1 > vertices) return false;

  std::set<std::size_t> widths;
  std::set<std::pair<std::uint64_t, std::uint64_t>> arcs;
  const std::size_t first = contents->vertex_weights + (contents->has_size ? 1 : 0);
  for (std::uint64_t vertex = 1; vertex < rows.size(); ++vertex) {
    const std::vector<std::uint64_t>& row = rows[vertex];
    if (!row.empty()) widths.insert(row.size());
    for (std::size_t place = first; place < row.size();
         place += contents->has_edge_weights ? 2 : 1) {
      arcs.emplace(vertex, row[place]);
    }
  }
  if (widths.size() >= 3 && *widths.rbegin() > 3) return true;
  std::size_t mirrored = 0;
  for (const auto& [source, target] : arcs) {
    const bool lies_past_head =
        !input.head_is_whole_file() && target >= rows.size() && target <= vertices;
    if (lies_past_head) continue;
    if (source == target || !arcs.contains({target, source})) return false;
    ++mirrored;
  }
  return mirrored != 0 && (!input.head_is_whole_file() || mirrored == 2 * rows[0][1]);
}

/// Lines that hold only neighbours, and perhaps their weights.
class NeighbourBatch : public LineBatch {
 public:
  /// Gets the number of lines, and the edges with their lines from 0 as their sources.
  using Commit = std::function<bool(Vertex, std::span<const ListedEdge>)>;

  NeighbourBatch(LineContents contents, Vertex first_number, Vertex vertices, Commit commit)
      : contents_(contents),
        first_number_(first_number),
        vertices_(vertices),
        commit_(std::move(commit)) {}

  bool add(std::string_view line) override {
    if (contents_.has_size || contents_.vertex_weights != 0) return false;
    const std::size_t before = edges_.size();
    for (std::string_view word = take_word(line); !word.empty(); word = take_word(line)) {
      const std::optional<std::uint64_t> number = parse_count(word);
      const std::optional<double> weight =
          contents_.has_edge_weights ? parse_real(take_word(line)) : std::nullopt;
      if (!number || *number - first_number_ >= vertices_ ||
          contents_.has_edge_weights != weight.has_value()) {
        edges_.resize(before);
        return false;
      }
      edges_.push_back({lines_, static_cast<Vertex>(*number - first_number_), weight});
    }
    ++lines_;
    return true;
  }

  bool commit() override { return commit_(lines_, edges_); }

 private:
  LineContents contents_;
  Vertex first_number_;
  Vertex vertices_;
  Commit commit_;
  Vertex lines_ = 0;
  std::vector<ListedEdge> edges_;
};

class NeighbourListReader {
 public:
  NeighbourListReader(const Reading& reading, Vertex first_number)
      : reading_(reading),
        input_(reading.input),
        first_number_(first_number),
        fields_(reading, kCommentMarks),
        attributes_(reading),
        edges_(reading) {}

  EdgeList read() && {
    refuse_weight_column(reading_);
    read_header();
    read_lines_in_parallel(
        reading_, [this] { return make_batch(); }, [this](auto line) { read_line(line); });
    check_edge_count();
    EdgeList edges = std::move(edges_).finish(numbered_ids(reading_.host, vertices_, first_number_),
                                              Direction::kUndirected);
    edges.attributes = std::move(attributes_).finish(vertices_);
    return edges;
  }

 private:
  void read_header() {
    if (!fields_.next_filled_line()) input_.fail("the file ends before its header");
    vertices_ = fields_.vertex_count("number of vertices");
    promised_edges_ = fields_.count("number of edges");
    const std::uint64_t flags = fields_.at_line_end() ? 0 : fields_.count("format code");
    const std::uint64_t constraints =
        fields_.at_line_end() ? 0 : fields_.count("number of vertex weights");
    fields_.expect_line_end();
    const std::optional<LineContents> contents = LineContents::from(flags, constraints);
    if (!contents) input_.fail("the format code is up to three digits, each 0 or 1");
    contents_ = *contents;
    if (contents_.has_size) attributes_.add_column("vertex_size");
    for (std::uint64_t weight = 0; weight < contents_.vertex_weights; ++weight) {
      attributes_.add_column("weight");
    }
  }

  std::unique_ptr<LineBatch> make_batch() {
    return std::make_unique<NeighbourBatch>(
        contents_, first_number_, vertices_, [this](Vertex lines, auto batch) {
          if (lines > vertices_ - lines_) return false;
          for (const ListedEdge& edge : batch)
            add_edge(lines_ + edge.source, edge.target, edge.weight);
          lines_ += lines;
          return true;
        });
  }

  void add_edge(Vertex source, Vertex target, std::optional<double> weight) {
    edges_.add(source, target, weight);
    if (source == target) ++loops_;
  }

  void read_line(std::string_view line) {
    const bool is_filled = fields_.start(line);
    const bool is_comment = !is_filled && !fields_.rest().empty();
    if (is_comment || (!is_filled && lines_ == vertices_)) return;
    if (lines_ == vertices_) {
      input_.fail("the header promises " + counted(vertices_, "vertex", "vertices") +
                  ", and this line is one more; an empty line counts as a vertex");
    }
    const Vertex vertex = lines_++;
    const std::size_t values = contents_.vertex_weights + (contents_.has_size ? 1 : 0);
    for (std::size_t column = 0; column < values; ++column) {
      attributes_.set(column, vertex, format_exact(fields_.weight("vertex's weight")));
    }
    while (!fields_.at_line_end()) {
      const Vertex neighbour = read_neighbour();
      add_edge(vertex, neighbour,
               contents_.has_edge_weights ? std::optional(fields_.weight("edge's weight"))
                                          : std::nullopt);
    }
  }

  Vertex read_neighbour() {
    if (std::string_view ahead = fields_.rest();
        first_number_ == 1 && ahead[0] == '0' && take_word(ahead) == "0") {
      input_.fail("METIS numbers vertices from 1; for lists from 0, use --format adjacency");
    }
    return fields_.vertex("neighbour", first_number_, vertices_);
  }

  /// Writers differ in whether they count an edge at both its ends, and editors drop the empty
  /// lines at the end of a file.
  void check_edge_count() const {
    const std::uint64_t listed = edges_.size();
    const bool counts_edges =
        listed == 2 * promised_edges_ || listed + loops_ == 2 * promised_edges_;
    const bool counts_entries =
        listed == promised_edges_ && (lines_ == vertices_ || first_number_ == 0);
    if (counts_edges || counts_entries) return;
    if (lines_ < vertices_) {
      input_.fail("the file is cut off after " + format_count(lines_) + " of " +
                  counted(vertices_, "vertex", "vertices"));
    }
    input_.fail("the header promises " + counted(promised_edges_, "edge") +
                ", each listed at both its ends, but the lines hold " +
                counted(listed, "neighbour"));
  }

  const Reading& reading_;
  TextInput& input_;
  Vertex first_number_;
  LineFields fields_;
  AttributeCollector attributes_;
  EdgeCollector edges_;
  LineContents contents_;
  Vertex vertices_ = 0;
  Vertex lines_ = 0;  // of vertices, so far
  std::uint64_t promised_edges_ = 0;
  std::uint64_t loops_ = 0;
};

void write_metis(const Writing& writing) {
  const Graph& graph = writing.graph;
  const GraphView lists = graph.undirected.view();
  const bool keeps_weights =
      graph.weighted && std::ranges::all_of(graph.undirected.weights, [](double weight) {
        return weight >= 1 && weight < 0x1p63 && weight == std::trunc(weight);
      });
  writing.output << std::to_string(lists.vertex_count) << ' ' << std::to_string(lists.arc_count / 2)
                 << (keeps_weights ? " 001\n" : "\n");
  writing.for_each_vertex([&](Vertex vertex) {
    for (const Offset arc : lists.arcs(vertex)) {
      if (arc != lists.begin(vertex)) writing.output << ' ';
      writing.output << std::to_string(lists.targets[arc] + 1);
      if (keeps_weights) writing.output << ' ' << format_exact(lists.weight(arc));
    }
    writing.output << '\n';
  });

  std::vector<std::string>& warnings = writing.warnings;
  if (graph.directed) warnings.emplace_back("METIS has no direction, so arcs became edges.");
  if (graph.weighted && !keeps_weights) {
    warnings.emplace_back("METIS takes only whole weights above 0, so the weights were left out.");
  }
  if (!graph.self_loops.empty()) {
    warnings.push_back("METIS has no place for the " +
                       counted(graph.self_loops.size(), "self-loop") + ".");
  }
  writing.warn_of_lost_ids("METIS", 1);
  writing.warn_of_lost_fields(writing.vertex_fields(), writing.edge_fields());
}

}  // namespace

Format metis_format() {
  return {.name = "metis",
          .title = "METIS",
          .extensions = {".graph", ".metis"},
          .recognise = is_metis,
          .read = [](const Reading& reading) { return NeighbourListReader(reading, 1).read(); },
          .write = write_metis,
          .holds_repeats = false};
}

Format adjacency_format() {
  return {.name = "adjacency",
          .title = "Adjacency lists",
          .extensions = {".adj"},
          .read = [](const Reading& reading) { return NeighbourListReader(reading, 0).read(); }};
}

}  // namespace weft
