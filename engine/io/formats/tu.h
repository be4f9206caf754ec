#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace weft {

/// The ending of the file that holds a TU data set's edges.
inline constexpr std::string_view kTuEdgesEnding = "_A.txt";

/// The files of the TU data set that a folder holds, or that `path` has the edges of, those edges
/// first. Empty if there is no such set.
std::vector<std::string> tu_files_of(const std::string& path);

}  // namespace weft
