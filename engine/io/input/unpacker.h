#pragma once

#include <cstdint>
#include <exception>
#include <memory>
#include <optional>
#include <string>

#include "engine/io/input/input_file.h"

struct archive;  // NOLINT(readability-identifier-naming): libarchive's name

namespace weft {

/// Takes off any compression, and steps through the files of a zip or tar archive. Any other bytes
/// count as one file with no name. Damage throws DamagedBytes.
class Unpacker : public ByteStream {
 public:
  /// `file` is where the bytes first came from, which sets the limit.
  Unpacker(const InputFile& file, std::unique_ptr<ByteStream> packed);

  /// Moves on to the next file, and returns its name.
  std::optional<std::string> next_file();
  /// Known after the first next_file().
  bool is_archive() const;

  std::string_view next() override;

 private:
  /// Throws if libarchive's `status` is a failure.
  void check(int status) const;
  std::string_view next_packed();

  const InputFile& file_;
  std::unique_ptr<ByteStream> packed_;
  std::optional<std::string_view> first_block_;
  std::exception_ptr failure_;
  std::uint64_t declared_bytes_ = 0;
  std::uint64_t unpacked_bytes_ = 0;
  std::unique_ptr<archive, int (*)(archive*)> archive_;
};

}  // namespace weft
