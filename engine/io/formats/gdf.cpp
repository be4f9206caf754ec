// GDF, from GUESS and Netvizz: a table of nodes and a table of edges, each below its definition.

#include <algorithm>
#include <utility>

#include "engine/io/appearance.h"
#include "engine/io/format_list.h"
#include "engine/io/formats/xml.h"
#include "engine/io/words.h"

namespace weft {
namespace {

constexpr std::string_view kNodes = "nodedef>";
constexpr std::string_view kEdges = "edgedef>";

bool starts_section(std::string_view line, std::string_view keyword) {
  return equals_ignoring_case(line.substr(0, keyword.size()), keyword);
}

/// A field may be in either kind of quotes. An apostrophe within it is no closing one.
std::vector<std::string> split_fields(std::string_view line, const TextInput& input) {
  std::vector<std::string> fields;
  for (bool has_more = true; has_more;) {
    line = trim_front(line);
    std::size_t end = std::min(line.find(','), line.size());
    std::string_view field = trim(line.substr(0, end));
    const char quote = line.starts_with('"') || line.starts_with('\'') ? line[0] : '\0';
    while (quote != 0 && (field.size() < 2 || field.back() != quote)) {
      if (end == line.size()) input.fail("a quote is opened and never closed");
      end = std::min(line.find(',', end + 1), line.size());
      field = trim(line.substr(0, end));
    }
    std::string& text = fields.emplace_back();
    for (std::size_t at = quote != 0 ? 1 : 0; at + (quote != 0 ? 1 : 0) < field.size(); ++at) {
      const bool is_escape = quote != 0 && (field[at] == quote || field[at] == '\\') &&
                             field[at + 1] == quote && at + 2 < field.size();
      text += field[is_escape ? ++at : at];
    }
    has_more = end < line.size();
    line.remove_prefix(std::min(end + 1, line.size()));
  }
  return fields;
}

/// From `name`, `name TYPE` or `name TYPE default value`. The text is the default.
NamedValue parse_definition(std::string_view definition) {
  NamedValue column;
  if (const std::size_t at = lower_case(definition).find(" default "); at != std::string::npos) {
    column.text = trim(definition.substr(at + 9));
    std::erase_if(column.text,
                  [](char character) { return character == '\'' || character == '"'; });
    definition = trim(definition.substr(0, at));
  }
  const std::size_t space = definition.rfind(' ');
  const std::string type = lower_case(definition.substr(space + 1));
  const bool is_text = type.starts_with("varchar") || type == "string" || type == "text";
  const ValueType declared = xml_type(type == "tinyint" || type == "bigint" ? "int" : type);
  if (space != std::string::npos && (is_text || declared != ValueType::kText)) {
    column.type = declared;
    definition = trim(definition.substr(0, space));
  }
  column.name = definition;
  return column;
}

class GdfReader {
 public:
  explicit GdfReader(const Reading& reading) : input_(reading.input), graph_(reading, {}) {}

  EdgeList read() && {
    for (std::string_view line; input_.next_line(line);) {
      line = trim(line);
      if (starts_section(line, kNodes) || starts_section(line, kEdges)) {
        define(line);
      } else if (!line.empty()) {
        add_row(split_fields(line, input_));
      }
    }
    return std::move(graph_).finish(Direction::kUndirected);
  }

 private:
  void define(std::string_view line) {
    id_columns_ = starts_section(line, kEdges) ? 2 : 1;
    columns_.clear();
    for (const std::string& definition : split_fields(line.substr(kNodes.size()), input_)) {
      columns_.push_back(parse_definition(definition));
    }
    if (columns_.size() < id_columns_) input_.fail("edges need two columns for their ends");
  }

  void add_value(const NamedValue& column, const std::string& given, FileRecord& record) const {
    const std::string& text = given.empty() ? column.text : given;
    if (text.empty()) return;
    const std::string name = lower_case(column.name);
    if (name == "directed" && record.is_edge()) {
      record.direction = direction_from_flag(text, input_, record.line);
    } else if (name == "color") {
      std::vector<std::string> levels = split_fields(text, input_);
      levels.resize(3);
      const std::optional<Rgb> color = parse_color(levels[0], levels[1], levels[2]);
      record.appearance.push_back(color ? color_value(*color) : color_value(text));
    } else {
      record.values.push_back(typed_value(column.name, text, column.type));
    }
  }

  void add_row(std::vector<std::string> fields) {
    if (columns_.empty()) input_.fail("a GDF file starts with a line nodedef>");
    while (fields.size() > columns_.size() && fields.back().empty()) fields.pop_back();
    if (fields.size() > columns_.size()) {
      input_.fail("the row has " + counted(fields.size(), "field") + ", but its definition has " +
                  std::to_string(columns_.size()) +
                  "; put quotes round a field that holds a comma");
    }
    fields.resize(columns_.size());
    FileRecord record{.line = input_.line_number()};
    record.source = id_columns_ == 1 ? graph_.declare(fields[0], record.line)
                                     : graph_.mention(fields[0], record.line);
    if (id_columns_ == 2) record.target = graph_.mention(fields[1], record.line);
    for (std::size_t column = id_columns_; column < fields.size(); ++column) {
      add_value(columns_[column], fields[column], record);
    }
    graph_.add(std::move(record));
  }

  TextInput& input_;
  GraphCollector graph_;
  NamedValues columns_;
  std::size_t id_columns_ = 1;
};

}  // namespace

Format gdf_format() {
  return {
      .name = "gdf",
      .title = "GDF",
      .extensions = {".gdf"},
      .recognise =
          [](const TextInput& input) { return starts_section(trim_front(input.head()), kNodes); },
      .read = [](const Reading& reading) { return GdfReader(reading).read(); }};
}

}  // namespace weft
