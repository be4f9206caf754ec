#include "engine/table/column_builder.h"

#include <algorithm>
#include <unordered_map>

namespace weft {
namespace {

/// Gathers values for ascending rows, and keeps them densely or sparsely, whichever costs less.
class ColumnBuilder {
 public:
  /// `model` gives the type, and what goes with it.
  ColumnBuilder(const Cells& model, std::size_t size)
      : cells_{.type = model.type,
               .size = static_cast<RowNumber>(size),
               .category_count = model.category_count,
               .time_style = model.time_style} {
    if (model.type == ValueType::kCategory) cells_.dictionary = model.dictionary;
  }

  /// Gives `row` the value that `from` has in `from_row`, if any.
  void add(RowNumber row, const Column& from, std::size_t from_row) {
    if (!from.has(from_row)) return;
    rows_.push_back(row);
    if (cells_.type != ValueType::kText && from.is_respelled(from_row)) {
      if (!spellings_) spellings_ = std::make_unique<ColumnBuilder>(Cells(), cells_.size);
      spellings_->add(row, from, from_row);
    }
    if (cells_.type == ValueType::kReal) {
      reals_.push_back(from.number(from_row));
    } else if (cells_.type == ValueType::kInteger || cells_.type == ValueType::kTime) {
      integers_.push_back(from.integer(from_row));
    } else if (cells_.type != ValueType::kText) {
      codes_.push_back(from.integer(from_row));
    } else {
      const auto [entry, is_new] = code_of_.try_emplace(from.text(from_row), texts_.size());
      if (is_new) texts_.push_back(entry->first);
      codes_.push_back(entry->second);
    }
  }

  Column finish(std::string name) && {
    if (cells_.type == ValueType::kText)
      cells_.dictionary = std::make_shared<Texts>(std::move(texts_));
    if (rows_.empty() || is_sparse(rows_.size(), cells_.size)) {
      cells_.held_rows = std::move(rows_);
    } else {
      std::size_t next = 0;
      cells_.validity = validity_of(cells_.size, [&](std::size_t row) {
        const bool is_held = next < rows_.size() && rows_[next] == row;
        next += is_held ? 1 : 0;
        return is_held;
      });
      open_gaps(integers_);
      open_gaps(reals_);
      open_gaps(codes_);
    }
    if (spellings_) cells_.spellings = std::make_shared<Column>(std::move(*spellings_).finish({}));
    cells_.integers = std::move(integers_);
    cells_.reals = std::move(reals_);
    cells_.codes = std::move(codes_);
    return {std::move(name), std::move(cells_)};
  }

 private:
  template <class T>
  void open_gaps(std::vector<T>& values) const {
    if (values.empty()) return;
    values.resize(cells_.size);
    for (std::size_t held = rows_.size(); held-- > 0;) {
      values[rows_[held]] = std::exchange(values[held], T{});
    }
  }

  Cells cells_;
  std::vector<RowNumber> rows_;
  std::vector<std::int64_t> integers_;
  std::vector<double> reals_;
  std::vector<std::uint32_t> codes_;
  Texts texts_;
  std::unordered_map<std::string, std::uint32_t> code_of_;
  std::unique_ptr<ColumnBuilder> spellings_;
};

Column rebuilt(const Column& column, const Cells& model) {
  ColumnBuilder builder(model, column.size());
  for (RowNumber row = 0, rows = column.size(); row < rows; ++row) builder.add(row, column, row);
  return std::move(builder).finish(column.name);
}

/// Where one value of a dense column changes, its array is copied and not built anew. Nothing if
/// anything else would change.
std::optional<Column> patched(const Column& under, const Column& over) {
  Cells cells = under.cells();
  const Cells& changes = over.cells();
  if (under.picks() || over.picks() || cells.type != changes.type ||
      cells.type == ValueType::kCategory || changes.held_rows.size() != 1 || changes.spellings ||
      !cells.held_rows.empty() || !under.has(changes.held_rows[0]) ||
      under.is_respelled(changes.held_rows[0])) {
    return std::nullopt;
  }
  const RowNumber row = changes.held_rows[0];
  const auto set = [row]<class T>(SharedArray<T>& values, std::type_identity_t<T> value) {
    std::vector<T> copy(values.begin(), values.end());
    copy[row] = value;
    values = std::move(copy);
  };
  if (cells.type == ValueType::kReal) {
    set(cells.reals, over.number(row));
  } else if (cells.type == ValueType::kBoolean) {
    set(cells.codes, over.integer(row));
  } else if (cells.type != ValueType::kText) {
    set(cells.integers, over.integer(row));
  } else {
    // A dictionary keeps no text that no row has. Gaps have the code 0.
    const std::uint32_t old = under.integer(row);
    if (std::ranges::count(cells.codes, old) < 2 || (old == 0 && !cells.validity.empty()))
      return std::nullopt;
    const auto texts = std::make_shared<Texts>(*cells.dictionary);
    std::uint32_t code = 0;
    while (code < texts->size() && (*texts)[code] != over[row]) ++code;
    if (code == texts->size()) texts->push_back(over[row]);
    set(cells.codes, code);
    cells.dictionary = texts;
  }
  Column column(under.name, std::move(cells));
  return column.text(row) == over.text(row) ? std::optional(std::move(column)) : std::nullopt;
}

}  // namespace

ValueType wider_type(ValueType one, ValueType other) {
  if (one == other) return one;
  return is_numeric(one) && is_numeric(other) ? ValueType::kReal : ValueType::kText;
}

Column spread_over(const Column& values, std::span<const RowNumber> rows, std::size_t size) {
  ColumnBuilder builder(values.cells(), size);
  for (std::size_t index = 0; index < rows.size(); ++index) builder.add(rows[index], values, index);
  return std::move(builder).finish(values.name);
}

Column compacted(const Column& column) { return rebuilt(column, column.cells()); }

Column as_text(const Column& column) { return rebuilt(column, {}); }

Column overlaid(const Column& under, const Column& over) {
  if (std::optional<Column> quick = patched(under, over)) return std::move(*quick);
  Cells model{.type = wider_type(under.type(), over.type())};
  const auto style = under.cells().time_style.with(over.cells().time_style);
  if (model.type == ValueType::kCategory || !style) model.type = ValueType::kText;
  model.time_style = style.value_or(TimeStyle());
  ColumnBuilder builder(model, under.size());
  for (RowNumber row = 0, rows = under.size(); row < rows; ++row) {
    builder.add(row, over.has(row) ? over : under, row);
  }
  return std::move(builder).finish(under.name);
}

}  // namespace weft
