#include "engine/project/file_stamp.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "engine/core/error.h"
#include "engine/io/output_file.h"

namespace weft {
namespace {

/// Makes two saves of one file take turns, so that both cannot find it unchanged. Where the file
/// system has no locks, they go ahead.
class SaveLock {
 public:
  explicit SaveLock(const std::string& path)
      : descriptor_(open(path.c_str(), O_WRONLY | O_NONBLOCK | O_CLOEXEC)) {
    struct flock whole_file = {};
    whole_file.l_type = F_WRLCK;
    if (descriptor_ >= 0) fcntl(descriptor_, F_OFD_SETLKW, &whole_file);
  }
  ~SaveLock() {
    if (descriptor_ >= 0) close(descriptor_);
  }
  SaveLock(const SaveLock&) = delete;
  SaveLock& operator=(const SaveLock&) = delete;

 private:
  int descriptor_;
};

}  // namespace

std::string file_stamp(const std::string& path) {
  struct stat status = {};
  if (stat(path.c_str(), &status) != 0) return {};
  return std::to_string(status.st_ino) + ' ' + std::to_string(status.st_size) + ' ' +
         std::to_string(status.st_mtim.tv_sec) + ' ' + std::to_string(status.st_mtim.tv_nsec);
}

bool has_changed(const std::string& path, const std::string& stamp) {
  const std::string now = file_stamp(path);
  return !now.empty() && now != stamp;
}

std::string commit_project(OutputFile& output, const std::optional<std::string>& expected) {
  const std::string& path = output.destination();
  const SaveLock lock(path);
  if (expected && has_changed(path, *expected)) {
    throw InputError(path,
                     "it was changed on disk meanwhile, and saving would lose those changes; "
                     "it is left as it is");
  }
  output.commit(OutputFile::Previous::kKept);
  return file_stamp(path);
}

}  // namespace weft
