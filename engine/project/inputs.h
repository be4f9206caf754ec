#pragma once

#include <string>
#include <vector>
#include "engine/project/open.h"

namespace weft {

struct Analysis;
class Arguments;
struct LoadOptions;

/// The files that some work was read from. No output may replace one of them, except that a project
/// which was opened whole may be saved over itself.
class Inputs {
 public:
  /// `role` ends the sentence "Weft will not replace ...". `-` is the file behind the standard
  /// input. A `path` that names no plain file is ignored.
  void add(const std::string& path, const std::string& role);
  /// What open_project() reads, and the files that a project was made from.
  void add_graph(const std::string& source, const OpenOptions& options);
  /// The files that an analysis's options name.
  void add_arguments(const Analysis& analysis, const Arguments& arguments);
  /// The work's own project file.
  void add_project(const std::string& path);

  // These throw UsageError if writing to `path` would replace an input, under whatever name.
  void check_export(const std::string& path) const;
  void check_project(const std::string& path) const;

 private:
  struct File {
    std::string path;
    std::string role;
  };

  void add_sources_of(const std::string& project);
  bool is_own_project(const std::string& path) const;

  std::vector<File> files_;
  std::vector<std::string> projects_;
};

}  // namespace weft
