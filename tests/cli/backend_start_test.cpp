#include "app/cli/backend_start.h"

#include <gtest/gtest.h>

#include <future>

#include "engine/core/error.h"

namespace weft::cli {
namespace {

using namespace std::chrono_literals;

std::shared_ptr<Backend> open_cpu() { return open_backend({BackendChoice::kCpu}); }

TEST(BackendStart, NeverBeginsForAJobThatEndsWithinTheDelay) {
  bool was_called = false;
  BackendStart(
      [&] {
        was_called = true;
        return open_cpu();
      },
      1h)
      .when_open([](const Backend&) {});
  EXPECT_FALSE(was_called);
}

TEST(BackendStart, BeginsAtOnceForOneWhoWaitsAndTellsItsListener) {
  BackendStart start(open_cpu, 1h);
  int told = 0;
  start.when_open([&](const Backend&) { ++told; });
  EXPECT_EQ(start.wait()->name(), "cpu");
  start.when_open([&](const Backend&) { told += 10; });
  EXPECT_EQ(told, 11);
}

TEST(BackendStart, PassesAFailureOn) {
  BackendStart start([]() -> std::shared_ptr<Backend> { throw ResourceError("none"); }, 0ms);
  EXPECT_THROW(start.wait(), ResourceError);
}

TEST(BackendStart, IsLeftBehindWhileItIsUnderWay) {
  std::promise<void> release;
  {
    BackendStart start(
        [released = release.get_future().share()] {
          released.wait();
          return std::shared_ptr<Backend>();
        },
        0ms);
    EXPECT_EQ(start.wait_for(1ms), nullptr);
  }
  EXPECT_TRUE(BackendStart::was_abandoned());
  release.set_value();
}

}  // namespace
}  // namespace weft::cli
