#pragma once

#include <functional>

class QObject;

namespace weft {

/// Makes SIGINT, SIGTERM and SIGHUP call `stop` once, between events, while `owner` lives. Another
/// signal a few seconds later ends the program at once.
void on_stop_signal(QObject& owner, const std::function<void()>& stop);

[[noreturn]] void exit_as_interrupted();

}  // namespace weft
