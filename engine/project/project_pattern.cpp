#include "engine/project/project_pattern.h"

#include "engine/mining/pattern/notation.h"
#include "engine/mining/pattern/read_pattern.h"
#include "engine/project/project_file.h"

namespace weft {

Request with_project_patterns(const Analysis& analysis, Request request) {
  Arguments& arguments = request.arguments;
  for (const Parameter& parameter : analysis.parameters) {
    const std::string path = arguments.text(parameter.name);
    if (parameter.kind != ParameterKind::kPattern || !is_project_file(path)) continue;
    const Project project = read_project(*create_host_context(1), path);
    arguments.set(parameter.name, pattern_text(pattern_of(project.state.graph(), path,
                                                          pattern_file_options(arguments))));
  }
  return request;
}

}  // namespace weft
