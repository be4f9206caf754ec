#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "engine/io/input/byte_stream.h"
#include "engine/io/input/input_options.h"
#include "engine/jobs/progress.h"

namespace weft {

/// An open file or pipe. It reports progress and checks for cancel, also while it waits for a pipe.
class InputFile {
 public:
  /// Throws InputError if it cannot be opened.
  InputFile(const std::string& path, Progress& progress);
  ~InputFile();
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;

  /// Its bytes from the start. An archive is read more than once, so a pipe's are kept in memory
  /// until this is called with `is_last`.
  std::unique_ptr<ByteStream> open(bool is_last = false);

  /// Throws ResourceError if it may not unpack to so many bytes.
  void check_unpacked_size(std::uint64_t bytes) const;

  /// The path, or words for the standard input.
  const std::string& name() const { return name_; }

 private:
  class Stream;

  void read_block(std::uint64_t offset, std::string& block);

  std::string name_;
  Progress& progress_;
  int descriptor_;
  std::int64_t start_ = -1;  // of a file's bytes; negative for a pipe
  std::uint64_t size_ = 0;   // of a pipe, so far
  std::string kept_;
  bool keeps_ = true;
};

}  // namespace weft
