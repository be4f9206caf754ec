#pragma once

// Noticing that a project's file has changed between reading it and saving over it.

#include <optional>
#include <string>

namespace weft {

class OutputFile;

/// Text that differs once the file has been written to or replaced. Empty if there is no file.
std::string file_stamp(const std::string& path);

/// False if the file is gone, because then a save loses nothing.
bool has_changed(const std::string& path, const std::string& stamp);

/// Commits a project, keeps the one before as `.bak`, and returns the new stamp. Throws InputError
/// instead if the file has changed from the `expected` stamp.
std::string commit_project(OutputFile& output, const std::optional<std::string>& expected);

}  // namespace weft
