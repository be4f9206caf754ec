#pragma once

#include <QWidget>

namespace weft {

class Actions;

/// What the window shows until a graph is open.
class WelcomeView : public QWidget {
 public:
  explicit WelcomeView(Actions& actions);
};

}  // namespace weft
