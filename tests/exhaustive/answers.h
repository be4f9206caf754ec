#pragma once

// What each analysis must answer on any graph, by brute force.

#include <map>
#include <string>

#include "tests/engine/analysis_test.h"
#include "tests/exhaustive/census.h"

namespace weft::test {

/// One graph on one back end.
struct Trial {
  Context& context;
  GraphPointer graph;
  std::uint64_t seed = 1;

  Result run(const std::string& name, const Options& options = {}) const {
    return AnalysisTest::run_on(context, name, graph, options);
  }
};

std::vector<double> values_named(const Table& columns, const std::string& name);

using Check = void (*)(const Trial&);

/// By the analysis's name.
const std::map<std::string, Check>& answer_checks();

/// The census, and its columns.
void expect_motifs(const Trial& trial, const Census& census, unsigned size);
/// Each motif as a pattern, induced and not, through its closed form.
void expect_closed_forms(const Trial& trial, const Census& census);
/// The same through the embedding list, with the matches of each vertex.
void expect_listed_matches(const Trial& trial, const Census& census, const std::string& motif,
                           const Options& options = {});

}  // namespace weft::test
