#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/graph/resident_graph.h"
#include "engine/jobs/pace.h"
#include "engine/mining/list/query.h"

namespace weft {

enum class Fault : std::uint8_t { kInvalid, kRepeated, kMissing };
inline constexpr const char* kFaultNames[] = {"invalid", "repeated", "missing"};

struct FaultyRow {
  Fault fault;
  std::uint64_t line;  ///< 0 for a missing one.
  std::vector<std::string> ids;
  std::vector<Vertex> vertices;  ///< In the pattern's order. kNoVertex for an unknown id.
  std::string cause;
};

struct MatchCheck {
  static constexpr std::size_t kMostExamples = 10'000;

  std::uint64_t rows = 0;
  std::uint64_t valid = 0;      ///< Each subgraph once.
  std::uint64_t reordered = 0;  ///< Of those, the ones that match in another order of their ids.
  std::uint64_t invalid = 0;
  std::uint64_t repeated = 0;
  Count missing = 0;
  std::vector<FaultyRow> examples;  ///< The first kMostExamples of each fault.

  Count faults() const { return invalid + repeated + missing; }
};

/// Compares a file of matches, a row of ids each, with the `count` subgraphs that match the query's
/// pattern. Throws InputError if the file cannot be read.
MatchCheck check_matches(Context& context, const ResidentGraph& graph, const Query& query,
                         Count count, const std::string& path, Span span = {});

}  // namespace weft
