#pragma once

#include <filesystem>
#include <mutex>
#include <optional>
#include <string>
#include <utility>

namespace weft {

/// A project's file as this window last read or wrote it. The saving thread keeps it current, so
/// that a save which waits behind another knows what that one wrote.
class KnownFile {
 public:
  void set(std::string path, std::string stamp) {
    const std::scoped_lock lock(mutex_);
    path_ = std::move(path);
    stamp_ = std::move(stamp);
  }

  /// Nothing if `path` is another file.
  std::optional<std::string> stamp_of(const std::string& path) const {
    const std::scoped_lock lock(mutex_);
    std::error_code absent;
    if (!std::filesystem::equivalent(path, path_, absent)) return std::nullopt;
    return stamp_;
  }

 private:
  mutable std::mutex mutex_;
  std::string path_;
  std::string stamp_;
};

}  // namespace weft
