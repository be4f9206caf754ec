#pragma once

// Maximal cliques for those who look at them, save them or check another miner's.

#include "engine/io/output_file.h"
#include "engine/mining/check.h"
#include "engine/mining/cliques/maximal.h"

namespace weft {

MaximalCliques search_maximal_cliques(Context& context, const ResidentGraph& graph,
                                      const MaximalSearch& wanted, const std::string& phase,
                                      Span span = {});

/// The maximal cliques of the largest sizes, as many sizes as fit.
class MaximalList {
 public:
  /// `of_size` is from a search for those of `least` vertices or more.
  MaximalList(Context& context, const ResidentGraph& graph, Vertex least,
              std::vector<std::uint64_t> of_size, Span span = {});

  Vertex least() const { return least_; }
  const std::vector<std::uint64_t>& of_size() const { return of_size_; }
  bool lists(Vertex size) const { return size >= least_listed_; }
  /// Its vertices ascend, and so do the cliques of one size.
  std::span<const Vertex> clique(Vertex size, Offset index) const {
    return {&members_[size][index * size], size};
  }

  /// The largest first. The sizes that are not listed follow as they are found.
  void write(OutputFile& output, char separator, Context& context,
             const ResidentGraph& graph) const;

 private:
  Vertex least_;
  Vertex least_listed_;
  std::vector<std::uint64_t> of_size_;
  std::vector<std::vector<Vertex>> members_;
};

/// The same table with one clique, unless that is empty.
void write_clique(OutputFile& output, char separator, Context& context, const Graph& graph,
                  std::span<const Vertex> clique);

/// Compares a file with the cliques that a search for those of `least` or more has counted.
MatchCheck check_maximal_cliques(Context& context, const ResidentGraph& graph, Vertex least,
                                 const std::vector<std::uint64_t>& of_size, const std::string& path,
                                 Span span = {});

}  // namespace weft
