#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/table/cells.h"

namespace weft {

struct RankedRow {
  RowNumber row;
  double value;
};

/// The few figures that a legend needs.
struct ColumnSummary {
  static constexpr std::size_t kTopCount = 10;

  // For numbers, of the finite values:
  double minimum = 0;
  double maximum = 0;
  RowNumber nonzero = 0;       ///< How many are above 0.
  std::vector<RankedRow> top;  ///< The highest, ties in the order of the rows.

  std::vector<RowNumber> category_sizes;
};

/// A value of one type, or none, for each row: a file's attribute, a result, or labels.
///
/// The values never change, so copies share them, and any thread may read them. They may start on
/// the host or in a back end's memory, and reach the other when they are first needed there.
class Column {
 public:
  /// With no rows.
  Column();
  Column(std::string title, Cells cells);
  /// Every row has a value, even an empty one.
  static Column of_texts(std::string name, Texts texts);
  /// NaN means none.
  static Column of_reals(std::string name, std::vector<double> values);
  /// kNoRow means none. With no `names`, the categories go by their numbers.
  static Column of_categories(std::string name, std::vector<std::uint32_t> codes,
                              std::uint32_t count, std::shared_ptr<const Texts> names = nullptr);
  /// Reals or categories that a kernel has made. They must be complete. A real may be NaN, for
  /// none.
  static Column computed(Context& context, std::string name, ValueType type, Buffer<double> values,
                         ColumnSummary summary);
  /// Reals that `make` works out when they are first needed.
  static Column deferred(std::string name, std::size_t size,
                         std::function<std::vector<double>()> make);

  std::string name;

  ValueType type() const;
  bool is_category() const { return type() == ValueType::kCategory; }
  std::size_t size() const;
  bool empty() const { return size() == 0; }
  /// Whether both show the very same values, as copies do.
  bool shares_values_with(const Column& other) const { return view_ == other.view_; }

  bool has(std::size_t row) const { return on_host().place(row) != kNoRow; }
  /// A time in microseconds, a category's number, or a text's code. The row must have a value.
  std::int64_t integer(std::size_t row) const;
  /// NaN if there is none. A time is in seconds, and a text counts if it spells a number.
  double number(std::size_t row) const;
  /// As a file would spell it. Empty if there is none.
  std::string text(std::size_t row) const;
  /// Whether that text is among the cells' spellings.
  bool is_respelled(std::size_t row) const;
  /// text() without a copy, for a column of kText.
  std::string_view operator[](std::size_t row) const;
  /// number() of each row.
  std::vector<double> numbers() const;

  std::uint32_t category_count() const { return cells().category_count; }
  std::string category_name(std::uint32_t category) const;
  std::vector<std::string> category_names() const;
  const ColumnSummary& summary() const;

  /// Row i is this one's rows[i], or has no value if that is kNoRow. No value is copied.
  Column picked(const SharedArray<RowNumber>& rows) const;
  /// Of a picked column, the one that it shows rows of, and which.
  Column unpicked() const;
  const std::optional<SharedArray<RowNumber>>& picks() const;
  /// Those of unpicked(). It brings a computed column to the host.
  const Cells& cells() const;

  // How a column can be read for the picture. Free text is neither, and a few whole numbers are
  // both. The answers hold for every pick of its rows, so colours stay under a filter.
  bool has_amounts() const;
  bool has_groups() const;
  /// Its equal values as categories, the commonest first. Only if it has_groups().
  Column groups() const;

  /// numbers() in the context's back end, complete.
  std::shared_ptr<const Buffer<double>> resident(Context& context) const;
  const CellsView& on_host() const;
  /// For kernels, as long as `residence` and this last.
  CellsView place(Context& context, Residence& residence) const;

 private:
  struct Store;
  struct View;

  Column(std::string title, std::shared_ptr<const Store> store,
         std::optional<SharedArray<RowNumber>> picks);

  std::shared_ptr<const View> view_;
};

}  // namespace weft
