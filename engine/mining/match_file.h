#pragma once

// Another miner's file of matches, a row of ids each.

#include <functional>
#include <unordered_map>

#include "engine/mining/check.h"

namespace weft {

/// A subgraph as 128 bits: the sum of hashes of its parts, in whatever order.
struct Fingerprint {
  std::uint64_t first = 0;
  std::uint64_t second = 0;

  void add(std::uint64_t part, std::uint64_t kind);
  bool operator==(const Fingerprint&) const = default;
};

/// Reads such a file into a check, and remembers the subgraphs that it has.
class MatchFile {
 public:
  explicit MatchFile(const Graph& graph) : graph_(graph) {}

  /// Gives `judge` each row, with a cause if an id is unknown. For a good row it calls accept() and
  /// returns its answer; else it sets the cause. Throws InputError if the file cannot be read.
  void read(const std::string& path, Progress& progress,
            const std::function<bool(FaultyRow&)>& judge);
  /// False if an earlier row is the same subgraph.
  bool accept(Fingerprint print, FaultyRow& row);

  /// After reading. `count` is the subgraphs that it should have.
  void expect(Count count) { check_.missing = subtract_counts(count, check_.valid); }
  bool has(Fingerprint print) const { return line_of_.contains(print); }
  /// Returns whether more are wanted.
  bool note_missing(std::vector<Vertex> vertices);

  MatchCheck& check() { return check_; }

 private:
  struct Hash {
    std::size_t operator()(const Fingerprint& print) const { return print.first; }
  };

  const Graph& graph_;
  std::unordered_map<Fingerprint, std::uint64_t, Hash> line_of_;
  std::size_t missing_noted_ = 0;
  MatchCheck check_;
};

}  // namespace weft
