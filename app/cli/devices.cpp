#include "app/cli/devices.h"

#include <nlohmann/json.hpp>

#include "engine/core/text.h"
#include "engine/exec/machine.h"

namespace weft::cli {
namespace {

std::string json_of(const Machine& machine) {
  using Json = nlohmann::ordered_json;
  const auto or_null = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
  Json gpus = Json::array();
  for (const Machine::Gpu& gpu : machine.gpus) {
    gpus.push_back({{"name", gpu.name},
                    {"capability", gpu.capability},
                    {"bytes", gpu.bytes},
                    {"multiprocessors", gpu.multiprocessors}});
  }
  const Json result{{"version", WEFT_VERSION},
                    {"system", machine.system},
                    {"compiler", machine.compiler},
                    {"processor", machine.processor},
                    {"free_bytes", machine.free_bytes},
                    {"cuda_runtime", or_null(machine.cuda_runtime)},
                    {"architectures", machine.architectures},
                    {"cuda_driver", or_null(machine.cuda_driver)},
                    {"why_no_cuda", or_null(machine.why_no_cuda)},
                    {"gpus", gpus}};
  return Json{{"command", "devices"},
              {"backend", machine.why_no_cuda.empty() ? "cuda" : "cpu"},
              {"result", result}}
             .dump() +
         '\n';
}

std::string summary_of(const Machine& machine) {
  std::string text;
  const auto add = [&text](std::string label, const std::string& value) {
    label.resize(12, ' ');
    text.append(label).append(value).append("\n");
  };
  add("Weft", WEFT_VERSION ", compiled by " + machine.compiler);
  add("System", machine.system);
  add("Processor", machine.processor + ", " + machine.threads + ", " +
                       format_bytes(machine.free_bytes) + " free");
  std::string build =
      machine.cuda_runtime.empty() ? "not in this build" : machine.cuda_runtime + ", for";
  for (const int architecture : machine.architectures)
    build.append(" sm_").append(std::to_string(architecture));
  add("CUDA", build);
  if (!machine.cuda_runtime.empty())
    add("Driver", machine.cuda_driver.empty() ? "none" : "for CUDA " + machine.cuda_driver);
  for (std::size_t number = 0; const Machine::Gpu& gpu : machine.gpus) {
    add("GPU " + std::to_string(number++),
        gpu.name + ", compute capability " + gpu.capability + ", " +
            counted(gpu.multiprocessors, "multiprocessor") + ", " + format_bytes(gpu.bytes));
  }
  add("Back end", machine.why_no_cuda.empty() ? "cuda" : "cpu, because " + machine.why_no_cuda);
  return text;
}

}  // namespace

std::string describe_devices(bool as_json) {
  const Machine machine = describe_machine();
  return as_json ? json_of(machine) : summary_of(machine);
}

}  // namespace weft::cli
