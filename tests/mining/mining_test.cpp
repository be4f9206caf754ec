#include "tests/mining/mining_test.h"

#include <fstream>
#include <nlohmann/json.hpp>

#include "engine/mining/embedding_table.h"
#include "engine/mining/pattern/notation.h"
#include "engine/mining/row_set.h"

namespace weft::test {

std::string digits_in(const Result& result, const std::string& key) {
  const std::size_t found = result.json.find('"' + key + "\":");
  if (found == std::string::npos) return "no " + key;
  const std::size_t first = found + key.size() + 3;
  return result.json.substr(first, result.json.find_first_of(",}", first) - first);
}

GraphPointer karate() {
  std::ifstream file(WEFT_KARATE_FILE);
  Edges edges;
  for (std::string line; std::getline(file, line);) {
    Vertex from = 0;
    Vertex to = 0;
    if (std::istringstream(line) >> from >> to) edges.emplace_back(from, to);
  }
  if (edges.size() != 78) throw std::runtime_error("cannot read the 78 edges of " WEFT_KARATE_FILE);
  return from_edges(34, edges);
}

std::string text_of(const Pattern& pattern, bool labelled) {
  NamedPattern named = with_letters(pattern);
  if (labelled) named.label_names = named.edge_label_names = {{"0"}, {"1"}, {"2"}, {"3"}};
  return pattern_text(named);
}

std::vector<std::uint64_t> valid_rows(const Result& result) {
  std::vector<std::uint64_t> rows;
  const nlohmann::json json = nlohmann::json::parse(result.json);
  for (const nlohmann::json& level : json.at("levels")) rows.push_back(level.at("valid"));
  return rows;
}

Result MiningTest::inspect_on(Context& context, const std::string& name, const GraphPointer& graph,
                              const Options& options) {
  const Analysis& analysis = find_analysis(name);
  Request request = request_for(analysis, options);
  request.inspected = true;
  return run_analysis(context, analysis, ResidentGraph(context, graph, analysis.placement),
                      request);
}

std::vector<Path> MiningTest::rows_of(Context& context, const Listing& listing, unsigned level) {
  const RowSet set(listing, level);
  const Rows rows = set.read(context, 0, set.size());
  std::vector<Path> paths(rows.size());
  for (std::size_t index = 0; index < rows.size(); ++index) paths[index] = path_of(rows[index]);
  return paths;
}

std::vector<std::string> MiningTest::saved_lines(const Result& result, const GraphPointer& graph) {
  OutputFile output(folder_.path("out.csv"));
  write_embeddings(output, ',', context(), *graph, result.mined->query);
  output.commit();
  std::istringstream text(folder_.read("out.csv"));
  std::vector<std::string> lines;
  for (std::string line; std::getline(text, line);) lines.push_back(line);
  return lines;
}

}  // namespace weft::test
