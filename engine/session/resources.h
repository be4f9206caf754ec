#pragma once

#include <any>
#include <functional>
#include <memory>
#include <utility>

#include "engine/exec/context.h"
#include "engine/jobs/worker.h"

namespace weft {

struct Stage;

/// What taking a step needs. One thread uses it at a time.
struct Resources {
  Context& host;     ///< A CPU context.
  Context& context;  ///< On the back end.
  /// If set, it frees the large parts of a state, which would stall a window. It must outlive them.
  Worker* janitor = nullptr;
  /// If set, it makes Stage::prepared, which until then is that of the stage before.
  std::function<std::any(const Stage&)> prepare{};

  template <class T>
  std::shared_ptr<T> share(T value) const {
    auto owned = std::make_unique<T>(std::move(value));
    return janitor != nullptr ? janitor->adopt(std::move(owned)) : std::move(owned);
  }
};

}  // namespace weft
