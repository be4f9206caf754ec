#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "engine/io/input/text_input.h"

namespace weft {

/// A key and its value. If that is a list, the list's own entries come next.
struct GmlEntry {
  std::string key;
  std::string value;  ///< With its entities decoded.
  bool is_list = false;
  bool is_quoted = false;
  std::uint64_t line = 0;
};

/// GML's syntax: nested lists of keys and values.
class GmlTokens {
 public:
  GmlTokens(TextInput& input, const Progress& progress) : input_(input), progress_(progress) {}

  /// The next entry of the list `within`, or of the file if that is null. False at its end.
  bool next(GmlEntry& entry, const GmlEntry* within);

  /// Passes over what is left of a list.
  void skip(const GmlEntry& list);

 private:
  enum class Token { kWord, kString, kOpen, kClose, kEnd };

  Token take(std::string& text);
  void take_string(std::string& text);

  TextInput& input_;
  const Progress& progress_;
  std::string_view rest_;  // of the current line
};

}  // namespace weft
