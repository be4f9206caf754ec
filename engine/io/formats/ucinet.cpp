// UCINET's DL (Borgatti, Everett and Freeman): settings and labels, then after `data:` one or more
// matrices, in full, by halves, as lists of edges or as lists of neighbours.

#include <algorithm>
#include <array>
#include <deque>
#include <utility>

#include "engine/io/cell_text.h"
#include "engine/io/edge_collector.h"
#include "engine/io/format_list.h"
#include "engine/io/id_index.h"
#include "engine/io/line_fields.h"
#include "engine/io/sides.h"

namespace weft {
namespace {

using Tokens = std::deque<std::string>;

/// Words, or anything in quotes. `separators` divide them.
Tokens split_tokens(std::string_view line, std::string_view separators, const TextInput& input) {
  Tokens tokens;
  for (std::size_t at = line.find_first_not_of(separators); at != std::string::npos;
       at = line.find_first_not_of(separators, at)) {
    const bool is_quoted = line[at] == '"';
    at += is_quoted ? 1 : 0;
    const std::size_t end =
        is_quoted ? line.find('"', at) : std::min(line.find_first_of(separators, at), line.size());
    if (end == std::string::npos) input.fail("a quote is opened and never closed");
    tokens.emplace_back(line.substr(at, end - at));
    at = end + (is_quoted ? 1 : 0);
  }
  return tokens;
}

bool is_ucinet(const TextInput& input) {
  std::string start = lower_case(trim_front(input.head()).substr(0, 200));
  std::ranges::replace(start, ',', ' ');
  std::erase_if(start, is_blank);
  return std::ranges::any_of(std::array{"dln=", "dlnr=", "dlnc=", "dlnm=", "dlformat="},
                             [&](const char* mark) { return start.starts_with(mark); });
}

enum class Form { kFull, kLowerHalf, kUpperHalf, kEdges, kNeighbours };

/// The rows, or the columns.
struct Axis {
  Vertex size = 0;
  std::vector<std::string> labels{};
  bool is_embedded = false;
  IdIndex known{};  ///< The labels in lower case, since theirs does not count.
};

class UcinetReader {
 public:
  explicit UcinetReader(const Reading& reading)
      : reading_(reading), input_(reading.input), edges_(reading) {}

  EdgeList read() && {
    refuse_weight_column(reading_);
    read_settings();
    if (form_ == Form::kEdges || form_ == Form::kNeighbours) {
      read_lists();
    } else {
      for (; matrix_ < matrices_; ++matrix_) read_matrix();
      if (fill()) input_.fail("there are more values than the settings promise");
    }
    const bool is_symmetric =
        is_two_mode_ || form_ == Form::kLowerHalf || form_ == Form::kUpperHalf;
    EdgeList edges = std::move(edges_).finish(
        ids_of(rows_), is_symmetric ? Direction::kUndirected : Direction::kDirected);
    edges.undirected_if_mirrored = true;
    if (std::ranges::all_of(edges.weights, [](double weight) { return weight == 1; }))
      edges.weights = {};
    if (is_two_mode_) join_sides(reading_, edges, ids_of(rows_), ids_of(columns_));
    return edges;
  }

 private:
  Axis& columns() { return is_two_mode_ ? columns_ : rows_; }

  /// False at the end of the file.
  bool fill(std::string_view separators = " \t,") {
    for (std::string_view line; tokens_.empty();) {
      if (!input_.next_line(line)) return false;
      tokens_ = split_tokens(line, separators, input_);
    }
    return true;
  }
  std::string take(const char* what, std::string_view separators = " \t,") {
    if (!fill(separators)) input_.fail(std::string("the file is cut off before ") + what);
    std::string token = std::move(tokens_.front());
    tokens_.pop_front();
    return token;
  }
  std::string take_setting() { return take("its data", " \t,="); }
  Vertex take_size() {
    const std::string text = take_setting();
    const std::optional<std::uint64_t> size = parse_count(text);
    if (!size) input_.fail("the size " + excerpt(text) + " is not a whole number");
    require_room_for_graph(reading_.host, input_.place(input_.line_number()),
                           static_cast<double>(*size), 0);
    return static_cast<Vertex>(*size);
  }

  void set_form(const std::string& name) {
    using Named = std::pair<std::string_view, Form>;
    for (const auto& [start, form] :
         {Named{"f", Form::kFull}, Named{"l", Form::kLowerHalf}, Named{"u", Form::kUpperHalf},
          Named{"edgelist", Form::kEdges}, Named{"el", Form::kEdges},
          Named{"nodelist", Form::kNeighbours}, Named{"nl", Form::kNeighbours}}) {
      if (!name.starts_with(start) || name.ends_with('b')) continue;
      form_ = form;
      is_two_mode_ = is_two_mode_ || name.ends_with('2');
      return;
    }
    input_.fail("Weft does not read the DL format " + excerpt(name));
  }

  /// `whose` is the word before `labels`, if any.
  void read_labels(const std::string& whose, bool has_colon) {
    const bool of_columns = whose.starts_with("col");
    if (!has_colon && lower_case(take_setting()).starts_with("embedded")) {
      rows_.is_embedded = rows_.is_embedded || !of_columns;
      columns_.is_embedded = columns_.is_embedded || whose != "row";
      return;
    }
    const bool of_matrices = whose == "matrix" || whose == "level";
    Axis& axis = of_columns ? columns_ : rows_;
    std::vector<std::string>& labels = of_matrices ? relations_ : axis.labels;
    labels.clear();
    while (labels.size() < (of_matrices ? matrices_ : axis.size)) {
      labels.push_back(take("the last label"));
      if (equals_ignoring_case(labels.back(), "data:")) input_.fail("there are too few labels");
    }
  }

  void read_settings() {
    if (lower_case(take_setting()) != "dl") input_.fail("a DL file starts with the word DL");
    std::string whose;
    for (std::string word = lower_case(take_setting()); !word.starts_with("data");
         word = lower_case(take_setting())) {
      if (word == "n") {
        rows_.size = columns_.size = take_size();
      } else if (word == "nr" || word == "nc") {
        (word == "nr" ? rows_ : columns_).size = take_size();
        is_two_mode_ = true;
      } else if (word == "nm") {
        matrices_ = take_size();
      } else if (word == "format") {
        set_form(lower_case(take_setting()));
      } else if (word == "diagonal") {
        has_diagonal_ = lower_case(take_setting()) != "absent";
      } else if (word == "labels" || word == "labels:") {
        read_labels(std::exchange(whose, {}), word.ends_with(':'));
      } else if (word == "row" || word.starts_with("col") || word == "matrix" || word == "level") {
        whose = word;
      } else {
        input_.fail(excerpt(word) + " is no setting of DL that Weft knows");
      }
    }
    if (!tokens_.empty() && tokens_.front() == ":") tokens_.pop_front();
    if (rows_.size == 0 || columns_.size == 0)
      input_.fail("the settings give no size, such as n=5");
    if (!is_two_mode_ && rows_.labels.empty()) rows_.labels = columns_.labels;
    for (Axis* const axis : {&rows_, &columns_}) {
      for (const std::string& label : std::exchange(axis->labels, {})) {
        if (const std::size_t before = axis->labels.size(); labelled(*axis, label) != before) {
          input_.fail("two vertices have the label " + excerpt(label));
        }
      }
    }
  }

  Vertex labelled(Axis& axis, const std::string& label) const {
    if (label.empty()) input_.fail("a label is empty");
    const Vertex vertex = axis.known.intern(lower_case(label));
    if (vertex >= axis.size) {
      input_.fail("with " + excerpt(label) + " there are more than the " +
                  counted(axis.size, "label") + " promised");
    }
    if (vertex == axis.labels.size()) axis.labels.push_back(label);
    return vertex;
  }

  Vertex vertex_of(Axis& axis, const std::string& token) const {
    if (axis.is_embedded) return labelled(axis, token);
    const std::uint64_t number = parse_count(token).value_or(0);
    if (number >= 1 && number <= axis.size) return static_cast<Vertex>(number - 1);
    input_.fail(excerpt(token) + " is not a number from 1 to " + std::to_string(axis.size));
  }

  void add(Vertex source, Vertex target, const std::string& value) {
    const std::optional<double> weight = marks_a_gap(value) ? 0 : parse_real(value);
    if (!weight) input_.fail("the value " + excerpt(value) + " is not a number");
    if (*weight == 0) return;
    if (matrices_ > 1) {
      edges_.attributes().set(
          "relation", edges_.size(),
          matrix_ < relations_.size() ? relations_[matrix_] : std::to_string(matrix_ + 1));
    }
    edges_.add(source, target, weight);
  }

  void read_matrix() {
    std::vector<Vertex> targets;
    while (columns_.is_embedded && targets.size() < columns_.size) {
      targets.push_back(labelled(columns(), take("the last label")));
    }
    for (Vertex row = 0; row < rows_.size; ++row) {
      reading_.host.progress().throw_if_cancelled();
      const Vertex source = rows_.is_embedded ? labelled(rows_, take("the last row")) : row;
      const Vertex end =
          form_ == Form::kLowerHalf ? std::min(row + 1, columns_.size) : columns_.size;
      for (Vertex column = form_ == Form::kUpperHalf ? row : 0; column < end; ++column) {
        if (column != row || has_diagonal_)
          add(source, targets.empty() ? column : targets[column], take("the last value"));
      }
    }
  }

  void read_lists() {
    for (; fill(); tokens_.clear()) {
      if (tokens_[0] == "!") {
        ++matrix_;
        continue;
      }
      const Vertex source = vertex_of(rows_, tokens_[0]);
      if (form_ == Form::kEdges && tokens_.size() > 3)
        input_.fail("a line holds a source, a target and a value at most");
      const std::size_t end =
          form_ == Form::kEdges ? std::min<std::size_t>(tokens_.size(), 2) : tokens_.size();
      for (std::size_t place = 1; place < end; ++place) {
        add(source, vertex_of(columns(), tokens_[place]),
            end < tokens_.size() ? tokens_[end] : "1");
      }
    }
  }

  /// A vertex that has no label goes by its number.
  static Texts ids_of(const Axis& axis) {
    IdIndex ids;
    for (const std::string& label : axis.labels) ids.intern(label);
    for (std::uint64_t number = ids.size() + 1; ids.size() < axis.size; ++number)
      ids.intern(std::to_string(number));
    return std::move(ids).release();
  }

  const Reading& reading_;
  TextInput& input_;
  EdgeCollector edges_;
  Tokens tokens_;  // the rest of the line
  Form form_ = Form::kFull;
  Axis rows_;
  Axis columns_;
  bool is_two_mode_ = false;
  bool has_diagonal_ = true;
  Vertex matrices_ = 1;
  Vertex matrix_ = 0;
  std::vector<std::string> relations_;
};

}  // namespace

Format ucinet_format() {
  return {.name = "dl",
          .title = "UCINET DL",
          .extensions = {".dl"},
          .recognise = is_ucinet,
          .read = [](const Reading& reading) { return UcinetReader(reading).read(); }};
}

}  // namespace weft
