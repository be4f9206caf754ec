#pragma once

// The outer form of a project file: a version, then named sections with checksums.
// docs/projects.md gives the bytes.

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "engine/exec/context.h"

namespace weft {

class OutputFile;

inline constexpr std::string_view kArchiveMark = "\x89WEFT\r\n\x1A";
/// Raised only when an older Weft would misread a file. New keys and sections do not raise it.
inline constexpr std::uint32_t kArchiveVersion = 2;

class ArchiveWriter {
 public:
  ArchiveWriter(OutputFile& output, Progress& progress);

  void add(std::string_view name, std::string_view bytes);
  /// Adds the section that shows the file to be whole.
  void finish() { add("end", {}); }

 private:
  OutputFile& output_;
  Progress& progress_;
};

/// Failures throw InputError.
class ArchiveReader {
 public:
  /// Finds the sections, which must all lie within the file. `host` is a CPU context.
  ArchiveReader(Context& host, std::string path);

  /// Throws ResourceError if the section would not fit in memory.
  std::uint64_t size_of(const std::string& name) const;
  /// Fills size_of(name) bytes. Each section can be taken once, so a small file cannot fill memory.
  void take(const std::string& name, void* bytes);

  /// Of the file's format.
  std::uint32_t version() const { return version_; }
  Context& host() const { return host_; }
  const std::string& path() const { return path_; }
  [[noreturn]] void fail(const std::string& damage) const;

 private:
  struct Section {
    std::uint64_t start;
    std::uint64_t size;
  };
  struct Descriptor {
    int number;
    ~Descriptor();
  };

  void read_version();
  void find_sections();
  void read_at(std::uint64_t start, void* bytes, std::uint64_t size) const;

  Context& host_;
  std::string path_;
  Descriptor file_;
  std::uint32_t version_ = 0;
  std::uint64_t file_size_ = 0;
  std::uint64_t bytes_taken_ = 0;
  std::map<std::string, Section> sections_;
};

/// Whether the name ends in `.weft`.
bool has_project_name(const std::string& path);
/// Whether it is a plain file that starts as a project does, or is named like one.
bool is_project_file(const std::string& path);

}  // namespace weft
