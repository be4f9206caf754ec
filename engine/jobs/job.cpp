#include "engine/jobs/job.h"

#include <exception>
#include <new>
#include <stdexcept>

namespace weft {

void Job::attempt(const std::function<void()>& work) {
  const auto fail = [this](ExitCode code, const std::string& message) {
    outcome = code;
    failure = message;
  };
  try {
    progress->throw_if_cancelled();
    started = true;
    work();
  } catch (const Error& error) {
    fail(error.exit_code(), error.what());
  } catch (const std::bad_alloc&) {
    fail(ExitCode::kResource, "out of memory");
  } catch (const std::logic_error& error) {
    fail(ExitCode::kResource, std::string("an internal error in Weft: ") + error.what());
  } catch (const std::exception& error) {
    fail(ExitCode::kResource, error.what());
  } catch (...) {
    fail(ExitCode::kResource, "an unknown error occurred");
  }
}

}  // namespace weft
