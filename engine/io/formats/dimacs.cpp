// The DIMACS challenges' formats: `p kind vertices edges`, then lines `a source target weight` for
// arcs (.gr) or `e source target` for edges (.col).

#include <utility>

#include "engine/core/text.h"
#include "engine/graph/numbered_ids.h"
#include "engine/io/edge_collector.h"
#include "engine/io/format_list.h"
#include "engine/io/line_fields.h"
#include "engine/io/numbered_edge_batch.h"

namespace weft {
namespace {

constexpr std::string_view kCommentMarks = "c%#";

bool is_dimacs(const TextInput& input) {
  const std::vector<Words> rows = first_rows(input.head(), 1, kCommentMarks);
  if (rows.empty()) return false;
  const Words& words = rows[0];
  return words.size() == 4 && words[0] == "p" && !parse_count(words[1]) && parse_count(words[2]) &&
         parse_count(words[3]);
}

class DimacsReader {
 public:
  explicit DimacsReader(const Reading& reading)
      : reading_(reading),
        input_(reading.input),
        fields_(reading, kCommentMarks),
        attributes_(reading),
        edges_(reading) {}

  EdgeList read() && {
    refuse_weight_column(reading_);
    read_problem();
    read_lines_in_parallel(
        reading_, [this] { return make_batch(); }, [this](auto line) { read_line(line); });
    // Files of edges differ in whether they list, and count, an edge once or twice.
    const std::uint64_t listed = edges_.size();
    if (listed != promised_ &&
        (has_arcs_ || (listed != 2 * promised_ && 2 * listed != promised_))) {
      input_.fail("the p line promises " + counted(promised_, "edge") + ", but the file holds " +
                  format_count(listed) + (listed < promised_ ? ", so it looks cut off" : ""));
    }
    EdgeList edges =
        std::move(edges_).finish(numbered_ids(reading_.host, vertices_, 1),
                                 has_arcs_ ? Direction::kDirected : Direction::kUndirected);
    edges.undirected_if_mirrored = true;
    if (edges.directed)
      edges.weights_are = WeightMeaning::kLength;  // of the shortest-path problems
    edges.attributes = std::move(attributes_).finish(vertices_);
    return edges;
  }

 private:
  void read_problem() {
    if (!fields_.next_filled_line() || fields_.word() != "p") {
      input_.fail("a DIMACS file starts with a line such as 'p edge 5 7' or 'p sp 5 7'");
    }
    fields_.word();
    vertices_ = fields_.vertex_count("number of vertices");
    promised_ = fields_.count("number of edges");
    fields_.expect_line_end();
  }

  /// Takes the lines that are like the last edge.
  std::unique_ptr<LineBatch> make_batch() {
    const NumberedEdgeBatch::Form form{has_arcs_ ? "a" : "e", vertices_, last_had_weight_};
    return std::make_unique<NumberedEdgeBatch>(form, [this, form](auto batch) {
      if (has_arcs_ != (form.first_word == "a")) return false;
      for (const ListedEdge& edge : batch) {
        edges_.add(edge.source, edge.target, edge.weight);
      }
      return true;
    });
  }

  void read_line(std::string_view line) {
    if (!fields_.start(line)) return;
    const std::string_view kind = fields_.word();
    if (kind == "a" || kind == "e") {
      if (std::exchange(has_arcs_, kind == "a") != (kind == "a") && edges_.size() != 0) {
        input_.fail("the file has both arcs (a) and edges (e)");
      }
      const Vertex source = fields_.vertex("source", 1, vertices_);
      const Vertex target = fields_.vertex("target", 1, vertices_);
      last_had_weight_ = !fields_.at_line_end();
      edges_.add(source, target,
                 last_had_weight_ ? std::optional(fields_.weight("weight")) : std::nullopt);
      fields_.expect_line_end();
    } else if (kind == "n") {
      const Vertex vertex = fields_.vertex("vertex", 1, vertices_);
      attributes_.set("value", vertex, fields_.rest());
    } else {
      input_.fail("a line starts with a, e, n or c, not with " + excerpt(kind));
    }
  }

  const Reading& reading_;
  TextInput& input_;
  LineFields fields_;
  AttributeCollector attributes_;
  EdgeCollector edges_;
  Vertex vertices_ = 0;
  std::uint64_t promised_ = 0;
  bool has_arcs_ = false;
  bool last_had_weight_ = false;
};

}  // namespace

Format dimacs_format() {
  return {.name = "dimacs",
          .title = "DIMACS",
          .extensions = {".gr", ".col", ".clq", ".dimacs"},
          .recognise = is_dimacs,
          .read = [](const Reading& reading) { return DimacsReader(reading).read(); }};
}

}  // namespace weft
