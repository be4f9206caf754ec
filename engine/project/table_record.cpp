#include <algorithm>
#include <set>

#include "engine/io/column_parser.h"
#include "engine/io/input/encoding.h"
#include "engine/project/records.h"
#include "engine/table/column_builder.h"

namespace weft {
namespace {

// In the order of ValueType. A graph's own categories have names.
constexpr std::array<std::string_view, 6> kSavedTypes{"integer", "real", "boolean",
                                                      "time",    "text", "category"};

/// Format 1 holds every value as text.
Column read_text_column(Record& record, std::string name, ValueType type) {
  Texts texts;
  transfer_texts(record, texts);
  RawCells cells;
  for (std::size_t row = 0; row < texts.size(); ++row) cells.push_back(texts[row]);
  return compacted(parse_column(record.archive().host(), std::move(name), cells, {type}));
}

bool is_sound(const Cells& cells) {
  constexpr std::int64_t kFarthestTime =
      300'000'000'000 * kMicrosecondsPerSecond;  // past the year 9999
  const auto all_within = [](const auto& values, auto low, auto high) {
    return std::ranges::all_of(values, [&](auto value) { return value >= low && value <= high; });
  };
  const bool has_integers = cells.type == ValueType::kInteger || cells.type == ValueType::kTime;
  const std::size_t held = has_integers                     ? cells.integers.size()
                           : cells.type == ValueType::kReal ? cells.reals.size()
                                                            : cells.codes.size();
  const std::size_t codes = cells.type >= ValueType::kText ? cells.dictionary->size() : 2;
  const SharedArray<RowNumber>& rows = cells.held_rows;
  const bool is_dense =
      rows.empty() && (held == cells.size || held == 0) &&
      (cells.validity.empty() || cells.validity.size() == divide_up<std::size_t>(cells.size, 8));
  const bool is_sparse = !rows.empty() && held == rows.size() && cells.validity.empty() &&
                         rows.back() < cells.size &&
                         std::ranges::adjacent_find(rows, std::greater_equal()) == rows.end();
  const TimeStyle& style = cells.time_style;
  return held == cells.held() && (is_dense || is_sparse) &&
         (cells.codes.empty() || std::ranges::max(cells.codes) < codes) &&
         (cells.type != ValueType::kTime ||
          all_within(cells.integers, -kFarthestTime, kFarthestTime)) &&
         style.precision <= TimeStyle::kSecond + 6 && parse_time("2000-01-01 00:00" + style.zone);
}

void transfer_column(Record& record, Column& column, std::size_t rows) {
  std::string name = column.name;
  Cells cells = (column.picks() ? compacted(column) : column).cells();
  record.field("name", name);
  record.word("type", cells.type, kSavedTypes);
  if (record.is_format(1)) {
    column = read_text_column(record, name, cells.type);
    return;
  }
  cells.size = rows;
  record.array("integers", cells.integers);
  record.array("reals", cells.reals);
  record.array("codes", cells.codes);
  record.array("validity", cells.validity);
  record.array("rows", cells.held_rows);
  if (cells.type >= ValueType::kText) {
    const auto texts = cells.dictionary ? std::const_pointer_cast<Texts>(cells.dictionary)
                                        : std::make_shared<Texts>();
    transfer_texts(record, *texts);  // writing changes nothing
    cells.dictionary = texts;
    if (cells.type == ValueType::kCategory) cells.category_count = texts->size();
  }
  if (cells.type == ValueType::kTime) {
    record.field("precision", cells.time_style.precision);
    record.field("has_t", cells.time_style.has_t);
    record.field("zone", cells.time_style.zone);
  }
  if (cells.spellings || record.has("spellings")) {
    record.require(cells.type < ValueType::kText, "a text has a second spelling");
    Column spellings = cells.spellings ? *cells.spellings : Column();
    record.object("spellings", [&](Record& inner) { transfer_column(inner, spellings, rows); });
    cells.spellings = std::make_shared<Column>(std::move(spellings));
  }
  if (!record.reading()) return;
  record.require(is_sound(cells), "an attribute does not fit its graph");
  column = Column(name, std::move(cells));
}

}  // namespace

void transfer_texts(Record& record, Texts& texts) {
  std::vector<std::uint32_t> lengths;
  std::vector<char> characters;
  for (std::size_t row = 0; row < texts.size(); ++row) {
    lengths.push_back(texts[row].size());
    characters.insert(characters.end(), texts[row].begin(), texts[row].end());
  }
  record.array("lengths", lengths);
  record.array("characters", characters);
  if (!record.reading()) return;
  std::string_view rest(characters.data(), characters.size());
  record.require(is_utf8(rest), "a text is not UTF-8");
  for (const std::uint32_t length : lengths) {
    record.require(length == rest.size() || (length < rest.size() && (rest[length] & 0xC0) != 0x80),
                   "a text has the wrong length");
    texts.push_back(rest.substr(0, length));
    rest.remove_prefix(length);
  }
}

void transfer_table(Record& record, const char* key, Table& table, std::size_t rows) {
  std::set<std::string> names;
  record.list(key, table, [&](Record& item, Column& column) {
    transfer_column(item, column, rows);
    item.require(column.size() == rows && names.insert(column.name).second,
                 "an attribute does not fit its graph");
  });
}

}  // namespace weft
