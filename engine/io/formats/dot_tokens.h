#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "engine/io/input/text_input.h"

namespace weft {

struct DotToken {
  enum class Kind { kWord, kQuoted, kHtml, kSymbol, kEnd };

  Kind kind = Kind::kEnd;
  std::string text;  ///< Without its delimiters. Backslashes stay, but for those before quotes.
  std::uint64_t line = 0;

  bool is_id() const { return kind != Kind::kSymbol && kind != Kind::kEnd; }
  bool is(std::string_view symbol) const { return kind == Kind::kSymbol && text == symbol; }
  bool is_keyword(std::string_view keyword) const;
};

/// DOT's words, strings and symbols, without its comments.
class DotTokens {
 public:
  DotTokens(TextInput& input, const Progress& progress);

  const DotToken& peek() const { return next_; }
  DotToken take();
  /// Takes the next token if it is this symbol.
  bool take_if(std::string_view symbol);

 private:
  void scan();
  bool skip_to_token();
  void continue_on_next_line(const char* opened, std::uint64_t line);
  void scan_quoted();
  void scan_html();

  TextInput& input_;
  const Progress& progress_;
  std::string_view rest_;  // of the current line
  DotToken next_;
};

}  // namespace weft
