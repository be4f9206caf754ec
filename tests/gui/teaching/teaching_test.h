#pragma once

#include <gmock/gmock.h>

#include <QAction>

#include "app/gui/teaching/classroom.h"
#include "tests/gui/pixels.h"
#include "tests/gui/window_test.h"

namespace weft::test {

class TeachingTest : public WindowTest {
 protected:
  Classroom& classroom() const { return window().classroom(); }
  Playback& playback() const { return classroom().playback(); }
  std::string text_of(const QString& name) const { return text_in(name).toStdString(); }

  void wait_for_class() {
    ASSERT_TRUE(eventually([this] { return !classroom().is_busy() && playback().arrival() == 1; }));
    wait_for_rest();
  }

  void step_through(const QString& algorithm) {
    if (find("Algorithm") == nullptr) click("Steps");
    pick("Algorithm", algorithm);
    wait_for_class();
  }
};

}  // namespace weft::test
