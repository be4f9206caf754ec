#pragma once

#include <QString>
#include <concepts>
#include <cstdint>
#include <string_view>

namespace weft {

QString to_qt(std::string_view text);
QString capitalised(std::string_view text);
/// A template, so that a literal still means the other one.
template <std::same_as<QString> Text>
QString capitalised(const Text& text) {
  return text.left(1).toUpper() + text.mid(1);
}
/// With spaces for line breaks and other control characters, which SVG cannot hold.
QString one_line(QString text);
QString count_text(std::uint64_t count);
/// "1 vertex", "4,039 vertices".
QString counted_text(std::uint64_t count, std::string_view one, std::string_view many);
/// Enough digits to tell values apart: "3,916,560.14", "45", "0.004817".
QString amount_text(double value);
/// "12 µs", "3.4 ms", "1.25 s".
QString duration_text(double seconds);
/// "0.25", "231", "3.92M".
QString short_text(double value);

}  // namespace weft
