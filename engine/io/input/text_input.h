#pragma once

#include <cstdint>
#include <deque>
#include <exception>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "engine/io/input/contents.h"
#include "engine/io/input/encoding.h"

namespace weft {

/// A file as lines of UTF-8, whatever its encoding and line ends. It holds one block
/// at a time, and reports progress and checks for cancel between blocks.
class TextInput {
 public:
  /// Throws InputError if it is not text.
  explicit TextInput(Contents contents);

  /// The file's first lines, for guessing at its format. Valid until something is read.
  std::string_view head() const { return std::string_view(block_).substr(0, head_size_); }
  bool head_is_whole_file() const { return head_is_whole_file_; }

  /// The next line without its end, valid until the next call. False at the end of the file.
  bool next_line(std::string_view& line) {
    if (!next_piece(line)) return false;
    if (!line_is_ended_) join_pieces(line);
    if (line_is_ended_) line.remove_suffix(1);
    return true;
  }

  /// The next line with its end, or the next part of a very long line.
  bool next_piece(std::string_view& piece) {
    if (position_ == block_.size() && !read_block()) return false;
    if (line_is_ended_) ++line_number_;
    const std::size_t end = std::string_view(block_).find('\n', position_);
    line_is_ended_ = end != std::string::npos;
    piece = {block_.data() + position_, (line_is_ended_ ? end + 1 : block_.size()) - position_};
    position_ += piece.size();
    return true;
  }

  /// The whole lines that are in memory and not yet read. They stay valid while they are read.
  std::string_view lines_at_hand();
  /// Fetches the text that follows the lines at hand, which other threads may be reading. An error
  /// in it waits until those have been read.
  void read_ahead();
  /// Counts the first lines at hand as read.
  void pass_over(std::size_t bytes, std::uint64_t lines) {
    position_ += bytes;
    line_number_ += lines;
  }
  /// How many bytes of text have been read.
  std::uint64_t offset() const { return block_offset_ + position_; }

  const Contents& contents() const { return contents_; }
  bool is_sheet() const { return !contents_.container.sheets.names.empty(); }
  const std::string& path() const { return contents_.name; }
  /// See InputOptions::advice().
  std::string advice(std::string_view command_line, std::string_view window = {}) const {
    return contents_.options.advice(command_line, window);
  }
  /// Of the line last read, from 1.
  std::uint64_t line_number() const { return line_number_; }
  /// False for a last line that stops without a line end.
  bool line_is_ended() const { return line_is_ended_; }
  /// What the end of the line last read stands for within quotes. That is a line feed, unless the
  /// file's lines end in those and this one has a carriage return.
  std::string_view quoted_line_end() const;

  /// "name, line 7"
  std::string place(std::uint64_t line) const { return path() + ", line " + std::to_string(line); }
  [[noreturn]] void fail(const std::string& cause) const { fail_at(line_number_, cause); }
  [[noreturn]] void fail_at(std::uint64_t line, const std::string& cause) const;
  /// Throws Question.
  [[noreturn]] void ask_at(std::uint64_t line, const std::string& cause) const;

  /// These throw ResourceError over the limit.
  void check_length(std::size_t bytes, std::uint64_t line) const;
  void check_nesting(std::size_t depth, std::uint64_t line) const;

 private:
  void take_bytes(std::size_t enough);
  void decode(std::string_view bytes);
  void unify_line_ends(std::size_t from);
  bool read_block();
  void join_pieces(std::string_view& line);
  /// The line that the pending text, or so much of it, leads up to.
  std::uint64_t pending_line(std::size_t bytes = std::string::npos) const;

  Contents contents_;
  bool at_end_ = false;
  std::exception_ptr error_ahead_;

  std::optional<Decoder> decoder_;
  std::optional<bool> ends_lines_with_feeds_;
  /// In such a file, where the other line ends are in the text, and what they were.
  std::deque<std::pair<std::uint64_t, std::string_view>> other_ends_;
  bool after_carriage_return_ = false;

  std::string pending_;  // text that belongs to later blocks
  std::string block_;    // whole lines, or a part of one
  std::string long_line_;
  std::size_t head_size_ = 0;
  bool head_is_whole_file_ = false;
  std::uint64_t block_offset_ = 0;
  std::size_t position_ = 0;
  std::uint64_t line_number_ = 0;
  bool line_is_ended_ = true;
};

}  // namespace weft
