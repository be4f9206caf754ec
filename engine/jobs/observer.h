#pragma once

#include <string>

namespace weft {

/// Looks on while a job runs. An algorithm that has something to show declares an interface for it,
/// and asks its Progress for an observer of that kind. Usually there is none.
class Observer {
 public:
  virtual ~Observer() = default;

  /// Any of the job's threads may call it.
  virtual void phase_began(const std::string& /*name*/) {}
};

}  // namespace weft
