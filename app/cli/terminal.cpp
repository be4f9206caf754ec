#include "app/cli/terminal.h"

#include <unistd.h>

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <csignal>
#include <cstdio>

#include "engine/jobs/time_left.h"

namespace weft::cli {
namespace {

std::atomic<bool> interrupted = false;
std::atomic<Progress*> current_progress = nullptr;

void give_up(int /*signal*/) { _exit(static_cast<int>(ExitCode::kInterrupted)); }

void on_interrupt(int /*signal*/) {
  constexpr unsigned kGraceSeconds = 5;  // a read from a silent pipe never checks for cancel
  if (interrupted.exchange(true)) return;
  if (Progress* const progress = current_progress) progress->cancel();
  std::signal(SIGALRM, give_up);
  alarm(kGraceSeconds);
}

/// A terminal gets a line that is kept current. A file gets one only if the wait will be long.
void paint_until_stopped(const std::stop_token& stop, const Progress& progress) {
  constexpr auto kInterval = std::chrono::milliseconds(150);
  constexpr double kLongWaitSeconds = 60;
  const bool on_terminal = isatty(STDERR_FILENO) != 0;
  TimeLeft time_left;
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any timer;
  while (!timer.wait_for(lock, stop, kInterval, [&] { return stop.stop_requested(); })) {
    const auto left = time_left.seconds(progress.fraction());
    const std::string status =
        progress.phase() + (left ? ", about " + rough_duration(*left) + " left" : "");
    if (on_terminal) {
      std::fprintf(stderr, "\r%3.0f%%  %s\x1B[K", 100 * progress.fraction(), status.c_str());
    } else if (left > kLongWaitSeconds) {
      print_messages("note", {status});
      return;
    }
  }
  if (on_terminal) std::fputs("\r\x1B[K", stderr);
}

}  // namespace

void cancel_on_interrupt() {
  std::signal(SIGINT, on_interrupt);
  std::signal(SIGTERM, on_interrupt);
}

Task::Task(const Resources& resources) {
  resources.host.report_to(progress_);
  resources.context.report_to(progress_);
  current_progress = progress_.get();
  if (interrupted) progress_->cancel();
  painter_ = std::jthread(paint_until_stopped, std::cref(*progress_));
}

Task::~Task() { current_progress = nullptr; }

void print_messages(const std::string& kind, const std::vector<std::string>& messages) {
  for (const std::string& message : messages) {
    std::fprintf(stderr, "%s: %s\n", kind.c_str(), message.c_str());
  }
}

}  // namespace weft::cli
