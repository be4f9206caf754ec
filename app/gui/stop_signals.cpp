#include "app/gui/stop_signals.h"

#include <sys/eventfd.h>

#include <QSocketNotifier>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <ctime>

#include "engine/core/error.h"

namespace weft {
namespace {

int wake_up = -1;
std::atomic<std::time_t> first_signal = 0;

void handle(int /*signal*/) {
  constexpr std::time_t kBurstSeconds = 2;  // `timeout` and a logout each send two at once
  const std::time_t now = std::time(nullptr);
  std::time_t first = 0;
  if (first_signal.compare_exchange_strong(first, now)) {
    if (eventfd_write(wake_up, 1) != 0) exit_as_interrupted();
  } else if (now - first >= kBurstSeconds) {
    exit_as_interrupted();
  }
}

}  // namespace

void on_stop_signal(QObject& owner, const std::function<void()>& stop) {
  wake_up = eventfd(0, EFD_CLOEXEC);
  auto* const notifier = new QSocketNotifier(wake_up, QSocketNotifier::Read, &owner);
  QObject::connect(notifier, &QSocketNotifier::activated, &owner, [notifier, stop] {
    notifier->setEnabled(false);
    stop();
  });
  std::signal(SIGINT, handle);
  std::signal(SIGTERM, handle);
  if (std::signal(SIGHUP, handle) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);  // under nohup
}

void exit_as_interrupted() { std::_Exit(static_cast<int>(ExitCode::kInterrupted)); }

}  // namespace weft
