#pragma once

#include <memory>
#include <string>
#include <thread>
#include <vector>

#include "engine/session/resources.h"

namespace weft::cli {

/// Makes Ctrl-C cancel the current Task and all later ones.
void cancel_on_interrupt();

/// One stretch of work. While it lasts, Ctrl-C cancels it, and a line on stderr
/// shows its progress if that is a terminal.
class Task {
 public:
  explicit Task(const Resources& resources);
  ~Task();

  Progress& progress() const { return *progress_; }
  const std::shared_ptr<Progress>& shared_progress() const { return progress_; }

 private:
  std::shared_ptr<Progress> progress_ = std::make_shared<Progress>();
  std::jthread painter_;
};

/// A line on stderr for each message.
void print_messages(const std::string& kind, const std::vector<std::string>& messages);

}  // namespace weft::cli
