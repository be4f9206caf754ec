#include "engine/io/vertex_table.h"

#include <algorithm>
#include <utility>

#include "engine/core/text.h"
#include "engine/graph/sides.h"
#include "engine/io/attribute_collector.h"
#include "engine/io/cell_text.h"
#include "engine/io/id_index.h"
#include "engine/io/tables/header.h"
#include "engine/io/tables/row.h"
#include "engine/io/tables/sample.h"
#include "engine/io/tables/vocabulary.h"
#include "engine/table/column_builder.h"

namespace weft {
namespace {

/// The vertices that have each key. Ids are unique, but an attribute's values need not be.
class VertexKeys {
 public:
  VertexKeys(const Column& keys, const Progress& progress) : next_(keys.size()) {
    for (Vertex vertex = 0; vertex < keys.size(); ++vertex) {
      progress.throw_if_cancelled();
      const Vertex key = index_.intern(keys.text(vertex));
      first_.resize(index_.size(), kNoVertex);
      next_[vertex] = std::exchange(first_[key], vertex);
    }
  }

  /// Each gives kNoVertex when there is no more.
  Vertex first(std::string_view cell) const {
    Vertex key = cell.empty() ? kNoVertex : index_.find(without_formula_guard(cell));
    if (const auto whole = key == kNoVertex ? respelled_whole_number(cell) : std::nullopt) {
      key = index_.find(*whole);
    }
    return key == kNoVertex ? kNoVertex : first_[key];
  }
  Vertex next(Vertex vertex) const { return next_[vertex]; }

 private:
  IdIndex index_;
  std::vector<Vertex> first_;
  std::vector<Vertex> next_;
};

Column keys_of(const Graph& graph, const std::string& attribute) {
  if (attribute.empty()) return graph.ids;
  if (const Column* const found = find_column(graph.attributes, attribute)) return *found;
  if ((attribute == kSideKeys[0] || attribute == kSideKeys[1]) && has_sides(graph))
    return ids_on_side(graph, attribute == kSideKeys[0] ? 1 : 2);
  throw InputError("the graph has no attribute " + excerpt(attribute) + " to join a table by");
}

struct VertexTableLayout {
  char separator = kWhitespace;
  std::uint64_t lines_to_skip = 0;
  std::vector<std::string> header;
  std::size_t width = 0;
  std::size_t key = 0;
};

class VertexTableReader {
 public:
  VertexTableReader(const Reading& reading, const Graph& graph, const JoinOptions& options)
      : reading_(reading),
        input_(reading.input),
        graph_(graph),
        options_(options),
        keys_(keys_of(graph, options.graph_attribute), reading.host.progress()),
        attributes_(reading),
        has_row_(graph.vertex_count()) {}

  /// With a `preview`, the notes tell what will happen.
  void read(JoinedTable& joined, JoinPreview* preview) && {
    constexpr std::size_t kPreviewedRows = 20;
    guess_layout();
    if (preview != nullptr) describe_columns(*preview);
    add_columns();
    TableRow row(layout_.separator);
    for (std::string_view line; input_.next_line(line);) {
      const std::uint64_t line_number = input_.line_number();
      if (line_number <= layout_.lines_to_skip || is_comment_row(line)) continue;
      row.read_or_fail(line, input_);
      if (row.size() == 0) continue;
      if (preview != nullptr && preview->rows.size() < kPreviewedRows) {
        std::vector<std::string>& cells = preview->rows.emplace_back(layout_.width);
        for (std::size_t column = 0; column < cells.size(); ++column) cells[column] = row[column];
      }
      add_row(row, line_number, joined);
    }
    if (joined.matched_vertices == 0) {
      const std::string example =
          joined.unmatched.empty() ? "" : ", and not like " + excerpt(joined.unmatched[0].key);
      throw InputError(
          input_.path(),
          "no row names a vertex: the graph's keys are like " +
              excerpt(keys_of(graph_, options_.graph_attribute).text(0)) + example +
              input_.advice("--vertex-key picks the table's column, and --join-by the graph's",
                            "choose other keys"));
    }
    require_clear_side();
    joined.attributes = std::move(attributes_).finish(graph_.vertex_count());
    write_notes(joined, preview != nullptr);
  }

 private:
  /// Where both sides had the same ids, a table that names only the first may well mean the second.
  void require_clear_side() const {
    if (!options_.graph_attribute.empty() || !sides_share_ids(graph_)) return;
    const std::vector<std::uint8_t> sides = sides_of(graph_);
    for (Vertex vertex = 0; vertex < sides.size(); ++vertex) {
      if (sides[vertex] == 2 && has_row_[vertex]) return;
    }
    throw InputError(input_.path(), "its ids could be those of either side of the graph" +
                                        input_.advice("say --join-by side-1 or --join-by side-2",
                                                      "choose a side as the key in the graph"));
  }

  void describe_columns(JoinPreview& preview) const {
    preview.key = layout_.key;
    preview.columns = layout_.header;
    while (preview.columns.size() < layout_.width) {
      preview.columns.push_back(std::to_string(preview.columns.size() + 1));
    }
  }

  /// Hashtags are common ids.
  bool is_comment_row(std::string_view line) const {
    return is_comment(line) &&
           keys_.first(trim(line.substr(0, line.find(layout_.separator)))) == kNoVertex;
  }

  std::size_t count_matches(const TableSample& sample, std::size_t column) const {
    return std::ranges::count_if(sample.rows, [&](const SampleRow& row) {
      return row.size() > 1 && keys_.first(row[column]) != kNoVertex;
    });
  }

  void take_header(const TableSample& sample, const SampleRow& row) {
    layout_.header = names_in_header(sample, row);
    layout_.lines_to_skip = row.last_line;
  }

  bool find_named_key(const TableSample& sample) {
    const std::string_view name =
        options_.key_column.empty() ? std::string_view("id") : options_.key_column;
    if (parse_count(name)) return false;
    for (std::size_t index = 0; index < std::min(sample.rows.size(), kMostTitleRows); ++index) {
      const SampleRow& row = sample.rows[index];
      const std::optional<std::size_t> key = find_column(row.fields, name);
      if (row.size() < 2 || !key) continue;
      layout_.separator = sample.separator;
      take_header(sample, row);
      layout_.key = *key + layout_.header.size() - row.size();
      return true;
    }
    return false;
  }

  /// The separator and the column that name the most vertices.
  const TableSample& find_likeliest_key(const std::vector<TableSample>& samples) {
    constexpr std::size_t kMostColumnsTried = 8;
    const TableSample* best = samples.data();
    std::size_t most = count_matches(*best, 0);
    for (const TableSample& sample : samples) {
      for (std::size_t column = 0; column < kMostColumnsTried; ++column) {
        // A column of small numbers can match by chance, so it must do far better than the first.
        if (const std::size_t matches = count_matches(sample, column); matches > 2 * most) {
          most = matches;
          best = &sample;
          layout_.key = column;
        }
      }
    }
    return *best;
  }

  void guess_layout() {
    const std::vector<TableSample> samples = sample_table(reading_);
    usual_mark_ = usual_decimal_mark(samples[0]);
    const auto is_named = [&](const TableSample& sample) { return find_named_key(sample); };
    if (std::ranges::any_of(samples, is_named)) {
      layout_.width = layout_.header.size();
      return;
    }
    const TableSample& sample = find_likeliest_key(samples);
    layout_.separator = sample.separator;
    layout_.lines_to_skip = sample.lines_to_skip;
    const auto first =
        std::ranges::find_if(sample.rows, [](const SampleRow& row) { return row.size() > 1; });
    if (first == sample.rows.end()) {
      throw InputError(input_.path(), "a vertex table needs a column of ids and one of values");
    }
    if (keys_.first((*first)[layout_.key]) == kNoVertex &&
        std::ranges::none_of(first->fields, is_table_number)) {
      take_header(sample, *first);
    } else if (const SampleRow* const comment = find_commented_header(sample, reading_.options)) {
      take_header(sample, *comment);
    }
    layout_.width = layout_.header.empty()
                        ? std::ranges::max_element(sample.rows, {}, &SampleRow::size)->size()
                        : layout_.header.size();
    if (!options_.key_column.empty()) {
      layout_.key = chosen_column(input_, layout_.header, layout_.width, options_.key_column,
                                  "to take ids from");
    }
  }

  std::string name_of(std::size_t column) const {
    if (column < layout_.header.size() && !layout_.header[column].empty()) {
      return std::string(without_formula_guard(layout_.header[column]));
    }
    const bool lacks_labels = find_column(graph_.attributes, "label") == nullptr;
    return layout_.width == 2 && lacks_labels ? "label" : "column_" + std::to_string(column + 1);
  }

  void add_columns() {
    attributes_.expect_table_cells(layout_.separator,
                                   options_.decimal_mark ? options_.decimal_mark : usual_mark_);
    for (std::size_t column = 0; column < layout_.width; ++column) {
      if (column != layout_.key) attributes_.add_column(name_of(column));
    }
  }

  void add_row(const TableRow& row, std::uint64_t line, JoinedTable& joined) {
    if (row.size() > layout_.width) {
      input_.fail_at(line, "the row has " + counted(row.size(), "field") + ", but the table has " +
                               counted(layout_.width, "column") +
                               "; put quotes round a field that holds the separator");
    }
    Vertex vertex = keys_.first(row[layout_.key]);
    if (vertex == kNoVertex) {
      joined.unmatched.push_back({line, std::string(without_formula_guard(row[layout_.key]))});
    } else if (has_row_[vertex]) {
      if (repeats_++ == 0) first_repeat_line_ = line;
      return;
    }
    for (; vertex != kNoVertex; vertex = keys_.next(vertex)) {
      has_row_[vertex] = true;
      ++joined.matched_vertices;
      for (std::size_t column = 0, place = 0; column < row.size(); ++column) {
        if (column != layout_.key) {
          attributes_.set(place++, vertex, without_formula_guard(row[column]));
        }
      }
    }
  }

  void write_notes(JoinedTable& joined, bool foretells) const {
    const std::string skipped = foretells ? "Will skip " : "Skipped ";
    constexpr std::size_t kMostListed = 10;
    std::string names;
    for (const Column& attribute : joined.attributes) {
      append_to_list(names, excerpt(attribute.name));
    }
    joined.notes.push_back((foretells ? "Will join " : "Joined ") +
                           (names.empty() ? "no values" : names) + " onto " +
                           format_count(joined.matched_vertices) + " of " +
                           counted(graph_.vertex_count(), "vertex", "vertices") + ".");
    if (const std::size_t count = joined.unmatched.size(); count != 0) {
      std::string list;
      for (const UnmatchedRow& row :
           std::span(joined.unmatched).first(std::min(count, kMostListed))) {
        append_to_list(list, excerpt(row.key) + " (line " + std::to_string(row.line) + ")");
      }
      joined.notes.push_back(skipped + counted(count, "row") +
                             " of the vertex table that matched no vertex: " + list +
                             (count > kMostListed ? " and more." : "."));
    }
    if (repeats_ != 0) {
      joined.notes.push_back(skipped + counted(repeats_, "row") +
                             " of the vertex table that repeated an id, first on line " +
                             std::to_string(first_repeat_line_) + ".");
    }
  }

  const Reading& reading_;
  TextInput& input_;
  const Graph& graph_;
  const JoinOptions& options_;
  VertexKeys keys_;
  VertexTableLayout layout_;
  std::optional<char> usual_mark_;
  AttributeCollector attributes_;
  std::vector<bool> has_row_;
  std::uint64_t repeats_ = 0;
  std::uint64_t first_repeat_line_ = 0;
};

bool agree(const Column& one, const Column& other) {
  for (std::size_t row = 0; row < one.size(); ++row) {
    if (one.has(row) && other.has(row) && one.text(row) != other.text(row)) return false;
  }
  return true;
}

JoinedTable read_table(Context& host, const Graph& graph, const std::string& path,
                       const JoinOptions& options, JoinPreview* preview) {
  JoinedTable joined;
  TextInput input(open_contents(path, host.progress(), options.input, Wanted::kVertices,
                                preview != nullptr ? &preview->container : nullptr));
  LoadOptions guess_all;
  guess_all.decimal_mark = options.decimal_mark;
  const Reading reading{host, input, guess_all, joined.notes};
  VertexTableReader(reading, graph, options).read(joined, preview);
  return joined;
}

}  // namespace

JoinedTable join_vertex_table(Context& host, const Graph& graph, const std::string& path,
                              const JoinOptions& options) {
  return read_table(host, graph, path, options, nullptr);
}

JoinPreview preview_join(Context& host, const Graph& graph, const std::string& path,
                         const JoinOptions& options) {
  JoinPreview preview;
  try {
    JoinedTable joined = read_table(host, graph, path, options, &preview);
    preview.joined = names_of(joined.attributes);
    preview.notes = std::move(joined.notes);
    preview.unmatched = std::move(joined.unmatched);
  } catch (const InputError& error) {
    preview.problem = error.what();
  }
  return preview;
}

void add_attributes(Graph& graph, JoinedTable& table, const std::vector<std::string>& taken) {
  for (Column column : table.attributes) {
    const auto older = std::ranges::find(graph.attributes, column.name, &Column::name);
    if (older != graph.attributes.end() && agree(*older, column)) {
      *older = overlaid(*older, column);
      continue;
    }
    const std::string wanted = column.name;
    column.name = free_name(wanted, [&](const std::string& name) {
      return find_column(graph.attributes, name) != nullptr ||
             std::ranges::count(taken, name) != 0 ||
             (name != wanted && find_column(table.attributes, name) != nullptr);
    });
    if (column.name != wanted) {
      table.notes.push_back("There already is a column " + excerpt(wanted) +
                            ", so the table's is called " + excerpt(column.name) + '.');
    }
    graph.attributes.push_back(std::move(column));
  }
}

}  // namespace weft
