// The ends are the first two columns that could hold ids, unless names or values speak for another
// pair. Values do where two columns share far more of them, since a vertex is mostly both a source
// and a target.

#include "engine/io/tables/ends.h"

namespace weft {
namespace {

constexpr std::size_t kMostColumnsCompared = 16;
/// Fewer distinct numbers than this meet by chance, as ratings and small ids do.
constexpr std::size_t kManyValues = 10;

class EndGuesser {
 public:
  EndGuesser(const std::vector<std::string>& header, const std::vector<ColumnProfile>& columns,
             SampleRows rows)
      : header_(header), columns_(columns), rows_(rows) {
    for (std::size_t column = 0; column < columns.size(); ++column) {
      if (may_hold_ids(column)) candidates_.push_back(column);
    }
    const auto is_vertex = [&](std::size_t place) {
      return names_a_vertex(columns_[candidates_[place]].kind);
    };
    if (candidates_.size() > 2 && columns_[candidates_[0]].kind == NameKind::kKey && is_vertex(1) &&
        is_vertex(2)) {
      candidates_.erase(candidates_.begin());
    }
    if (candidates_.size() >= 2) first_ = {candidates_[0], candidates_[1]};
  }

  EndColumns guess() const {
    for (const NamedEnds& named : find_named_ends(header_)) {
      if (!is_borne_out(named)) continue;
      return {named.source, named.target,      may_tell_provenance(named),
              true,         named.is_directed, named.is_two_mode};
    }
    if (std::optional<EndColumns> rival = find_rival()) {
      rival->is_in_doubt = !is_decisive(*rival);
      return *rival;
    }
    return {first_.source, first_.target, is_unlikely()};
  }

 private:
  bool may_hold_ids(std::size_t column) const {
    const ColumnProfile& profile = columns_[column];
    if (!header_.empty() && profile.name.empty()) return false;
    if (header_.empty() && column < 2 && columns_[1 - column].holds_fractions()) {
      return profile.filled != 0;
    }
    return (profile.filled != 0 || rows_.empty()) && !profile.holds_fractions() &&
           !profile.holds_times() && profile.kind != NameKind::kWeight &&
           profile.kind != NameKind::kAmount && profile.kind != NameKind::kTime;
  }

  Overlap overlap(const EndColumns& ends) const {
    return {columns_[ends.source], columns_[ends.target]};
  }
  bool holds_text(const EndColumns& ends) const {
    return !columns_[ends.source].holds_numbers() && !columns_[ends.target].holds_numbers();
  }
  bool shares_a_column(const EndColumns& ends) const {
    return first_.has(ends.source) || first_.has(ends.target);
  }
  bool numbers_the_rows(std::size_t column) const {
    const ColumnProfile& profile = columns_[column];
    return profile.is_unique() &&
           (profile.kind == NameKind::kKey || (profile.counts_up && profile.filled >= 3));
  }

  bool is_borne_out(const NamedEnds& named) const {
    const EndColumns ends{named.source, named.target};
    const auto are = [&](auto test) { return test(ends.source) && test(ends.target); };
    const bool has_better = candidates_.size() >= 2 && !shares_a_column(ends) &&
                            overlap(first_).meets() && !numbers_the_rows(first_.source);
    if (named.is_sure) {
      // `from` and `to` may be a period.
      return !has_better || !are([&](std::size_t column) {
        return columns_[column].holds_times() || columns_[column].may_hold_times();
      });
    }
    return are([&](std::size_t column) { return may_hold_ids(column); }) &&
           (shares_a_column(ends) || ((named.is_by_word || holds_text(ends)) && !has_better));
  }

  /// `source` also names where a row was found, and another column then holds the vertices.
  bool may_tell_provenance(const NamedEnds& named) const {
    const EndColumns ends{named.source, named.target};
    const ColumnProfile& source = columns_[ends.source];
    if (plain_name(source.name) != "source" || !holds_text(ends) || overlap(ends).shared != 0) {
      return false;
    }
    return std::ranges::any_of(candidates_, [&](std::size_t column) {
      const ColumnProfile& other = columns_[column];
      const EndColumns instead{column, ends.target};
      const bool is_likelier = other.values.size() > source.values.size() &&
                               (names_a_vertex(other.kind) || column < ends.source);
      return column < ends.target && !ends.has(column) && !other.holds_numbers() &&
             (is_likelier || overlap(instead).meets()) && other.kind != NameKind::kKey &&
             other.kind != NameKind::kCode && !are_copies(instead);
    });
  }

  bool are_copies(const EndColumns& ends) const {
    return holds_for_most(
        rows_, [&](const SampleRow& row) { return row[ends.source] == row[ends.target]; });
  }

  bool outdoes_the_first(const EndColumns& ends) const {
    const Overlap own = overlap(ends);
    const Overlap first = overlap(first_);
    if (!own.meets() || are_copies(ends)) return false;
    if (holds_text(ends)) {
      return own.of_both > 4 * first.of_both &&
             (shares_a_column(ends) || own.shared >= (header_.empty() ? kManyValues : 3));
    }
    // A sorted list starts with a few small sources, which any small numbers meet.
    if (ends.target != ends.source + 1 || own.of_both < 0.2) return false;
    if (columns_[first_.source].kind == NameKind::kKey) return own.of_both > first.of_both;
    if (numbers_the_rows(first_.source) && rows_.size() >= kManyValues) {
      return own.of_both > 2 * first.of_both;
    }
    const ColumnProfile& before = columns_[first_.source];
    const bool may_be_times =
        before.may_hold_times() || (before.rises && before.values.size() >= 3);
    return !first.meets() && own.of_both > 4 * first.of_both &&
           (!header_.empty() || (may_be_times && shares_a_column(ends)));
  }

  std::optional<EndColumns> find_rival() const {
    std::optional<EndColumns> best;
    const std::size_t count = std::min(candidates_.size(), kMostColumnsCompared);
    for (std::size_t one = 0; one < count; ++one) {
      for (std::size_t other = std::max<std::size_t>(one + 1, 2); other < count; ++other) {
        const EndColumns ends{candidates_[one], candidates_[other]};
        if (outdoes_the_first(ends) && (!best || overlap(ends).shared > overlap(*best).shared)) {
          best = ends;
        }
      }
    }
    return best;
  }

  /// Whether each column that the rival puts aside is plainly something else.
  bool is_decisive(const EndColumns& rival) const {
    const std::size_t fewest =
        std::min(columns_[rival.source].values.size(), columns_[rival.target].values.size());
    const auto is_something_else = [&](std::size_t column) {
      const ColumnProfile& profile = columns_[column];
      if (rival.has(column) || profile.kind == NameKind::kCode) return true;
      if (profile.kind == NameKind::kKey || (profile.values.size() == 1 && !header_.empty()))
        return true;
      if (holds_text(rival)) return profile.holds_numbers() || profile.values.size() <= fewest;
      return !overlap(first_).meets() &&
             (profile.may_hold_times() || (profile.rises && overlap(rival).of_both >= 0.5 &&
                                           overlap(rival).shared >= kManyValues));
    };
    return is_something_else(first_.source) && is_something_else(first_.target);
  }

  /// A list with no header may start with a time or a row's number, or have a relation between its
  /// ends.
  bool may_start_otherwise() const {
    constexpr std::size_t kFewestRows = 5;
    const ColumnProfile& first = columns_[candidates_[0]];
    const ColumnProfile& second = columns_[candidates_[1]];
    const ColumnProfile& third = columns_[candidates_[2]];
    if (first.may_hold_times() && first.rises && !second.may_hold_times()) return true;
    if (rows_.size() < kFewestRows || second.is_unique()) return false;
    if (first.counts_up && second.holds_whole_numbers() && third.holds_whole_numbers()) {
      return first.least <= 1 && first.greatest > std::max(second.greatest, third.greatest) &&
             Overlap(second, third).of_both >= 0.3;
    }
    return !second.holds_numbers() && !third.holds_numbers() && overlap(first_).shared == 0 &&
           2 * second.values.size() <= second.filled && third.values.size() > second.values.size();
  }

  /// As a table of employees does, with each one's manager after the name.
  bool refers_to_its_own_rows() const {
    const ColumnProfile& key = columns_[first_.source];
    return key.is_unique() && key.holds_whole_numbers() &&
           !columns_[first_.target].holds_numbers() &&
           std::ranges::any_of(candidates_, [&](std::size_t column) {
             const ColumnProfile& other = columns_[column];
             return !first_.has(column) && other.filled < key.filled &&
                    Overlap(key, other).of_smaller == 1;
           });
  }

  /// The first two columns share no ids, and may be a key, a time or a vertex's own values.
  bool is_unlikely() const {
    const ColumnProfile& source = columns_[first_.source];
    const ColumnProfile& target = columns_[first_.target];
    if (header_.empty()) return candidates_.size() > 2 && may_start_otherwise();
    if (refers_to_its_own_rows()) return true;
    if (candidates_.size() < 2) return columns_.size() > 2 || target.kind == NameKind::kWeight;
    if (lists_vertices(header_)) return true;
    if (overlap(first_).meets() || (names_a_vertex(source.kind) && names_a_vertex(target.kind))) {
      return false;
    }
    if (candidates_.size() > 2 &&
        (source.kind == NameKind::kKey || target.kind == NameKind::kCode)) {
      return true;
    }
    // A lone third column of numbers is a weight.
    if (candidates_.size() == 3 && columns_[candidates_[2]].holds_numbers() &&
        !target.holds_numbers()) {
      return false;
    }
    return std::any_of(candidates_.begin() + 2, candidates_.end(), [&](std::size_t column) {
      return columns_[column].kind != NameKind::kCode && columns_[column].kind != NameKind::kKey;
    });
  }

  const std::vector<std::string>& header_;
  const std::vector<ColumnProfile>& columns_;
  SampleRows rows_;
  std::vector<std::size_t> candidates_;
  EndColumns first_;
};

}  // namespace

bool lists_vertices(const std::vector<std::string>& header) {
  return !header.empty() && plain_name(header[0]) == "id" &&
         (find_column(header, "label") || find_column(header, "name"));
}

EndColumns guess_ends(const std::vector<std::string>& header,
                      const std::vector<ColumnProfile>& columns, SampleRows rows) {
  return EndGuesser(header, columns, rows).guess();
}

}  // namespace weft
