#pragma once

#include <memory>
#include <string>
#include <string_view>

struct UConverter;

namespace weft {

/// Turns bytes into UTF-8, through ICU.
class Decoder {
 public:
  /// A byte-order mark in `first_bytes` settles the encoding. Else it is `encoding`, else the one
  /// that an XML declaration names, else UTF-8.
  Decoder(std::string_view first_bytes, const std::string& encoding);

  /// False if there is no encoding of its name.
  bool exists() const { return converter_ != nullptr; }
  const std::string& name() const { return name_; }
  bool is_utf8() const { return name_ == "UTF-8"; }

  /// Appends to `text`. A character may be cut between calls, unless it `is_last`. False at bytes
  /// that are no character; the text before them is appended.
  bool decode(std::string_view bytes, bool is_last, std::string& text);

 private:
  std::string name_;
  int mark_size_ = 0;
  std::unique_ptr<UConverter, void (*)(UConverter*)> converter_;
  std::u16string wide_;
};

bool is_utf8(std::string_view text);

/// With U+FFFD for what is not.
std::string as_valid_utf8(std::string_view text);

}  // namespace weft
