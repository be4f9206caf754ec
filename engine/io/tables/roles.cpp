#include "engine/io/tables/roles.h"

#include <cctype>
#include <set>
#include <utility>

#include "engine/io/attribute_collector.h"
#include "engine/io/cell_text.h"
#include "engine/io/edge_collector.h"
#include "engine/io/tables/all_pairs.h"
#include "engine/io/tables/ends.h"

namespace weft {
namespace {

/// So many values do not rise, or count up, by chance.
constexpr std::size_t kLongRun = 20;

class RoleGiver {
 public:
  RoleGiver(const Reading& reading, SampleRows rows, TableLayout& layout)
      : reading_(reading),
        input_(reading.input),
        options_(reading.options),
        rows_(rows),
        layout_(layout),
        roles_(layout.roles) {
    check_attribute_count(input_, layout.width);
    const std::vector<NamedEnds> named = find_named_ends(layout.header);
    if (!layout.header.empty()) layout.names = layout.header;
    if (!named.empty() && named[0].is_directed) {
      for (std::string& name : layout.names) name = without_declared_type(name);
    }
    layout.names.resize(std::max<std::size_t>(layout.width, 2));
    columns_ = profile_columns(layout.names, rows, layout.names.size());
    ends_ = guess_ends(layout.header, columns_, rows);
    layout.declares_direction = layout.declares_direction || ends_.is_directed;
    layout.is_two_mode = layout.is_two_mode || ends_.is_two_mode;
  }

  void give() {
    if (options_.roles.empty()) {
      guess_roles();
    } else {
      take_chosen_roles();
    }
    name_columns();
    layout_.ids = spelling_of_ids();
    if (const std::optional<std::size_t> weight = layout_.column_of(ColumnRole::kWeight)) {
      if (!layout_.decimal_mark) layout_.decimal_mark = evident_decimal_mark(*weight);
      if (options_.unweighted) roles_[*weight] = ColumnRole::kSkipped;
    }
    ask_about_sides();
  }

 private:
  std::uint64_t first_line() const {
    return layout_.header.empty() && !rows_.empty() ? rows_[0].first_line : layout_.lines_to_skip;
  }
  std::string title_of(std::size_t column) const {
    return columns_[column].name.empty() ? std::to_string(column + 1)
                                         : excerpt(columns_[column].name);
  }
  std::size_t chosen(const std::string& choice, std::string_view purpose) const {
    const std::optional<std::size_t> named = find_column(layout_.names, choice);
    if (named && !layout_.names[*named].empty()) return *named;
    // The names that the attributes of a bare list get.
    const auto time = std::ranges::find(roles_, ColumnRole::kTime);
    if (choice == "time" && time != roles_.end()) return time - roles_.begin();
    if (choice.starts_with("column_")) return chosen(choice.substr(choice.find('_') + 1), purpose);
    return chosen_column(input_, layout_.header, layout_.width, choice, purpose);
  }

  void take_chosen_roles() {
    roles_ = options_.roles;
    roles_.resize(std::max(roles_.size(), columns_.size()), ColumnRole::kAttribute);
    if (roles_.size() > columns_.size()) {
      input_.fail_at(first_line(), "there are more roles than columns");
    }
    const auto count = [this](ColumnRole role) { return std::ranges::count(roles_, role); };
    if (count(ColumnRole::kSource) != 1 || count(ColumnRole::kTarget) != 1 ||
        count(ColumnRole::kWeight) > 1 || count(ColumnRole::kDirection) > 1) {
      input_.ask_at(first_line(),
                    "one column must be the source and one the target, and at most "
                    "one the weight or the direction");
    }
    ends_ = {layout_.column_of(ColumnRole::kSource).value_or(0),
             layout_.column_of(ColumnRole::kTarget).value_or(1)};
    look_for_zeros(layout_.column_of(ColumnRole::kWeight));
  }

  void guess_roles() {
    take_chosen_ends();
    for (std::size_t column = 0; column < columns_.size(); ++column)
      roles_.push_back(role_by_itself(column));
    if (ends_.is_in_doubt) {
      if (const std::optional<std::size_t> weight = named_weight())
        roles_[*weight] = ColumnRole::kWeight;
      ask_about_ends();
    }
    roles_[ends_.source] = ColumnRole::kSource;
    roles_[ends_.target] = ColumnRole::kTarget;
    if (!ends_.is_named && !(ends_.has(0) && ends_.has(1)) &&
        !columns_[0].name.empty() == !layout_.header.empty()) {
      reading_.notes.push_back("Took the ends from the columns " + title_of(ends_.source) +
                               " and " + title_of(ends_.target) + '.');
    }
    // The times of a bare list can be told only by what follows them.
    if (!ends_.has(0) && layout_.header.empty() && columns_[0].rises && !columns_[0].counts_up) {
      roles_[0] = ColumnRole::kTime;
    }
    if (const std::optional<std::size_t> direction = find_direction())
      roles_[*direction] = ColumnRole::kDirection;
    const std::optional<std::size_t> weight = find_weight();
    if (weight && ends_.has(*weight)) {
      throw InputError(input_.path(),
                       "the column " + title_of(*weight) + " cannot be an end and the weight");
    }
    if (weight) roles_[*weight] = ColumnRole::kWeight;
    look_for_zeros(weight ? weight : lone_column_after_ends());
  }

  void take_chosen_ends() {
    const auto take = [&](const std::string& choice, std::size_t& end, std::size_t& other,
                          const char* purpose) {
      if (choice.empty()) return;
      const std::size_t column = chosen(choice, purpose);
      if (column == other) other = end;
      end = column;
      ends_.is_named = true;
    };
    take(options_.source_column, ends_.source, ends_.target, "to take sources from");
    const std::size_t source = ends_.source;
    take(options_.target_column, ends_.target, ends_.source, "to take targets from");
    if (options_.source_column.empty() || options_.target_column.empty()) return;
    if (source != ends_.source) {
      throw InputError(input_.path(), "the source and the target cannot be the same column");
    }
    ends_.is_in_doubt = false;
  }

  [[noreturn]] void ask_about_ends() const {
    const std::string choose = "name them with --source-column and --target-column";
    input_.ask_at(
        first_line(),
        lists_vertices(layout_.header)
            ? "this is a table of vertices" +
                  input_.advice(
                      "open the edges, and give it with --vertices. If two of its columns do hold "
                      "ends, " +
                          choose,
                      "open the edges and then join it to them, or choose a source and a target")
            : "it is not clear which two columns hold the ends of the edges" +
                  input_.advice(choose, "choose the source and the target"));
  }

  /// What a column is if it is no end, weight or direction.
  ColumnRole role_by_itself(std::size_t column) const {
    const ColumnProfile& profile = columns_[column];
    if (profile.kind == NameKind::kTime || profile.holds_times()) return ColumnRole::kTime;
    if (profile.kind == NameKind::kUnknown && (profile.may_hold_times() || times_events(column))) {
      return ColumnRole::kTime;
    }
    const bool is_unnamed = !layout_.header.empty() && profile.name.empty();
    const bool counts_rows = profile.counts_up && profile.filled >= (column == 0 ? 2 : kLongRun);
    const bool is_key = profile.kind == NameKind::kKey ||
                        (profile.kind == NameKind::kUnknown && counts_rows) ||
                        (is_unnamed && column == 0);
    if (is_unnamed && (profile.filled == 0 || (is_key && profile.holds_whole_numbers())))
      return ColumnRole::kSkipped;
    return is_key ? ColumnRole::kKey : ColumnRole::kAttribute;
  }

  /// Whole numbers that only rise, in a list that names pairs again and again.
  bool times_events(std::size_t column) const {
    const ColumnProfile& profile = columns_[column];
    if (!profile.rises || !profile.holds_whole_numbers() || profile.values.size() < kLongRun)
      return false;
    std::set<std::pair<std::string_view, std::string_view>> pairs;
    for (const SampleRow& row : rows_) pairs.emplace(row[ends_.source], row[ends_.target]);
    return 10 * pairs.size() < 9 * rows_.size();
  }

  /// A column `Type` may also hold kinds of relation, and is then an attribute like any other.
  std::optional<std::size_t> find_direction() const {
    for (const char* name : {"direction", "type"}) {
      const std::optional<std::size_t> column = find_column(layout_.header, name);
      if (!column || ends_.has(*column)) continue;
      const std::size_t directions = std::ranges::count_if(rows_, [&](const SampleRow& row) {
        return direction_named(row[*column]) != Direction::kUnstated;
      });
      if (directions != 0 && 2 * directions >= columns_[*column].filled) return column;
    }
    return std::nullopt;
  }

  /// The third column of a table that has nothing else but a key or the direction.
  std::optional<std::size_t> lone_column_after_ends() const {
    const std::size_t third = std::max(ends_.source, ends_.target) + 1;
    for (std::size_t column = 0; column < columns_.size(); ++column) {
      const ColumnRole role = roles_[column];
      if (column != third && (role == ColumnRole::kAttribute || role == ColumnRole::kTime))
        return std::nullopt;
    }
    return third < roles_.size() && roles_[third] == ColumnRole::kAttribute ? std::optional(third)
                                                                            : std::nullopt;
  }

  std::optional<std::size_t> named_weight() const {
    for (std::size_t column = 0; column < columns_.size(); ++column) {
      if (columns_[column].kind == NameKind::kWeight && !ends_.has(column)) return column;
    }
    return std::nullopt;
  }

  std::optional<std::size_t> find_weight() const {
    if (!options_.weight_column.empty())
      return chosen(options_.weight_column, "to take weights from");
    if (const std::optional<std::size_t> named = named_weight()) return named;
    const auto is_amount = [this](std::size_t column) {
      const ColumnProfile& profile = columns_[column];
      // A bare list may start to give weights further down.
      if (profile.filled == 0) return layout_.header.empty();
      return 2 * profile.numbers >= profile.filled && profile.codes == 0 &&
             (profile.kind == NameKind::kUnknown || profile.kind == NameKind::kAmount) &&
             (!layout_.header.empty() || profile.name.empty());
    };
    if (const auto third = lone_column_after_ends())
      return is_amount(*third) ? third : std::nullopt;
    const std::size_t next = std::max(ends_.source, ends_.target) + 1;
    if (next < roles_.size() && roles_[next] == ColumnRole::kAttribute && is_amount(next) &&
        !options_.unweighted) {
      reading_.notes.push_back(
          "The column " + title_of(next) + " is an attribute" +
          input_.advice("if it holds the weights, use --weight " + std::to_string(next + 1)) + '.');
    }
    return std::nullopt;
  }

  void look_for_zeros(std::optional<std::size_t> column) {
    if (!column || meaning_of_name(columns_[*column].name) == WeightMeaning::kLength ||
        options_.weight_as == WeightMeaning::kLength) {
      return;
    }
    const auto is_zero = [&](const SampleRow& row) { return says_no_edge(row[*column]); };
    if (std::ranges::any_of(rows_, is_zero)) layout_.presence = column;
  }

  void name_columns() {
    for (std::size_t column = 0; column < roles_.size(); ++column) {
      std::string& name = layout_.names[column];
      if (!name.empty() || roles_[column] == ColumnRole::kWeight) continue;
      const bool is_first_time = layout_.column_of(ColumnRole::kTime) == column;
      name = is_first_time ? "time" : "column_" + std::to_string(column + 1);
    }
    for (std::size_t column = 0; column < roles_.size(); ++column) {
      if (roles_[column] != ColumnRole::kTime || !columns_[column].holds_numbers() ||
          columns_[column].kind == NameKind::kTime || !options_.roles.empty()) {
        continue;
      }
      reading_.notes.push_back(
          "Took the column " + title_of(column) + " for times" +
          input_.advice("if it holds the weights, use --weight " + std::to_string(column + 1)) +
          '.');
    }
  }

  IdSpelling spelling_of_ids() const {
    IdSpelling ids{true, false, true, true};
    for (const std::size_t column : {ends_.source, ends_.target}) {
      const ColumnProfile& profile = columns_[column];
      const auto is_short_code = [](const std::string& id) {
        return id.size() == 2 &&
               std::ranges::all_of(id, [](unsigned char letter) { return std::isupper(letter); });
      };
      const auto is_whole = [](const std::string& id) {
        return parse_number<std::int64_t>(id).has_value();
      };
      ids.are_numbers =
          ids.are_numbers && profile.filled != 0 && std::ranges::all_of(profile.values, is_whole);
      ids.are_quoted = ids.are_quoted && 2 * profile.quoted > profile.filled;
      ids.are_short_codes =
          ids.are_short_codes && std::ranges::all_of(profile.values, is_short_code);
      ids.are_respelled =
          ids.are_respelled || std::ranges::any_of(rows_, [&](const SampleRow& row) {
            return respelled_whole_number(row[column]).has_value();
          });
    }
    return ids;
  }

  /// 1,234.5 can be read in one way only. Between commas, so can 1,234 beside 2.5.
  std::optional<char> evident_decimal_mark(std::size_t column) const {
    for (const SampleRow& row : rows_) {
      const std::string_view cell = row[column];
      const bool has_point = parse_cell_number(cell, '.').has_value();
      if (has_point == parse_cell_number(cell, ',').has_value()) continue;
      const bool has_several = cell.find_first_of(".,") != cell.find_last_of(".,");
      if (has_several || (has_point && layout_.separator == ',')) return has_point ? '.' : ',';
    }
    return std::nullopt;
  }

  /// User 1 is not film 1.
  void ask_about_sides() const {
    const ColumnProfile& source = columns_[ends_.source];
    const ColumnProfile& target = columns_[ends_.target];
    const std::set kinds{source.kind, target.kind};
    if (kinds != std::set{NameKind::kPerson, NameKind::kThing} || !layout_.ids.are_numbers ||
        options_.two_mode || layout_.is_two_mode || source.least > target.greatest ||
        target.least > source.greatest) {
      return;
    }
    input_.ask_at(first_line(), "a number in " + excerpt(source.name) +
                                    " may be another vertex than "
                                    "the same number in " +
                                    excerpt(target.name) +
                                    input_.advice("if so, use --two-mode, and else --one-mode",
                                                  "choose whether the ends are one set or two"));
  }

  const Reading& reading_;
  const TextInput& input_;
  const LoadOptions& options_;
  SampleRows rows_;
  TableLayout& layout_;
  std::vector<ColumnRole>& roles_;
  std::vector<ColumnProfile> columns_;
  EndColumns ends_;
};

}  // namespace

void assign_roles(const Reading& reading, SampleRows rows, TableLayout& layout) {
  RoleGiver(reading, rows, layout).give();
}

}  // namespace weft
