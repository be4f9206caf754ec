#include "engine/io/tables/sample.h"

#include <map>
#include <utility>

#include "engine/io/cell_text.h"
#include "engine/io/tables/row.h"
#include "engine/io/tables/vocabulary.h"

namespace weft {
namespace {

struct HeadLines {
  std::string_view rest;
  std::uint64_t number = 0;

  bool next_line(std::string_view& line) {
    if (rest.empty()) return false;
    line = take_line(rest);
    ++number;
    return true;
  }
  static std::string_view quoted_line_end() { return "\n"; }
};

SampleRow as_sample(const TableRow& row, std::uint64_t first_line, std::uint64_t last_line,
                    bool is_marked) {
  std::vector<bool> quoted(row.size());
  for (std::size_t column = 0; column < row.size(); ++column)
    quoted[column] = row.is_quoted(column);
  return {first_line,        last_line,   {row.fields().begin(), row.fields().end()},
          std::move(quoted), row.width(), is_marked};
}

/// Hashtags and addresses start as comments do. They are ids if their rows are full and the other
/// ids are text. Blanks split any comment, so there it takes such an id in the second column.
void sort_out_marked_rows(TableSample& sample) {
  std::vector<SampleRow> plain = sample.rows;
  std::erase_if(plain, [](const SampleRow& row) { return row.is_marked; });
  const std::size_t width = usual_width(plain.empty() ? sample.rows : plain);
  const auto is_numbered = [](const SampleRow& row) { return is_table_number(row[0]); };
  const auto has_marked_target = [&](const SampleRow& row) {
    return row.width == width && may_be_marked_id(row[1]);
  };
  sample.has_marked_ids =
      !holds_for_most(plain, is_numbered) &&
      (sample.separator != kWhitespace || std::ranges::any_of(sample.rows, has_marked_target));
  std::erase_if(sample.rows, [&](const SampleRow& row) {
    return row.is_marked && (!sample.has_marked_ids || row.width != width || width < 2);
  });
  const std::uint64_t first = sample.rows.empty() ? UINT64_MAX : sample.rows[0].first_line;
  std::erase_if(sample.preamble, [&](const SampleRow& row) { return row.first_line >= first; });
}

TableSample take_sample(HeadLines lines, char separator, bool head_is_whole_file) {
  TableSample sample{separator, lines.number};
  TableRow row(separator);
  const auto is_row = [&](TableRow::Status status) {
    return status == TableRow::Status::kComplete && row.size() != 0;
  };
  for (std::string_view line; sample.rows.size() < kSampleRows && lines.next_line(line);) {
    const std::uint64_t number = lines.number;
    if (!is_comment(line)) {
      if (is_row(row.read(line, lines)))
        sample.rows.push_back(as_sample(row, number, lines.number, false));
      continue;
    }
    if (is_row(row.split(without_comment_mark(line))))
      sample.preamble.push_back(as_sample(row, number, number, true));
    if (may_be_marked_id(line) && is_row(row.split(line)))
      sample.rows.push_back(as_sample(row, number, number, true));
  }
  sample.is_whole = head_is_whole_file && lines.rest.empty();
  sort_out_marked_rows(sample);
  return sample;
}

/// `samples` end with that of whitespace.
std::size_t likeliest_of(const std::vector<TableSample>& samples) {
  // `1 2<tab>3` and `a b 0,5` hold another separator, yet are plainly split by whitespace.
  const auto is_spaced_edge = [](const SampleRow& row) {
    if (row.size() < 2 ||
        (row.fields[0] + row.fields[1]).find_first_of(",;|") != std::string::npos) {
      return false;
    }
    return std::ranges::all_of(row.fields, is_table_number) ||
           (row.size() == 3 && is_table_number(row[2]));
  };
  const TableSample& spaced = samples.back();
  if (!spaced.rows.empty() && std::ranges::all_of(spaced.rows, is_spaced_edge)) {
    return samples.size() - 1;
  }
  const auto edges_in = [](const TableSample& sample) {
    return std::ranges::count_if(sample.rows, [](const SampleRow& row) { return row.width > 1; });
  };
  const auto most = edges_in(*std::ranges::max_element(samples, {}, edges_in));
  // Names hold spaces more often than commas, so the first that splits a fair share wins.
  return std::ranges::find_if(samples,
                              [&](const TableSample& sample) {
                                return &sample == &spaced || 2 * edges_in(sample) > most;
                              }) -
         samples.begin();
}

}  // namespace

std::vector<TableSample> sample_table(const Reading& reading) {
  const TextInput& input = reading.input;
  HeadLines lines{input.head()};
  for (std::string_view line; lines.number < reading.options.skip_lines && lines.next_line(line);) {
  }
  lines.number = reading.options.skip_lines;
  std::optional<char> known = input.is_sheet() ? ',' : reading.options.separator;
  if (lines.rest.size() > 5 && lines.rest.starts_with("sep=") && lines.rest[5] == '\n') {
    const char declared = take_line(lines.rest).back();  // Excel's way to name the separator
    known = known.value_or(declared);
    ++lines.number;
  }
  if (known) return {take_sample(lines, *known, input.head_is_whole_file())};
  std::vector<TableSample> samples;
  for (const char separator : {'\t', ';', ',', '|', kWhitespace}) {
    samples.push_back(take_sample(lines, separator, input.head_is_whole_file()));
  }
  const auto likeliest = samples.begin() + likeliest_of(samples);
  std::rotate(samples.begin(), likeliest, likeliest + 1);
  return samples;
}

std::size_t usual_width(SampleRows rows) {
  std::map<std::size_t, std::size_t, std::greater<>> counts;
  for (const SampleRow& row : rows) ++counts[row.width];
  const auto most = std::ranges::max_element(counts, {}, [](auto count) { return count.second; });
  return most != counts.end() ? most->first : 0;
}

std::optional<char> usual_decimal_mark(const TableSample& sample) {
  const auto has_only = [&](char mark, char other) {
    return std::ranges::any_of(sample.rows, [&](const SampleRow& row) {
      return std::ranges::any_of(row.fields, [&](const std::string& cell) {
        return parse_cell_number(cell, mark) && !parse_cell_number(cell, other);
      });
    });
  };
  return sample.separator == ';' && has_only(',', '.') && !has_only('.', ',') ? std::optional(',')
                                                                              : std::nullopt;
}

bool is_table_number(std::string_view field) { return parse_cell_number(field).has_value(); }

std::size_t chosen_column(const TextInput& input, const std::vector<std::string>& header,
                          std::size_t width, const std::string& choice, std::string_view purpose) {
  if (const auto named = find_column(header, choice)) return *named;
  const std::uint64_t number = parse_count(choice).value_or(0);
  if (number >= 1 && number <= width) return number - 1;
  std::string known;
  for (const std::string& name : header) append_to_list(known, excerpt(name));
  if (known.empty()) known = "numbered 1 to " + std::to_string(width);
  throw InputError(input.path(), "there is no column " + excerpt(choice) + " " +
                                     std::string(purpose) + "; the columns are " + known);
}

}  // namespace weft
