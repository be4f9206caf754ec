#pragma once

#include <string>
#include <string_view>

struct gzFile_s;  // NOLINT(readability-identifier-naming): zlib's name

namespace weft {

inline constexpr std::string_view kPreviousCopyEnding = ".bak";

/// A file that appears whole or not at all: the text goes to a temporary file beside it, which
/// commit() renames. A name that ends in `.gz` is compressed. Failures throw InputError.
class OutputFile {
 public:
  explicit OutputFile(std::string path);
  /// Without a commit(), leaves any older file of that name as it was.
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  OutputFile& operator<<(std::string_view text) {
    buffer_ += text;
    if (buffer_.size() >= kBufferBytes) flush();
    return *this;
  }
  OutputFile& operator<<(char character) {
    buffer_ += character;
    return *this;
  }

  enum class Previous { kDropped, kKept };
  /// A file that is replaced may be kept, with kPreviousCopyEnding after its name.
  void commit(Previous previous = Previous::kDropped);

  /// The full path, with links resolved.
  const std::string& destination() const { return destination_; }

 private:
  static constexpr std::size_t kBufferBytes = std::size_t{1} << 18;

  void create_temporary();
  void flush();
  void keep_previous() const;
  [[noreturn]] void fail() const;

  std::string path_;
  std::string destination_;
  std::string temporary_;
  bool is_nameless_ = false;
  int descriptor_ = -1;
  gzFile_s* stream_ = nullptr;
  std::string buffer_;
};

}  // namespace weft
