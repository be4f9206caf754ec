#include "app/gui/model/text.h"

#include <array>
#include <cmath>

#include "engine/core/text.h"

namespace weft {

QString to_qt(std::string_view text) {
  return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

QString capitalised(std::string_view text) { return capitalised(to_qt(text)); }

QString one_line(QString text) {
  for (QChar& character : text) {
    if (character.category() == QChar::Other_Control || character.isNonCharacter()) character = ' ';
  }
  return text;
}

QString count_text(std::uint64_t count) { return to_qt(format_count(count)); }

QString counted_text(std::uint64_t count, std::string_view one, std::string_view many) {
  return to_qt(counted(count, one, many));
}

QString amount_text(double value) {
  if (std::isnan(value)) return "–";
  if (std::abs(value) < 1) return QString::number(value, 'g', 4);
  return to_qt(format_fixed(value, std::abs(value - std::round(value)) < 1e-9 ? 0 : 2));
}

QString duration_text(double seconds) {
  if (seconds >= 1) return QString::number(seconds, 'f', 2) + " s";
  if (seconds < 0.001) return QString::number(1e6 * seconds, 'f', 0) + " µs";
  return QString::number(1000 * seconds, 'f', seconds < 0.01 ? 1 : 0) + " ms";
}

QString short_text(double value) {
  constexpr std::array kSuffixes{"", "k", "M", "G", "T"};
  std::size_t suffix = 0;
  while (std::abs(value) >= 999.5 && suffix + 1 < kSuffixes.size()) {
    value /= 1000;
    ++suffix;
  }
  return QString::number(value, 'g', 3) + kSuffixes.at(suffix);
}

}  // namespace weft
