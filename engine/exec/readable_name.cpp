#include "engine/exec/readable_name.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>

namespace weft {
namespace {

/// Namespaces and primitives, which say nothing of what a kernel is for.
bool is_plumbing(std::string_view word) {
  constexpr std::array<std::string_view, 16> kWords{
      "weft",       "cuda",     "cpu",    "detail",         "std",
      "tabulate",   "segments", "reduce", "reduce_into",    "sum",
      "minimum",    "maximum",  "gather", "tabulate_where", "offsets_from_sizes",
      "add_to_bins"};
  return word.starts_with("for_each") || std::ranges::count(kWords, word) != 0;
}

}  // namespace

std::string readable_name(std::string_view symbol) {
  if (symbol.empty() || std::islower(symbol[0]) != 0) return std::string(symbol);
  // A mangled name spells each identifier after its length.
  for (const char* at = symbol.begin(); at < symbol.end();) {
    std::size_t length = 0;
    const char* const start = std::from_chars(at, symbol.end(), length).ptr;
    at = std::max(start, at + 1);
    if (length < 3 || length > static_cast<std::size_t>(symbol.end() - start)) continue;
    std::string_view word(start, length);
    if (std::islower(word[0]) == 0 || std::ranges::any_of(word, isupper)) {
      const bool is_type = std::isupper(word[0]) != 0 && std::islower(word[1]) != 0;
      if (is_type || word.starts_with("_GLOBAL") || word.starts_with("_INTERNAL")) at += length;
      continue;
    }
    at += length;
    if (word.ends_with("_kernel")) word.remove_suffix(std::string_view("_kernel").size());
    if (is_plumbing(word)) continue;
    std::string name(word);
    std::ranges::replace(name, '_', ' ');
    return name;
  }
  return "reduce";
}

}  // namespace weft
