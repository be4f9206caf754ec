#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "engine/io/input/contents.h"

namespace weft {

/// Whether a zip archive with these files is one.
bool is_workbook(const std::vector<std::string>& files);

/// An Excel workbook (.xlsx, ECMA-376).
class Workbook {
 public:
  /// Gives a file of the archive. Its bytes are null if there is none.
  using OpenFile = std::function<Contents(const std::string& name)>;

  explicit Workbook(OpenFile open_file);

  /// Of the sheets that hold anything, the hidden ones last.
  std::vector<std::string> sheet_names() const;
  /// A line for each row, with dates as ISO 8601. `place` names the sheet in messages.
  std::unique_ptr<ByteStream> as_csv(const std::string& sheet, const std::string& place) const;

 private:
  struct Sheet {
    std::string name;
    std::string file;
    bool is_hidden;
  };

  bool holds_cells(const std::string& file) const;

  OpenFile open_file_;
  std::vector<Sheet> sheets_;
  std::string strings_file_;
  std::string styles_file_;
  bool counts_from_1904_ = false;
};

}  // namespace weft
