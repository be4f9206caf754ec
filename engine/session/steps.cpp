#include "engine/session/steps.h"

#include <filesystem>
#include <iterator>
#include <set>
#include <utility>

#include "engine/io/format.h"

namespace weft {
namespace {

/// Frees a long line of steps in a loop, where their destructors would overflow the stack.
void free_step(const RecordedStep* step) {
  thread_local std::vector<const RecordedStep*>* waiting = nullptr;
  if (waiting != nullptr) return waiting->push_back(step);
  std::vector<const RecordedStep*> doomed{step};
  waiting = &doomed;
  while (!doomed.empty()) {
    const RecordedStep* const next = doomed.back();
    doomed.pop_back();
    delete next;
  }
  waiting = nullptr;
}

}  // namespace

Origin record_step(Step action, std::vector<Origin> inputs) {
  return {new RecordedStep{std::move(action), std::move(inputs)}, free_step};
}

Origin record_loading(const std::string& source, LoadOptions options,
                      std::shared_ptr<const GraphVersion> loaded) {
  const auto stays = [](const std::string& path) {
    std::error_code unreadable;
    return path != kStandardInput && !path.starts_with("/dev/stdin") &&
           std::filesystem::is_regular_file(path, unreadable);
  };
  const bool generated = names_a_generator(source);
  const bool joined = !options.vertex_table.empty();
  if (!(generated || stays(source)) || (joined && !stays(options.vertex_table))) {
    return record_step(GivenStep{std::move(loaded)});
  }
  if (joined) options.vertex_table = full_path(options.vertex_table);
  return record_step(ImportStep{generated ? source : full_path(source), std::move(options)});
}

std::vector<Origin> steps_behind(const std::vector<Origin>& ends) {
  std::vector<Origin> ordered;
  std::set<const RecordedStep*> seen;
  std::vector<std::pair<Origin, std::size_t>> path;  // each with its next input
  const auto enter = [&](const Origin& step) {
    if (step && seen.insert(step.get()).second) path.emplace_back(step, 0);
  };
  for (const Origin& end : ends) {
    for (enter(end); !path.empty();) {
      auto& [step, next] = path.back();
      if (next < step->inputs.size()) {
        enter(step->inputs[next++]);
      } else {
        ordered.push_back(step);
        path.pop_back();
      }
    }
  }
  return ordered;
}

std::vector<Filter> filters_of(const Origin& origin) {
  const auto* const step = origin->as<FilterStep>();
  return step != nullptr ? step->filters : std::vector<Filter>();
}

std::string full_path(const std::string& path) {
  std::error_code unreadable;
  const std::filesystem::path whole = std::filesystem::absolute(path, unreadable);
  const std::filesystem::path folder = std::filesystem::canonical(whole.parent_path(), unreadable);
  return unreadable ? whole : folder / whole.filename();
}

}  // namespace weft
