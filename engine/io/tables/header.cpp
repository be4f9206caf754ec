#include "engine/io/tables/header.h"

#include <cctype>
#include <map>

#include "engine/io/cell_text.h"
#include "engine/io/tables/counts_line.h"
#include "engine/io/tables/profile.h"

namespace weft {
namespace {

/// Whether one of the row's first two fields is an id in some different row.
bool recurs(const SampleRow& row, SampleRows rows) {
  return std::ranges::any_of(rows, [&](const SampleRow& other) {
    const auto is_id = [&](std::string_view name) {
      return !name.empty() && (name == other[0] || name == other[1]);
    };
    return other.fields != row.fields && (is_id(row[0]) || is_id(row[1]));
  });
}

/// `protein1, protein2` are names, unless the ids below them look like that too.
bool names_the_ends(const SampleRow& row, SampleRows rows, bool is_first) {
  return std::ranges::any_of(find_named_ends(row.fields), [&](const NamedEnds& ends) {
    if (is_first && ends.is_sure && ends.is_by_word) return true;
    const auto is_alike = [&](const SampleRow& other) {
      return other.fields != row.fields && !ends.stem.empty() &&
             plain_name(other[ends.source]).starts_with(ends.stem);
    };
    const bool is_lower_case_word =
        ends.stem.size() > 1 && row[ends.source].starts_with(ends.stem) &&
        std::ranges::all_of(ends.stem, [](unsigned char letter) { return std::islower(letter); });
    const bool tells = ends.is_sure || (is_first && (ends.is_by_word || is_lower_case_word));
    return tells && rows.size() > 1 && !recurs(row, rows) && std::ranges::none_of(rows, is_alike);
  });
}

bool has_chosen_names(const SampleRow& row, const LoadOptions& options) {
  bool has_any = false;
  for (const std::string& name : {options.source_column, options.target_column}) {
    if (name.empty() || parse_count(name)) continue;
    if (!find_column(row.fields, name)) return false;
    has_any = true;
  }
  return has_any && row.size() > 1;
}

/// A header that names the ends may stand below any title.
const SampleRow* find_named_header(const TableSample& sample, const LoadOptions& options) {
  for (const SampleRow& row :
       SampleRows(sample.rows).first(std::min(sample.rows.size(), kMostTitleRows))) {
    const bool is_first = &row == sample.rows.data();
    if (names_the_ends(row, sample.rows, is_first) || has_chosen_names(row, options)) return &row;
  }
  return nullptr;
}

std::size_t count_known_names(const SampleRow& row) {
  return std::ranges::count_if(row.fields, [](const std::string& field) {
    return kind_of_name(field) != NameKind::kUnknown;
  });
}

/// R names no column for the names of its rows, which are numbers unless they were set.
bool is_above_row_names(const SampleRow& row, SampleRows below) {
  if (below.empty() || row.size() < 2 || usual_width(below) != row.width + 1) return false;
  const std::vector<ColumnProfile> columns = profile_columns({}, below, 3);
  const ColumnProfile& first = columns[0];
  if (!first.is_unique() || !first.holds_whole_numbers()) return false;
  return first.quoted == first.filled || (first.rises && Overlap(columns[1], columns[2]).of_both >
                                                             Overlap(first, columns[1]).of_both);
}

/// The ways in which a word can be written: with digits, in capitals, capitalised, with spaces.
unsigned style_of(std::string_view text) {
  const auto has = [&](int (*is_kind)(int)) {
    return std::ranges::any_of(text, [&](unsigned char letter) { return is_kind(letter) != 0; });
  };
  const bool is_capitalised =
      !text.empty() && std::isupper(static_cast<unsigned char>(text[0])) != 0;
  return !has(islower) ? 1 : has(isdigit) ? 2 : is_capitalised ? 3 : 4;
}

/// How likely it is that a row of data has nothing in common with the others, by Good and Turing's
/// estimate: values that come once stand for those that have not come yet. Nothing if this row has.
std::optional<double> chance_of_a_new_row(const SampleRow& row, SampleRows below) {
  double chance = 1;
  for (std::size_t column = 0; column < row.size(); ++column) {
    std::map<std::string_view, std::size_t> counts;
    for (const SampleRow& other : below) {
      ++counts[other[column]];
      if (column < 2) ++counts[other[1 - column]];
    }
    if (counts.contains(row[column]) && !row[column].empty()) return std::nullopt;
    const auto once = std::ranges::count(counts, 1U, [](auto count) { return count.second; });
    chance *= static_cast<double>(once + 1) /
              static_cast<double>((column < 2 ? 2 : 1) * below.size() + 1);
  }
  return chance;
}

/// pandas calls unnamed columns 0, 1 and 2, but many lists of edges start with 0,1 too.
bool is_unlike_a_first_edge(const SampleRow& row, SampleRows below) {
  constexpr std::size_t kLeastRowsThatTell = 5;
  static constexpr double kLeadingIds = 4;
  if (below.size() < kLeastRowsThatTell) return false;
  const std::vector<ColumnProfile> columns = profile_columns({}, below, 3);
  const std::size_t ids =
      columns[0].values.size() + columns[1].values.size() - Overlap(columns[0], columns[1]).shared;
  const auto is_leading = [](std::string_view id) {
    return parse_number<double>(id).value_or(kLeadingIds) < kLeadingIds;
  };
  const bool has_zero = columns[0].values.contains("0") || columns[1].values.contains("0");
  if (!is_leading(below[0][0]) && !is_leading(below[0][1])) return true;
  if (!has_zero && 2 * below.size() >= 3 * ids) return true;
  if (row.size() == 2) return false;
  const auto repeats_it = [](const SampleRow& other) { return other[0] == "0" && other[1] == "1"; };
  return columns[2].numbers == 0 || columns[2].fractions == columns[2].filled ||
         std::ranges::any_of(below, repeats_it) ||
         (columns[2].least > 2 * kLeadingIds || columns[2].greatest <= 1);
}

enum class Verdict { kData, kDataForAllWeKnow, kEither, kHeader };

Verdict judge(const SampleRow& row, SampleRows below, char separator) {
  if (below.empty()) return Verdict::kData;
  if (row[0].empty()) return Verdict::kHeader;  // above a column of row numbers
  const auto is_above = [&](std::size_t column, bool (*is_kind)(std::string_view)) {
    return holds_for_most(below, [&](const SampleRow& other) { return is_kind(other[column]); });
  };
  const auto is_value = [](std::string_view text) {
    return is_table_number(text) || spells_a_time(text);
  };
  const bool is_numbered = row[0] == "0" && row[1] == "1" && (row.size() == 2 || row[2] == "2");
  if (is_numbered && !recurs(row, below) && !is_above(0, is_table_number) &&
      !is_above(1, is_table_number)) {
    return Verdict::kHeader;
  }
  if (is_numbered && separator == ',' && is_unlike_a_first_edge(row, below))
    return Verdict::kEither;
  if (recurs(row, below) && !is_above_row_names(row, below)) return Verdict::kData;
  const auto names_numbers = [&](std::size_t column) {
    return !is_value(row[column]) && !marks_a_gap(row[column]) && is_above(column, is_value);
  };
  // A name may be a number, such as a year.
  if (names_numbers(0) && names_numbers(1)) return Verdict::kHeader;
  if (std::ranges::any_of(row.fields, is_value)) return Verdict::kData;
  if (is_above_row_names(row, below)) return Verdict::kHeader;
  for (std::size_t column = 0; column < row.size(); ++column) {
    if (!row[column].empty() && names_numbers(column)) return Verdict::kHeader;
  }

  // All is text.
  const std::optional<double> chance = chance_of_a_new_row(row, below);
  const auto is_unlike_its_column = [&](std::size_t column) {
    return std::ranges::none_of(below, [&](const SampleRow& other) {
      return style_of(other[column]) == style_of(row[column]);
    });
  };
  const bool is_only_mark =
      row.is_marked && std::ranges::none_of(below, [](const SampleRow& other) {
        return other.is_marked || may_be_marked_id(other[1]);
      });
  if (!chance && row.size() > 2) return Verdict::kData;
  if (is_only_mark || count_known_names(row) >= (row.size() > 2 ? 1U : 2U) ||
      (below.size() >= 3 && is_unlike_its_column(0) && is_unlike_its_column(1))) {
    return Verdict::kHeader;
  }
  constexpr double kUnlikely = 0.02;
  const bool is_unlikely = chance.value_or(1) < kUnlikely;
  if (row.size() > 2 && is_unlikely) return Verdict::kHeader;
  const bool may_be_names = row[0].size() > 1 && row[1].size() > 1;
  if (may_be_names && (row.size() > 2 || (separator != kWhitespace && is_unlikely))) {
    return Verdict::kEither;
  }
  return separator != kWhitespace && below.size() > 1 ? Verdict::kDataForAllWeKnow : Verdict::kData;
}

void take_header(const TableSample& sample, const SampleRow& row, TableLayout& layout) {
  layout.separator = sample.separator;
  layout.title_lines = row.first_line - 1;
  layout.lines_to_skip = row.last_line;
  if (row.size() > 1) layout.header = names_in_header(sample, row);
}

/// For a table whose first rows name no source and target.
void guess_header(const Reading& reading, const TableSample& sample, TableLayout& layout) {
  const SampleRows rows = sample.rows;
  const TextInput& input = reading.input;
  std::size_t title = 0;
  while (title < std::min(rows.size(), kMostTitleRows) && rows[title].size() == 1) ++title;
  if (title == rows.size()) return;
  const SampleRow& row = rows[title];
  const std::string start = "line " + std::to_string(row.first_line) + ", which starts " +
                            excerpt(row[row[0].empty() ? 1 : 0]);
  switch (judge(row, rows.subspan(title + 1), sample.separator)) {
    case Verdict::kHeader:
      reading.notes.push_back("Took " + start + ", for a heading" +
                              input.advice("--no-header reads it as data") + '.');
      return take_header(sample, row, layout);
    case Verdict::kEither:
      input.ask_at(row.first_line, "the first row may name the columns, or be an edge" +
                                       input.advice("say which with --header or --no-header",
                                                    "choose what the first row is"));
    case Verdict::kDataForAllWeKnow:
      reading.notes.push_back("Read " + start + ", as data" +
                              input.advice("if it names the columns, use --header") + '.');
      break;
    case Verdict::kData:
      break;
  }
  // A lone word is an isolated vertex, but a lone phrase above numbered vertices is a title.
  const bool is_phrase =
      title > 0 && sample.separator != kWhitespace && rows[0][0].find(' ') != std::string::npos;
  const auto is_numbered = [](const SampleRow& other) { return is_table_number(other[0]); };
  const SampleRows edges = rows.subspan(title);
  if (title == 0 || !holds_for_most(edges, is_numbered)) return;
  const std::size_t last_line = rows[title - 1].last_line;
  if (is_phrase) layout.title_lines = layout.lines_to_skip = last_line;
  if (may_be_counts(rows.first(title), edges, sample.is_whole)) {
    input.ask_at(
        rows[0].first_line,
        "this number may be an isolated vertex, or say how many vertices or edges follow" +
            input.advice("say which with --no-header or --skip-lines " + std::to_string(last_line),
                         "as you import it, skip it or choose that the first row is data"));
  }
}

const TableSample& locate_header(const Reading& reading, const std::vector<TableSample>& samples,
                                 TableLayout& layout) {
  for (const TableSample& sample : samples) {
    // Blanks split any title into words, such as "from" and "to".
    if (sample.separator == kWhitespace && &sample != samples.data()) continue;
    const SampleRow* const row = find_named_header(sample, reading.options);
    if (row == nullptr) continue;
    take_header(sample, *row, layout);
    return sample;
  }
  const TableSample& sample = samples[0];
  if (!reading.options.header) guess_header(reading, sample, layout);
  if (!layout.header.empty()) return sample;
  if (const SampleRow* const row = find_commented_header(sample, reading.options)) {
    take_header(sample, *row, layout);
  } else if (reading.options.header && !sample.rows.empty()) {
    take_header(sample, sample.rows[0], layout);
  }
  return sample;
}

}  // namespace

const SampleRow* find_commented_header(const TableSample& sample, const LoadOptions& options) {
  if (sample.preamble.empty() || sample.rows.empty()) return nullptr;
  const SampleRow& row = sample.preamble.back();
  if (row.size() < 2 || row.width != usual_width(sample.rows) ||
      std::ranges::any_of(row.fields, is_table_number)) {
    return nullptr;
  }
  const auto is_sentence = [](const std::string& field) { return split_words(field).size() > 4; };
  const bool has_names = !find_named_ends(row.fields).empty() || has_chosen_names(row, options) ||
                         3 * count_known_names(row) >= 2 * row.size() ||
                         (sample.separator != kWhitespace && row.size() > 2);
  return has_names && std::ranges::none_of(row.fields, is_sentence) ? &row : nullptr;
}

std::vector<std::string> names_in_header(const TableSample& sample, const SampleRow& header) {
  std::vector<std::string> names = header.fields;
  if (header.is_marked) names[0] = without_comment_mark(header[0]);
  if (is_above_row_names(header, sample.below(header.last_line))) names.emplace(names.begin());
  return names;
}

const TableSample& find_header(const Reading& reading, const std::vector<TableSample>& samples,
                               TableLayout& layout) {
  if (reading.options.header == false) return samples[0];
  const TableSample& sample = locate_header(reading, samples, layout);
  if (const std::size_t title = sample.rows.size() - sample.below(layout.title_lines).size()) {
    reading.notes.push_back("Skipped " + counted(title, "row") + " above the table.");
  }
  return sample;
}

}  // namespace weft
