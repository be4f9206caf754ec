#include "engine/io/text_input.h"

#include <algorithm>
#include <utility>

#include "engine/core/text.h"
#include "engine/io/limits.h"
#include "engine/io/words.h"

namespace weft {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t kHeadBytes = std::size_t{1} << 16;
constexpr std::size_t kFirstReadBytes = 2 * kHeadBytes;
constexpr std::size_t kReadBytes = std::size_t{1} << 21;

/// What `<?xml ... encoding="..."?>` names, unless the usual way of reading covers it.
std::string declared_encoding(std::string_view bytes) {
  if (!bytes.starts_with("<?xml")) return "";
  const std::string_view declaration = bytes.substr(0, bytes.find("?>"));
  const std::size_t quote = declaration.find_first_of("\"'", declaration.find("encoding"));
  if (quote == std::string::npos) return "";
  const std::string_view rest = declaration.substr(quote + 1);
  const std::string name = lower_case(rest.substr(0, rest.find(declaration[quote])));
  const bool usual = name.starts_with("utf") || name.ends_with("ascii") || name == "iso-8859-1";
  const bool is_name =
      name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789._-") == std::string::npos;
  return is_name && !usual ? name : "";
}

/// Empty for UTF-8 and for what cannot be told.
std::string encoding_of(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv)) return "UTF-32";
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) return "UTF-16";
  const auto has_zeros_at = [&](std::size_t odd) {
    return bytes.size() >= 4 && bytes[odd] == 0 && bytes[odd + 2] == 0 && bytes[1 - odd] != 0 &&
           bytes[3 - odd] != 0;
  };
  if (has_zeros_at(1)) return "UTF-16LE";
  return has_zeros_at(0) ? "UTF-16BE" : declared_encoding(bytes);
}

/// Where to cut a very long line so that no UTF-8 character is cut.
std::size_t last_character_start(std::string_view text) {
  std::size_t start = text.size() - 1;
  while (start + 4 > text.size() && (text[start] & 0xC0) == 0x80) --start;
  return start;
}

}  // namespace

TextInput::TextInput(const std::string& path, Progress& progress) : source_(path, progress) {
  read_block();
  const std::size_t line_end = block_.find('\n', kHeadBytes);
  head_size_ = std::min(line_end, block_.size());
  head_is_whole_file_ = at_end_ && head_size_ + 1 >= block_.size();
}

void TextInput::fail_at(std::uint64_t line, const std::string& cause) const {
  throw InputError(path(), line, cause);
}

void TextInput::fail_after(std::string_view text_before, const std::string& cause) const {
  fail_at(line_number_ + (line_is_ended_ ? 1 : 0) + std::ranges::count(text_before, '\n'), cause);
}

void TextInput::check_length(std::size_t bytes, std::uint64_t line) const {
  if (bytes <= kLongestLine) return;
  throw ResourceError(place(line) + ": the line or text is longer than the limit of " +
                      format_bytes(kLongestLine));
}

void TextInput::check_nesting(std::size_t depth, std::uint64_t line) const {
  if (depth <= kDeepestNesting) return;
  throw ResourceError(place(line) + ": the nesting is deeper than the limit of " +
                      counted(kDeepestNesting, "level"));
}

void TextInput::recognise_encoding(std::string& bytes) {
  if (bytes.starts_with("\xEF\xBB\xBF")) {
    bytes.erase(0, 3);
    return;
  }
  encoding_ = encoding_of(bytes);
  if (encoding_.empty()) return;
  try {
    decoder_.emplace(encoding_.c_str(), "UTF-8");
  } catch (const ResourceError&) {
    fail_at(1, "the encoding " + excerpt(encoding_) + " is unknown; save the file as UTF-8");
  }
}

void TextInput::turn_into_text(std::string& bytes) {
  if (decoder_) {
    const std::string encoded = split_character_ + std::exchange(bytes, {});
    split_character_ = decoder_->convert(encoded, bytes);
    if (split_character_.size() > (at_end_ ? 0 : 3)) {
      fail_after(pending_ + bytes, "the " + encoding_ + " text is damaged or cut off");
    }
  }
  if (after_carriage_return_ || bytes.find('\r') != std::string::npos) {
    char* kept = bytes.data();
    bool after_return = after_carriage_return_;
    for (const char character : std::string_view(bytes)) {
      const bool follows_return = std::exchange(after_return, character == '\r');
      if (character != '\n' || !follows_return) *kept++ = after_return ? '\n' : character;
    }
    after_carriage_return_ = after_return;
    bytes.resize(kept - bytes.data());
  }
  if (!source_.damage().empty()) fail_after(pending_ + bytes, source_.damage());
  if (at_end_ && bytes.ends_with('\x1A')) bytes.pop_back();  // DOS's mark for the end of a file
  if (const std::size_t zero = bytes.find('\0'); zero != std::string::npos) {
    if (bytes.starts_with("\x89WEFT")) {
      throw InputError(path(), "a project opens only from a plain file, and with no --format");
    }
    fail_after(pending_ + bytes.substr(0, zero), "this is binary data, not text");
  }
}

bool TextInput::read_block() {
  std::size_t size = 0;
  while (!at_end_ && size == 0) {
    const std::size_t wanted = at_start_ ? kFirstReadBytes : kReadBytes;
    bytes_.resize(wanted);
    bytes_.resize(source_.read(bytes_.data(), wanted));
    at_end_ = bytes_.size() < wanted;
    if (std::exchange(at_start_, false)) recognise_encoding(bytes_);
    turn_into_text(bytes_);
    pending_ += bytes_;
    size = pending_.rfind('\n') + 1;
    if (size == 0 && pending_.size() >= kReadBytes) size = last_character_start(pending_);
  }
  if (at_end_) size = pending_.size();
  block_offset_ += block_.size();
  block_.swap(pending_);
  pending_.assign(block_, size);
  block_.resize(size);
  position_ = 0;
  if (!is_utf8(block_)) make_block_utf8();
  return !block_.empty();
}

// Line by line, so that the outcome does not depend on where a block ends.
void TextInput::make_block_utf8() {
  if (!latin1_) latin1_.emplace("WINDOWS-1252", "UTF-8");
  std::string converted;
  for (std::string_view rest = block_; !rest.empty();) {
    const std::string_view line = rest.substr(0, std::min(rest.find('\n'), rest.size() - 1) + 1);
    rest.remove_prefix(line.size());
    if (is_utf8(line)) {
      converted += line;
    } else if (!latin1_->convert(line, converted).empty()) {
      fail_after(converted, "this is neither UTF-8 nor Latin-1 text; save the file as UTF-8");
    }
  }
  block_ = std::move(converted);
}

void TextInput::join_pieces(std::string_view& line) {
  long_line_ = line;
  for (std::string_view piece; !line_is_ended_ && next_piece(piece);) {
    check_length(long_line_.size() + piece.size(), line_number_);
    long_line_ += piece;
  }
  line = long_line_;
}

std::string_view TextInput::lines_at_hand() {
  if (position_ == block_.size()) read_block();
  const std::string_view rest = std::string_view(block_).substr(position_);
  return rest.substr(0, rest.rfind('\n') + 1);
}

}  // namespace weft
