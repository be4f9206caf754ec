#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include "app/cli/backend_start.h"
#include "app/cli/devices.h"
#include "app/cli/invocation.h"
#include "app/cli/run.h"
#include "app/cli/terminal.h"
#include "engine/jobs/job.h"

namespace weft::cli {
namespace {

constexpr int kFaultsFound = 4;

std::string output_of(const Invocation& invocation, bool& found_faults) {
  if (invocation.name == "devices") return describe_devices(invocation.json);
  cancel_on_interrupt();
  const Report report = run(invocation);
  found_faults = report.result.found_faults;
  return invocation.json ? as_json(report) : as_summary(report);
}

}  // namespace
}  // namespace weft::cli

int main(int argc, char** argv) {
  using namespace weft;
  std::signal(SIGXFSZ, SIG_IGN);  // a write past `ulimit -f` then fails as on a full disk
  Job program("weft-cli");
  bool found_faults = false;
  program.attempt([&] {
    const std::optional<cli::Invocation> invocation = cli::parse_invocation(argc, argv);
    if (invocation) std::fputs(cli::output_of(*invocation, found_faults).c_str(), stdout);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
      throw InputError("the standard output cannot be written: " +
                       std::generic_category().message(errno));
    }
  });
  if (!program.succeeded()) std::fprintf(stderr, "weft-cli: %s\n", program.failure.c_str());
  const int code =
      program.succeeded() && found_faults ? cli::kFaultsFound : static_cast<int>(program.outcome);
  if (cli::BackendStart::was_abandoned()) std::_Exit(code);
  return code;
}
