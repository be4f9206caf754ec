// What the package's methods, keywords and help are written from.

#include "app/python/bridge.h"
#include "engine/exec/machine.h"
#include "engine/spread/spread.h"

namespace weft::python {
namespace {

/// In the order of ParameterKind.
constexpr std::array kKindWords{"integer", "real", "flag", "choice", "vertex",
                                "text",    "text", "path", "path",   "text"};

Json describe_analysis(const Analysis& analysis) {
  Json parameters = Json::array();
  for (const Parameter& parameter : analysis.parameters) {
    parameters.push_back({{"name", parameter.name},
                          {"help", parameter.help},
                          {"kind", kKindWords.at(static_cast<int>(parameter.kind))},
                          {"default", parameter.default_value},
                          {"unset", parameter.unset_meaning},
                          {"choices", parameter.choices},
                          {"required", parameter.required}});
  }
  return {{"name", analysis.name},
          {"help", analysis.help},
          {"credit", analysis.credit},
          {"parameters", parameters},
          {"spreads", find_spread(analysis) != nullptr}};
}

}  // namespace

Json list_catalogue(const Call& /*call*/) {
  Json json{{"version", WEFT_VERSION}};
  for (const Analysis& analysis : catalogue())
    json["analyses"].push_back(describe_analysis(analysis));
  CLI::App parser;
  SessionOptions options;
  add_session_options(parser, options);
  for (const CLI::Option* const option : parser.get_options()) {
    json["options"].push_back(
        {{"name", option->get_lnames()[0]},
         {"help", option->get_description()},
         {"takes", option->get_expected_max() == 0 ? "" : option->get_type_name()}});
  }
  return json;
}

Json count_gpus(const Call& /*call*/) {
  return why_no_cuda().empty() ? describe_machine().gpus.size() : 0;
}

}  // namespace weft::python
