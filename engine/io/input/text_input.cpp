#include "engine/io/input/text_input.h"

#include <algorithm>
#include <utility>

#include "engine/core/text.h"
#include "engine/io/limits.h"
#include "engine/io/words.h"

namespace weft {
namespace {

constexpr std::size_t kHeadBytes = std::size_t{1} << 16;
constexpr std::size_t kFirstReadBytes = 2 * kHeadBytes;
constexpr std::size_t kReadBytes = std::size_t{1} << 21;

/// Why a file that starts so is not read. Null if its start tells nothing.
const char* binary_kind(std::string_view bytes) {
  using Kind = std::pair<std::string_view, const char*>;
  for (const auto& [start, cause] :
       {Kind{"\x89WEFT", "a project opens only from a plain file, and as a project"},
        Kind{"\xD0\xCF\x11\xE0", "this is an old or locked Office file; save it as .xlsx or CSV"},
        Kind{"PAR1\x15", "this is a Parquet file; save it as CSV"},
        Kind{"7z\xBC\xAF", "this is a 7z archive; unpack it first"},
        Kind{"Rar!\x1A", "this is a RAR archive; unpack it first"}}) {
    if (bytes.starts_with(start)) return cause;
  }
  return nullptr;
}

/// Where to cut a very long line so that no UTF-8 character is cut.
std::size_t last_character_start(std::string_view text) {
  std::size_t start = text.size() - 1;
  while (start + 4 > text.size() && (text[start] & 0xC0) == 0x80) --start;
  return start;
}

}  // namespace

TextInput::TextInput(Contents contents) : contents_(std::move(contents)) {
  read_block();
  const std::size_t line_end = block_.find('\n', kHeadBytes);
  head_size_ = std::min(line_end, block_.size());
  head_is_whole_file_ = at_end_ && head_size_ + 1 >= block_.size();
}

void TextInput::fail_at(std::uint64_t line, const std::string& cause) const {
  throw InputError(path(), line, cause);
}

void TextInput::ask_at(std::uint64_t line, const std::string& cause) const {
  throw Question(path(), line, cause);
}

std::uint64_t TextInput::pending_line(std::size_t bytes) const {
  return line_number_ + (line_is_ended_ ? 1 : 0) +
         std::ranges::count(std::string_view(block_).substr(position_), '\n') +
         std::ranges::count(std::string_view(pending_).substr(0, bytes), '\n');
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

void TextInput::decode(std::string_view bytes) {
  if (!decoder_) {
    if (const char* const cause = binary_kind(bytes)) throw InputError(path(), cause);
    decoder_.emplace(bytes, contents_.options.encoding);
  }
  if (!decoder_->exists()) {
    throw Question(path(), "there is no encoding " + excerpt(decoder_->name()) +
                               advice("give --encoding a name such as windows-1252"));
  }
  const std::size_t start = pending_.size();
  Decoder& decoder = *decoder_;
  const bool is_sound = decoder.decode(bytes, at_end_, pending_);
  unify_line_ends(start);
  const std::size_t zero = pending_.find('\0', start);
  if (is_sound && zero == std::string::npos) return;
  const bool is_binary = zero != std::string::npos;
  ask_at(pending_line(zero),
         (is_binary ? "this is binary data, or " : "this is ") +
             ("text in another encoding than " + decoder.name()) +
             advice(is_binary ? "if it is text, name that with --encoding, such as utf-16le"
                              : "name that with --encoding, such as windows-1252",
                    "choose the encoding as you import it"));
}

void TextInput::unify_line_ends(std::size_t from) {
  const std::size_t first_return = pending_.find('\r', from);
  if (const std::size_t first_feed = pending_.find('\n', from);
      !ends_lines_with_feeds_ && first_feed != first_return) {
    ends_lines_with_feeds_ = first_feed < first_return;
  }
  if (!after_carriage_return_ && first_return == std::string::npos) return;
  const bool remembers = ends_lines_with_feeds_.value_or(false);
  std::size_t kept = from;
  for (const char character : std::string_view(pending_).substr(from)) {
    const bool follows_return = std::exchange(after_carriage_return_, character == '\r');
    if (character == '\n' && follows_return) {
      if (remembers && !other_ends_.empty()) other_ends_.back().second = "\r\n";
      continue;
    }
    if (remembers && character == '\r')
      other_ends_.emplace_back(block_offset_ + block_.size() + kept, "\r");
    pending_[kept++] = character == '\r' ? '\n' : character;
  }
  pending_.resize(kept);
}

std::string_view TextInput::quoted_line_end() const {
  const auto found =
      std::ranges::lower_bound(other_ends_, offset() - 1, {}, [](auto end) { return end.first; });
  return found != other_ends_.end() && found->first == offset() - 1 ? found->second : "\n";
}

void TextInput::take_bytes(std::size_t enough) {
  if (at_end_) return;
  try {
    while (!at_end_ && pending_.size() < enough) {
      const std::string_view bytes = contents_.bytes->next();
      at_end_ = bytes.empty();
      decode(bytes);
    }
  } catch (const DamagedBytes& damage) {
    fail_at(pending_line(), damage.what());
  }
  if (at_end_ && pending_.ends_with('\x1A')) pending_.pop_back();  // DOS's mark for the end
}

void TextInput::read_ahead() {
  try {
    if (!error_ahead_) take_bytes(kReadBytes);
  } catch (...) {
    error_ahead_ = std::current_exception();
  }
}

bool TextInput::read_block() {
  if (error_ahead_) std::rethrow_exception(error_ahead_);
  take_bytes(decoder_ ? kReadBytes : kFirstReadBytes);
  if (!at_end_ && pending_.find('\n') == std::string::npos) take_bytes(kReadBytes);
  std::size_t size = pending_.rfind('\n') + 1;
  if (size == 0 && !at_end_) size = last_character_start(pending_);
  if (at_end_) size = pending_.size();
  block_offset_ += block_.size();
  while (!other_ends_.empty() && other_ends_.front().first < block_offset_) other_ends_.pop_front();
  block_.swap(pending_);
  pending_.assign(block_, size);
  block_.resize(size);
  position_ = 0;
  return !block_.empty();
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
