#include "engine/project/inputs.h"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "engine/io/formats/tu.h"
#include "engine/io/input/input_file.h"
#include "engine/io/output_file.h"
#include "engine/project/archive.h"
#include "engine/project/open.h"
#include "engine/project/project_file.h"

namespace weft {
namespace {

bool same_file(const std::string& one, const std::string& other) {
  std::error_code absent;
  return std::filesystem::equivalent(one, other, absent);
}

[[noreturn]] void refuse(const std::string& path, const std::string& role) {
  throw UsageError(path + ": Weft will not replace " + role + "; choose another name");
}

bool may_name_a_file(const Parameter& parameter) {
  return parameter.kind == ParameterKind::kFile || parameter.kind == ParameterKind::kPattern;
}

std::vector<std::string> files_read_by(const Step& action) {
  if (const auto* const import = std::get_if<ImportStep>(&action)) {
    return {import->source, import->options.vertex_table};
  }
  if (const auto* const join = std::get_if<JoinStep>(&action)) return {join->path};
  std::vector<std::string> files;
  if (const auto* const run = std::get_if<AnalysisStep>(&action)) {
    for (const Parameter& parameter : find_analysis(run->command).parameters) {
      const auto given = run->arguments.find(parameter.name);
      if (may_name_a_file(parameter) && given != run->arguments.end())
        files.push_back(given->second);
    }
  }
  return files;
}

}  // namespace

void Inputs::add(const std::string& path, const std::string& role) {
  const std::string file = path == kStandardInput ? "/dev/stdin" : path;
  std::vector<std::string> files = tu_files_of(file);
  if (files.empty()) files = {file};
  for (const std::string& one : files) {
    std::error_code unreadable;
    if (std::filesystem::is_regular_file(one, unreadable)) files_.push_back({full_path(one), role});
  }
}

void Inputs::add_graph(const std::string& source, const OpenOptions& options) {
  add(options.edge_table, "the edge table");
  add(options.vertex_table, "the vertex table");
  if (!is_project_file(source)) return add(source, "the file that the graph was read from");
  if (opens_as_project(source, options)) {
    add_project(source);
  } else {
    add(source, "a project of which a reading option took only the graph");
  }
  add_sources_of(source);
}

void Inputs::add_sources_of(const std::string& project) {
  try {
    for (const Step& action : read_project_actions(project)) {
      for (const std::string& path : files_read_by(action)) {
        add(path, "a file that the project was made from");
      }
    }
  } catch (const Error&) {
    return;  // reading the project itself will say what is wrong with it
  }
}

void Inputs::add_arguments(const Analysis& analysis, const Arguments& arguments) {
  for (const Parameter& parameter : analysis.parameters) {
    if (may_name_a_file(parameter)) {
      add(arguments.text(parameter.name), "the file given to --" + parameter.name);
    }
  }
}

void Inputs::add_project(const std::string& path) {
  if (!path.empty() && !is_own_project(path)) projects_.push_back(full_path(path));
}

bool Inputs::is_own_project(const std::string& path) const {
  return std::ranges::any_of(projects_,
                             [&](const std::string& own) { return same_file(own, path); });
}

void Inputs::check_export(const std::string& path) const {
  if (is_own_project(path)) refuse(path, "the project with an export");
  for (const File& file : files_) {
    if (same_file(file.path, path)) refuse(path, file.role);
  }
}

void Inputs::check_project(const std::string& path) const {
  std::error_code absent;
  const std::string replaced = std::filesystem::canonical(path, absent);
  if (absent) return;
  // The file that is replaced in turn replaces the copy from the save before.
  for (const std::string& target : {path, replaced + std::string(kPreviousCopyEnding)}) {
    if (!is_own_project(target)) check_export(target);
  }
}

}  // namespace weft
