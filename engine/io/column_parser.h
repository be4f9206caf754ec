#pragma once

// From a file's cells to a typed column.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/table/column.h"

namespace weft {

/// Cells as a file spells them, in little more room than they take there. An empty one has no
/// value.
class RawCells {
 public:
  /// A multiple of 8, so that threads with a piece each never share a byte of a bitmap.
  static constexpr std::size_t kPieceSize = 1 << 14;

  void push_back(std::string_view text);
  std::size_t size() const { return size_; }
  std::size_t piece_count() const { return pieces_.size(); }

  /// Calls visit(index, text) for each cell of a piece.
  template <class Visit>
  void for_each_in(std::size_t piece, Visit visit) const {
    std::size_t index = piece * kPieceSize;
    for (std::string_view rest = pieces_[piece]; !rest.empty(); ++index) {
      const std::size_t length = rest.find(kEnd);
      visit(index, rest.substr(0, length));
      rest.remove_prefix(length + 1);
    }
  }

 private:
  static constexpr char kEnd = '\xFF';  // no UTF-8 holds it

  std::vector<std::string> pieces_;
  std::size_t size_ = 0;
};

struct CellRules {
  std::optional<ValueType> declared{};
  /// Set for a table's cells. Among its numbers and times, NA and the like mean that there is no
  /// value, and numbers may have marks for thousands. Unless commas separate the cells, 1,5 is a
  /// number too.
  std::optional<char> separator{};
  std::optional<char> decimal_mark{};  ///< Decides for a column such as 1,250 and 2,375.
};

/// It has the declared type if the cells bear that out, and else the type that they show. `host` is
/// a CPU context. Throws Question if it cannot tell which is the decimal mark.
Column parse_column(Context& host, std::string name, const RawCells& cells,
                    const CellRules& rules = {});

}  // namespace weft
