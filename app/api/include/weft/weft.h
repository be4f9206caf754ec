#pragma once

// Weft's engine for C++ programs. The commands, options and JSON are those of weft-cli.

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#define WEFT_API __attribute__((visibility("default")))

namespace weft {

/// Everything here throws this when it fails.
class WEFT_API Failure : public std::runtime_error {
 public:
  Failure(int exit_code, const std::string& message)
      : std::runtime_error(message), exit_code_(exit_code) {}

  /// 1: bad input. 2: bad usage. 3: out of memory, or a device failure.
  int exit_code() const { return exit_code_; }

 private:
  int exit_code_;
};

struct Answer {
  std::string json;  ///< The `result` object that `weft-cli --json` prints.
  /// By name, a value for each vertex, or NaN for none.
  std::map<std::string, std::vector<double>> columns;
  /// By name, a value for each of Network::edges().
  std::map<std::string, std::vector<double>> edge_columns;
  std::vector<std::string> warnings;
};

/// Edges in the caller's memory. Each pointer is to `rows` values.
struct EdgeArrays {
  std::size_t rows = 0;
  const std::int64_t* sources = nullptr;  ///< Any numbers serve as ids.
  const std::int64_t* targets = nullptr;
  /// By name, with NaN for no value. `weight`, or the one that `--weight` names, holds the weights.
  /// The others are not copied, so they must last as long as the Network, unchanged.
  std::map<std::string, const double*> columns{};
};

/// A graph, and the back end that analyses it. The graph is uploaded once, by the first run(). One
/// thread may use it at a time.
class WEFT_API Network {
 public:
  /// `source` is a file in any format, or a generator spec. `options` are weft-cli's for reading
  /// and for the back end, such as "--undirected --backend cpu".
  explicit Network(const std::string& source, const std::string& options = "");
  explicit Network(const EdgeArrays& table, const std::string& options = "");
  Network(Network&&) noexcept;
  Network& operator=(Network&&) noexcept;
  ~Network();

  /// As the file spells them, in the order of the columns.
  std::vector<std::string> ids() const;
  std::uint64_t edge_count() const;
  /// The ends of each edge, as places in ids(), in the order of the edge columns.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> edges() const;
  /// "cpu" or "cuda".
  std::string backend() const;

  /// `command` is one of weft-cli's without the graph, such as "cliques --size 5".
  Answer run(const std::string& command);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace weft
