#include "engine/io/output_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <cerrno>
#include <filesystem>
#include <new>
#include <random>
#include <system_error>
#include <utility>

#include "engine/core/error.h"
#include "engine/io/words.h"

namespace weft {
namespace {

std::string temporary_beside(const std::string& path) {
  return std::filesystem::path(path).replace_filename(".weft-" +
                                                      std::to_string(std::random_device()()));
}

std::string folder_of(const std::string& path) { return std::filesystem::path(path).parent_path(); }

}  // namespace

OutputFile::OutputFile(std::string path) : path_(std::move(path)) {
  std::error_code error;
  destination_ = std::filesystem::absolute(path_, error);
  if (!error) destination_ = std::filesystem::weakly_canonical(destination_, error);
  if (error) throw InputError(path_, "cannot be written: " + error.message());
  struct stat older = {};
  const bool replaces = stat(destination_.c_str(), &older) == 0;
  if (replaces && !S_ISREG(older.st_mode)) {
    throw InputError(path_, "cannot be written: it exists and is not a plain file");
  }
  if (replaces && access(destination_.c_str(), W_OK) != 0) fail();

  create_temporary();
  if (replaces) fchmod(descriptor_, older.st_mode & 0777);
  stream_ = gzdopen(descriptor_, lower_case(path_).ends_with(".gz") ? "wb" : "wbT");
  if (stream_ == nullptr) {
    close(descriptor_);
    unlink(temporary_.c_str());
    throw std::bad_alloc();
  }
}

OutputFile::~OutputFile() {
  if (stream_ != nullptr) gzclose(stream_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

// Where the file system allows, the file has no name until it is whole, so a kill leaves no litter.
void OutputFile::create_temporary() {
  temporary_ = temporary_beside(destination_);
  if (access("/proc/self/fd", X_OK) == 0) {
    descriptor_ = open(folder_of(destination_).c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, 0666);
  }
  is_nameless_ = descriptor_ >= 0;
  if (is_nameless_) return;
  descriptor_ = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor_ < 0) fail();
}

void OutputFile::fail() const {
  throw InputError(path_, "cannot be written: " + std::generic_category().message(errno));
}

void OutputFile::flush() {
  if (gzfwrite(buffer_.data(), 1, buffer_.size(), stream_) != buffer_.size()) fail();
  buffer_.clear();
}

// The file keeps its own name throughout. Having no room for a copy is no reason not to save.
void OutputFile::keep_previous() const {
  const std::string copy = temporary_beside(destination_);
  std::error_code error;
  std::filesystem::create_hard_link(destination_, copy, error);
  if (error) std::filesystem::copy_file(destination_, copy, error);
  if (!error) std::filesystem::rename(copy, destination_ + std::string(kPreviousCopyEnding), error);
  std::filesystem::remove(copy, error);
}

void OutputFile::commit(Previous previous) {
  flush();
  if (gzflush(stream_, Z_FINISH) != Z_OK || fsync(descriptor_) != 0) fail();
  const std::string open_file = "/proc/self/fd/" + std::to_string(descriptor_);
  if (is_nameless_ &&
      linkat(AT_FDCWD, open_file.c_str(), AT_FDCWD, temporary_.c_str(), AT_SYMLINK_FOLLOW) != 0) {
    fail();
  }
  if (gzclose(std::exchange(stream_, nullptr)) != Z_OK) fail();
  if (previous == Previous::kKept) keep_previous();
  if (rename(temporary_.c_str(), destination_.c_str()) != 0) fail();
  temporary_.clear();
  if (previous == Previous::kDropped) return;
  // Work that cannot be made again must outlast a power cut under its new name.
  if (const int folder = open(folder_of(destination_).c_str(), O_RDONLY | O_CLOEXEC); folder >= 0) {
    fsync(folder);
    close(folder);
  }
}

}  // namespace weft
