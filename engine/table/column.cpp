#include "engine/table/column.h"

#include <algorithm>
#include <limits>
#include <mutex>

#include "engine/core/lazy.h"
#include "engine/core/page_advice.h"
#include "engine/core/text.h"
#include "engine/table/column_builder.h"
#include "engine/table/readings.h"

namespace weft {
namespace {

constexpr double kNoValue = std::numeric_limits<double>::quiet_NaN();

template <class Place>
CellsView view_of(const Cells& cells, const std::optional<SharedArray<RowNumber>>& picks,
                  Place place) {
  return {cells.size,
          static_cast<RowNumber>(cells.held()),
          place(cells.integers),
          place(cells.reals),
          place(cells.codes),
          place(cells.validity),
          place(cells.held_rows),
          picks ? place(*picks) : nullptr};
}

Cells real_cells(const SharedArray<double>& values) {
  return {.type = ValueType::kReal, .size = static_cast<RowNumber>(values.size()), .reals = values};
}

Cells category_cells(std::vector<std::uint32_t> codes, std::uint32_t count) {
  Cells cells{
      .type = ValueType::kCategory,
      .size = static_cast<RowNumber>(codes.size()),
      .validity = validity_of(codes.size(), [&](std::size_t row) { return codes[row] != kNoRow; }),
      .category_count = count};
  std::ranges::replace(codes, kNoRow, 0);
  cells.codes = std::move(codes);
  return cells;
}

}  // namespace

/// What all picks of one column's rows share.
struct Column::Store {
  ValueType type;
  std::size_t size;
  std::function<Cells()> make_cells{};  // unless they were given
  Lazy<Cells> cells{};
  const Backend* backend = nullptr;  // that holds `computed`
  std::shared_ptr<const Buffer<double>> computed{};
  Lazy<bool> has_amounts{};
  Lazy<std::optional<Column>> groups{};
};

struct Column::View {
  std::shared_ptr<const Store> store;
  std::optional<SharedArray<RowNumber>> picks;
  Lazy<CellsView> on_host{};
  Lazy<ColumnSummary> summary{};
  Lazy<std::optional<Column>> groups{};

  mutable std::mutex mutex{};
  mutable std::shared_ptr<const Buffer<double>> resident{};
  mutable const Backend* resident_in = nullptr;
};

Column::Column() {
  static const Column none({}, Cells());
  view_ = none.view_;
}

Column::Column(std::string title, std::shared_ptr<const Store> store,
               std::optional<SharedArray<RowNumber>> picks)
    : name(std::move(title)), view_(new View{std::move(store), std::move(picks)}) {}

Column::Column(std::string title, Cells cells)
    : Column(std::move(title), std::shared_ptr<const Store>(new Store{cells.type, cells.size}),
             {}) {
  view_->store->cells.get([&] { return std::move(cells); });
}

Column Column::of_texts(std::string name, Texts texts) {
  const auto size = static_cast<RowNumber>(texts.size());
  return {std::move(name), {.size = size, .dictionary = std::make_shared<Texts>(std::move(texts))}};
}

Column Column::of_reals(std::string name, std::vector<double> values) {
  return {std::move(name), real_cells(std::move(values))};
}

Column Column::of_categories(std::string name, std::vector<std::uint32_t> codes,
                             std::uint32_t count, std::shared_ptr<const Texts> names) {
  Cells cells = category_cells(std::move(codes), count);
  cells.dictionary = std::move(names);
  return {std::move(name), std::move(cells)};
}

Column Column::computed(Context& context, std::string name, ValueType type, Buffer<double> values,
                        ColumnSummary summary) {
  const auto store = std::make_shared<Store>(type, values.size());
  store->backend = &context.backend();
  store->computed = std::make_shared<Buffer<double>>(std::move(values));
  store->make_cells = [type, backend = context.backend().shared_from_this(),
                       computed = store->computed, categories = summary.category_sizes.size()] {
    const SharedArray<double> on_host =
        backend->kind() == BackendKind::kCpu
            ? SharedArray<double>(computed)
            : download(*backend->create_context(Priority::kNormal), *computed);
    if (type == ValueType::kReal) return real_cells(on_host);
    return category_cells({on_host.begin(), on_host.end()}, categories);
  };
  Column column(std::move(name), store, {});
  column.view_->summary.get([&] { return std::move(summary); });
  return column;
}

Column Column::deferred(std::string name, std::size_t size,
                        std::function<std::vector<double>()> make) {
  return {std::move(name),
          std::shared_ptr<const Store>(new Store{
              ValueType::kReal, size, [reals = std::move(make)] { return real_cells(reals()); }}),
          {}};
}

ValueType Column::type() const { return view_->store->type; }

std::size_t Column::size() const {
  return view_->picks ? view_->picks->size() : view_->store->size;
}

const Cells& Column::cells() const {
  return view_->store->cells.get(std::cref(view_->store->make_cells));
}

const CellsView& Column::on_host() const {
  return view_->on_host.get([this] {
    return view_of(cells(), view_->picks, [](const auto& array) { return array.data(); });
  });
}

CellsView Column::place(Context& context, Residence& residence) const {
  return view_of(cells(), view_->picks,
                 [&](const auto& array) { return residence.place(context, array); });
}

std::int64_t Column::integer(std::size_t row) const {
  const CellsView& view = on_host();
  return view.whole(view.place(row));
}

double Column::number(std::size_t row) const {
  const CellsView& view = on_host();
  const RowNumber at = view.place(row);
  if (at == kNoRow) return kNoValue;
  switch (type()) {
    case ValueType::kReal:
      return view.reals[at];
    case ValueType::kTime:
      return static_cast<double>(view.whole(at)) / kMicrosecondsPerSecond;
    case ValueType::kText:
      return parse_real((*this)[row]).value_or(kNoValue);
    default:
      return static_cast<double>(view.whole(at));
  }
}

bool Column::is_respelled(std::size_t row) const {
  return cells().spellings && cells().spellings->has(picks() ? (*picks())[row] : row);
}

std::string Column::text(std::size_t row) const {
  const CellsView& view = on_host();
  const RowNumber at = view.place(row);
  if (at == kNoRow) return {};
  if (is_respelled(row)) return cells().spellings->text(picks() ? (*picks())[row] : row);
  switch (type()) {
    case ValueType::kInteger:
      return std::to_string(view.whole(at));
    case ValueType::kReal:
      return format_exact(view.reals[at]);
    case ValueType::kBoolean:
      return view.whole(at) != 0 ? "true" : "false";
    case ValueType::kTime:
      return format_time(view.whole(at), cells().time_style);
    case ValueType::kText:
      return std::string((*this)[row]);
    case ValueType::kCategory:
      break;
  }
  return category_name(view.codes[at]);
}

std::string_view Column::operator[](std::size_t row) const {
  const CellsView& view = on_host();
  const RowNumber at = view.place(row);
  return at == kNoRow ? std::string_view() : (*cells().dictionary)[view.whole(at)];
}

std::vector<double> Column::numbers() const {
  std::vector<double> values;
  values.reserve(size());
  advise(values.data(), size(), MADV_HUGEPAGE);
  for_each_number(*this, [&](RowNumber, double value) { values.push_back(value); });
  return values;
}

std::string Column::category_name(std::uint32_t category) const {
  return cells().dictionary ? std::string((*cells().dictionary)[category])
                            : std::to_string(category);
}

std::vector<std::string> Column::category_names() const {
  std::vector<std::string> names(category_count());
  for (std::uint32_t category = 0; category < names.size(); ++category)
    names[category] = category_name(category);
  return names;
}

const ColumnSummary& Column::summary() const {
  return view_->summary.get([this] { return summarise(*this); });
}

Column Column::picked(const SharedArray<RowNumber>& rows) const {
  if (!view_->picks) return {name, view_->store, rows};
  const SharedArray<RowNumber>& before = *view_->picks;
  std::vector<RowNumber> both(rows.size());
  std::ranges::transform(rows, both.begin(),
                         [&](RowNumber row) { return row < before.size() ? before[row] : kNoRow; });
  return {name, view_->store, std::move(both)};
}

Column Column::unpicked() const { return view_->picks ? Column(name, view_->store, {}) : *this; }

const std::optional<SharedArray<RowNumber>>& Column::picks() const { return view_->picks; }

bool Column::has_amounts() const {
  if (type() != ValueType::kText) return is_numeric(type());
  return view_->store->has_amounts.get([this] { return spells_numbers(cells()); });
}

bool Column::has_groups() const {
  if (is_category() || has_few_texts(*this)) return true;
  return view_->store->groups.get([this] { return group_values(unpicked()); }).has_value();
}

Column Column::groups() const {
  if (is_category()) return *this;
  Column found = view_->groups
                     .get([this] {
                       const Column all =
                           view_->store->groups.get([this] { return group_values(unpicked()); })
                               .value_or(Column());
                       return view_->picks ? all.picked(*view_->picks) : all;
                     })
                     .value_or(Column());
  found.name = name;
  return found;
}

std::shared_ptr<const Buffer<double>> Column::resident(Context& context) const {
  const Store& store = *view_->store;
  if (!view_->picks && store.backend == &context.backend()) return store.computed;
  const std::scoped_lock lock(view_->mutex);
  if (view_->resident_in != &context.backend()) {
    auto values = std::make_shared<Buffer<double>>(upload(context, numbers()));
    context.synchronize();
    view_->resident = std::move(values);
    view_->resident_in = &context.backend();
  }
  return view_->resident;
}

}  // namespace weft
