#include "engine/io/input/input_file.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "engine/core/text.h"
#include "engine/io/limits.h"

namespace weft {
namespace {

constexpr std::size_t kBlockBytes = std::size_t{1} << 17;

std::string system_cause() { return std::generic_category().message(errno); }

}  // namespace

class InputFile::Stream : public ByteStream {
 public:
  explicit Stream(InputFile& file) : file_(file) {}

  std::string_view next() override {
    file_.read_block(offset_, block_);
    offset_ += block_.size();
    return block_;
  }

  bool can_seek() const override { return file_.start_ >= 0; }
  std::int64_t seek(std::int64_t offset, int whence) override {
    const std::uint64_t from = whence == SEEK_END ? file_.size_ : whence == SEEK_CUR ? offset_ : 0;
    offset_ = std::min(from + offset, file_.size_);
    return static_cast<std::int64_t>(offset_);
  }

 private:
  InputFile& file_;
  std::uint64_t offset_ = 0;
  std::string block_;
};

InputFile::InputFile(const std::string& path, Progress& progress)
    : name_(path == kStandardInput ? "the standard input" : path),
      progress_(progress),
      descriptor_(path == kStandardInput ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                         : ::open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
  if (descriptor_ < 0) throw InputError(name_, "cannot be opened: " + system_cause());
  struct stat status = {};
  if (fstat(descriptor_, &status) != 0 || !S_ISREG(status.st_mode)) return;
  start_ = lseek(descriptor_, 0, SEEK_CUR);
  size_ = std::max<std::int64_t>(status.st_size - start_, 0);
}

InputFile::~InputFile() { close(descriptor_); }

std::unique_ptr<ByteStream> InputFile::open(bool is_last) {
  keeps_ = !is_last;
  return std::make_unique<Stream>(*this);
}

void InputFile::read_block(std::uint64_t offset, std::string& block) {
  constexpr int kWaitMilliseconds = 100;
  if (offset < kept_.size()) {
    block.assign(kept_, offset, kBlockBytes);
    return;
  }
  const bool is_pipe = start_ < 0;
  block.resize(kBlockBytes);
  std::size_t filled = 0;
  while (filled < block.size()) {
    progress_.advance(is_pipe || keeps_ ? 0 : static_cast<double>(offset) / (size_ + 1));
    pollfd waiting{descriptor_, POLLIN, 0};
    if (poll(&waiting, 1, kWaitMilliseconds) <= 0) continue;
    char* const rest = block.data() + filled;
    const ssize_t count =
        is_pipe ? read(descriptor_, rest, block.size() - filled)
                : pread(descriptor_, rest, block.size() - filled, start_ + offset + filled);
    if (count == 0) break;
    if (count > 0) {
      filled += count;
    } else if (errno == EISDIR) {
      throw InputError(name_, "this is a folder, not a file");
    } else if (errno != EINTR && errno != EAGAIN) {
      throw InputError(name_, "cannot be read: " + system_cause());
    }
  }
  block.resize(filled);
  if (is_pipe) size_ += filled;
  if (is_pipe && keeps_) kept_ += block;
}

void InputFile::check_unpacked_size(std::uint64_t bytes) const {
  progress_.throw_if_cancelled();
  if (bytes <= std::max(kAlwaysUnpackedBytes, kMostUnpackingRatio * size_)) return;
  throw ResourceError(name_ + ": it unpacks to more than the limit of " +
                      format_bytes(kAlwaysUnpackedBytes) + " and " +
                      format_count(kMostUnpackingRatio) +
                      " times its size; if it is sound, unpack it first");
}

}  // namespace weft
