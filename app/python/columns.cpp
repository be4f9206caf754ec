// Columns on their way from Python and back.

#include <algorithm>

#include "app/python/bridge.h"
#include "engine/core/text.h"
#include "engine/exec/borrowed.h"

namespace weft::python {
namespace {

/// In the order of ValueType.
constexpr std::array<std::string_view, 6> kTypeWords{"integer", "real", "boolean",
                                                     "time",    "text", "category"};

template <class T>
SharedArray<T> take(const Json& array, bool borrowed) {
  const std::span<const T> values = array_of<T>(array);
  return borrowed ? borrow(values) : SharedArray<T>(std::vector(values.begin(), values.end()));
}

Json list_of(const Texts& texts) {
  Json list = Json::array();
  for (std::size_t index = 0; index < texts.size(); ++index) list.push_back(texts[index]);
  return list;
}

/// A value for every row, and 0 for a gap. It is the column's own array if that has one already.
SharedArray<std::int64_t> whole_values(const Column& column) {
  const SharedArray<std::int64_t>& own = column.cells().integers;
  if (!column.picks() && own.size() == column.size()) return own;
  const CellsView& view = column.on_host();
  std::vector<std::int64_t> values(column.size());
  for (RowNumber row = 0; row < values.size(); ++row) {
    if (const RowNumber place = view.place(row); place != kNoRow) values[row] = view.whole(place);
  }
  return values;
}

SharedArray<double> real_values(const Column& column) {
  const Cells& cells = column.cells();
  const bool is_whole =
      !column.picks() && cells.reals.size() == column.size() && cells.validity.empty();
  return is_whole ? cells.reals : column.numbers();
}

/// A byte for each row. Empty if there are no gaps.
std::vector<std::uint8_t> gaps_of(const Column& column) {
  const CellsView& view = column.on_host();
  std::vector<std::uint8_t> gaps;
  for (RowNumber row = 0, size = column.size(); row < size; ++row) {
    if (view.place(row) != kNoRow) continue;
    gaps.resize(size);
    gaps[row] = 1;
  }
  return gaps;
}

}  // namespace

Texts texts_of(const Json& list) {
  Texts texts;
  for (const Json& text : list) texts.push_back(text.get_ref<const std::string&>());
  return texts;
}

Column column_of(const Json& column, bool borrowed) {
  const auto* const word = std::ranges::find(kTypeWords, column.at("type").get<std::string>());
  Cells cells{.type = static_cast<ValueType>(word - kTypeWords.begin()),
              .size = column.at("values").at("size")};
  if (column.contains("validity")) cells.validity = take<std::uint8_t>(column["validity"], false);
  if (cells.type == ValueType::kReal) {
    cells.reals = take<double>(column["values"], borrowed);
  } else if (cells.type == ValueType::kInteger || cells.type == ValueType::kTime) {
    cells.integers = take<std::int64_t>(column["values"], borrowed);
    cells.time_style = {column.value("precision", 0U), false, column.value("zone", "")};
  } else {
    if (cells.type == ValueType::kText)
      cells.dictionary = std::make_shared<Texts>(texts_of(column.at("texts")));
    if (!cells.dictionary || cells.dictionary->size() != 0)
      cells.codes = take<std::uint32_t>(column["values"], false);
  }
  return {column.at("name"), std::move(cells)};
}

Json describe(const Call& call, const Column& column) {
  Json json{{"name", column.name}, {"type", kTypeWords.at(static_cast<int>(column.type()))}};
  if (column.type() == ValueType::kReal) {
    json["values"] = call.lend(real_values(column));
    return json;
  }
  const Cells& cells = column.cells();
  json["values"] = call.lend(whole_values(column));
  json["gaps"] = call.lend(gaps_of(column));
  if (cells.dictionary) json["texts"] = list_of(*cells.dictionary);
  if (!cells.time_style.zone.empty()) json["offset"] = cells.time_style.offset();
  return json;
}

Json describe(const Call& call, const Table& table) {
  Json list = Json::array();
  for (const Column& column : table) {
    call.progress->throw_if_cancelled();
    list.push_back(describe(call, column));
  }
  return list;
}

Json describe_ids(const Call& call, const Graph& graph) {
  std::vector<std::int64_t> numbers;
  for (Vertex vertex = 0; call["as_numbers"] == true && vertex < graph.vertex_count(); ++vertex) {
    const std::optional<std::int64_t> number = parse_number<std::int64_t>(graph.ids[vertex]);
    if (!number || std::to_string(*number) != graph.ids[vertex]) break;
    numbers.push_back(*number);
  }
  if (numbers.size() == graph.vertex_count()) return call.lend(std::move(numbers));
  Json list = Json::array();
  for (Vertex vertex = 0; vertex < graph.vertex_count(); ++vertex)
    list.push_back(graph.ids[vertex]);
  return list;
}

}  // namespace weft::python
