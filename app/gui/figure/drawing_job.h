#pragma once

#include <memory>
#include <string>
#include <utility>

#include "app/gui/model/job_list.h"

namespace weft {

/// Starts an export that draws a portion at a time, between events. `begin` is called until it
/// returns a shared pointer that is not null, and then that one's advance() until it returns 1.
template <class Begin>
std::shared_ptr<Job> start_drawing(JobList& jobs, std::string title, const Begin& begin) {
  auto step = [begin, drawing = decltype(begin())()](Progress& progress) mutable {
    if (!drawing) {
      progress.begin_phase("Drawing", 0, 1);
      drawing = begin();
      if (!drawing) return false;
    }
    const double share = drawing->advance();
    if (share < 1) {
      progress.advance(share);
      return false;
    }
    drawing.reset();
    return true;
  };
  return jobs.start_in_steps(std::move(title), std::move(step));
}

}  // namespace weft
