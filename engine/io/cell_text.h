#pragma once

// How spreadsheets, R, SQL and pandas spell numbers, and the lack of one.

#include <optional>
#include <string>
#include <string_view>

namespace weft {

/// NA, NULL, a dash and the like, which among numbers or times mean that there is no value.
bool marks_a_gap(std::string_view text);

/// Those of them that are no ordinary word or sign, and so may be a gap among names too.
bool is_null_word(std::string_view text);

/// A finite number with this decimal mark. The other of `.` and `,`, a space or an apostrophe may
/// separate thousands, and NumPy's type may stand round it: `np.float64(2.0)`.
std::optional<double> parse_cell_number(std::string_view text, char decimal_mark);

/// The same, with whichever mark fits. The point is tried first.
std::optional<double> parse_cell_number(std::string_view text);

/// INF, -Inf, Infinity.
std::optional<double> parse_infinity(std::string_view text);

/// Whether `mark` stands where a separator of thousands would, as in 12,345,678.
bool separates_thousands(std::string_view whole, char mark);

/// `12` for `12.0`, `1.2e+01` and `np.int64(12)`. Nothing for any other text.
std::optional<std::string> respelled_whole_number(std::string_view text);

/// A date or a time of day, in ISO 8601 or as 31/12/2020.
bool spells_a_time(std::string_view text);

}  // namespace weft
