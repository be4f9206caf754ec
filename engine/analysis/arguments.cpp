#include "engine/analysis/arguments.h"

#include <algorithm>
#include <optional>

#include "engine/core/error.h"
#include "engine/core/text.h"

namespace weft {
namespace {

template <class Number>
bool in_range(const Parameter& parameter, const std::string& text) {
  const std::optional<Number> number = parse_number<Number>(text);
  return number && static_cast<double>(*number) >= parameter.minimum &&
         static_cast<double>(*number) <= parameter.maximum;
}

bool accepts(const Parameter& parameter, const std::string& text) {
  switch (parameter.kind) {
    case ParameterKind::kInteger:
      return in_range<std::int64_t>(parameter, text);
    case ParameterKind::kReal:
      return in_range<double>(parameter, text);
    case ParameterKind::kFlag:
      return text == "true" || text == "false";
    case ParameterKind::kChoice:
      return std::ranges::count(parameter.choices, text) != 0;
    default:
      return !text.empty();
  }
}

std::string describe_values(const Parameter& parameter) {
  if (parameter.kind == ParameterKind::kFlag) return "true or false";
  if (parameter.kind >= ParameterKind::kVertex) return "some text";
  if (parameter.kind == ParameterKind::kChoice) {
    std::string list;
    for (const std::string& choice : parameter.choices) {
      list += (list.empty() ? "" : " or ") + choice;
    }
    return list;
  }
  return std::string(parameter.kind == ParameterKind::kInteger ? "a whole number" : "a number") +
         " from " + format_exact(parameter.minimum) + " to " + format_exact(parameter.maximum);
}

}  // namespace

Arguments::Arguments(const std::vector<Parameter>& parameters) : parameters_(&parameters) {
  for (const Parameter& parameter : parameters) values_[parameter.name] = parameter.default_value;
}

void Arguments::set(const std::string& name, const std::string& text) {
  const auto parameter = std::ranges::find(*parameters_, name, &Parameter::name);
  if (parameter == parameters_->end()) throw UsageError("there is no option --" + name);
  if (!accepts(*parameter, text)) {
    throw UsageError("--" + name + " takes " + describe_values(*parameter) + ", not '" + text +
                     "'");
  }
  values_[name] = text;
}

std::int64_t Arguments::integer(const std::string& name) const {
  return parse_number<std::int64_t>(text(name)).value_or(0);
}

double Arguments::real(const std::string& name) const {
  return parse_number<double>(text(name)).value_or(0);
}

}  // namespace weft
