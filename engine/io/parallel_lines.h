#pragma once

#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "engine/io/format.h"

namespace weft {

/// What one thread makes of a run of consecutive lines.
class LineBatch {
 public:
  virtual ~LineBatch() = default;

  /// False, with the batch unchanged, for a line that needs more care, such as a wrong one. Batches
  /// fill at the same time, so this may read what commit() changes, but not change it.
  virtual bool add(std::string_view line) = 0;
  /// Called after the last add(), on the same thread.
  virtual void finish() {}
  /// Hands the lines to the reader, in the file's order. False if they need more care after all.
  virtual bool commit() = 0;
};

/// Reads the rest of the file, on all threads where the lines are ordinary. The others go to
/// `read_line` in their turn, which may fail or read further lines. The outcome is the same as if
/// all had gone there. The `chores` are done beside each round of filling, and at the end.
void read_lines_in_parallel(const Reading& reading,
                            const std::function<std::unique_ptr<LineBatch>()>& make_batch,
                            const std::function<void(std::string_view line)>& read_line,
                            const std::vector<std::function<void()>>& chores = {});

}  // namespace weft
