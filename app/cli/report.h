#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "engine/session/stage.h"

namespace weft::cli {

/// All that a command has to say.
struct Report {
  std::string command;
  std::string source;
  std::vector<std::string> saved_to;
  std::string backend = "cpu";
  std::string device;  ///< Empty if no analysis ran.
  std::shared_ptr<const Stage> stage;
  double load_seconds = 0;
  double upload_seconds = 0;
  std::size_t peak_bytes = 0;
  Result result;
  bool is_by_period = false;  ///< Then its columns are those of single periods.
};

/// Lists the results that a replay gave.
void describe_replay(const Findings& findings, Report& report);

/// One line, for scripts.
std::string as_json(const Report& report);

/// For people.
std::string as_summary(const Report& report);

}  // namespace weft::cli
