#pragma once

// From a path to the bytes of one file: through compression, archives and workbooks.

#include <memory>
#include <string>

#include "engine/io/input/input_file.h"

namespace weft {

struct Contents {
  std::shared_ptr<InputFile> file;
  std::unique_ptr<ByteStream> bytes;
  std::string name;       ///< For messages: "data.zip, edges.csv".
  std::string file_name;  ///< The innermost, for its extension.
  InputOptions options;
  Container container{};
};

/// Which part of an archive or a workbook to take, if the options name none.
enum class Wanted { kGraph, kVertices };

/// A sheet comes as CSV. Throws Question if several files of an archive would do; `seen` then
/// lists them.
Contents open_contents(const std::string& path, Progress& progress, const InputOptions& options,
                       Wanted wanted = Wanted::kGraph, Container* seen = nullptr);

}  // namespace weft
