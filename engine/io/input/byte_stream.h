#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>

#include "engine/core/error.h"

namespace weft {

/// Bytes, a block at a time.
class ByteStream {
 public:
  ByteStream() = default;
  virtual ~ByteStream() = default;
  ByteStream(const ByteStream&) = delete;
  ByteStream& operator=(const ByteStream&) = delete;

  /// Valid until the next call. Empty at the end.
  virtual std::string_view next() = 0;

  virtual bool can_seek() const { return false; }
  /// As lseek() does.
  virtual std::int64_t seek(std::int64_t /*offset*/, int /*whence*/) { return -1; }
};

/// Each call starts again from the first byte.
using StreamOpener = std::function<std::unique_ptr<ByteStream>()>;

/// The bytes end too soon. Whoever knows the file and the line adds them.
class DamagedBytes : public InputError {
 public:
  explicit DamagedBytes(const std::string& cause) : InputError(cause) {}
};

}  // namespace weft
