#pragma once

#include <span>
#include <string>

namespace weft {

struct Sample {
  const char* key;  ///< What a lesson calls it.
  const char* name;
  const char* description;
  const char* source;  ///< A resource or a generator spec.
  const char* icon;
};

std::span<const Sample> samples();

/// Throws UsageError if none has that key.
const Sample& sample_named(const std::string& key);

}  // namespace weft
