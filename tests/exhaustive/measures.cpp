#include "tests/exhaustive/measures.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <numeric>

#include "engine/graph/weights.h"
#include "tests/oracles/naive.h"

namespace weft::test {
namespace {

using Json = nlohmann::json;
using Values = std::vector<double>;
using Matrix = std::vector<Values>;

Matrix matrix_of(GraphView lists) {
  Matrix matrix(lists.vertex_count, Values(lists.vertex_count));
  for (Vertex from = 0; from < lists.vertex_count; ++from) {
    for (const Offset arc : lists.arcs(from)) matrix[from][lists.targets[arc]] = lists.weight(arc);
  }
  return matrix;
}

Matrix strengths_of(const Trial& trial) { return matrix_of(arcs_of(with_strengths(trial.graph))); }

/// Each vertex's sum over those that point at it, or `backwards` over those that it points at.
Values pass_on(const Matrix& matrix, const Values& values, bool backwards) {
  Values sums(values.size());
  for (std::size_t from = 0; from < sums.size(); ++from) {
    for (std::size_t to = 0; to < sums.size(); ++to)
      sums[backwards ? from : to] += matrix[from][to] * values[backwards ? to : from];
  }
  return sums;
}

void expect_in_proportion(const Values& sums, const Values& values) {
  for (std::size_t vertex = 0; vertex < sums.size(); ++vertex)
    EXPECT_NEAR(sums[vertex] / std::ranges::max(sums), values[vertex], 1e-4);
}

/// A figure with nothing to divide by is null.
void expect_ratio(const Json& json, const char* key, double part, double whole) {
  ASSERT_EQ(json.at(key).is_null(), whole == 0) << key;
  if (whole != 0) {
    EXPECT_NEAR(json.at(key).get<double>(), part / whole, 1e-9) << key;
  }
}

Values degrees_in(const Trial& trial) {
  Values degrees;
  for (Vertex vertex = 0; vertex < trial.graph->vertex_count(); ++vertex)
    degrees.push_back(trial.graph->undirected.view().degree(vertex));
  return degrees;
}

}  // namespace

void check_summary(const Trial& trial) {
  const Json json = Json::parse(trial.run("summary").json);
  const Graph plain = without_weights(*trial.graph);
  const Matrix arcs = matrix_of(plain.arcs().view());
  const Matrix edges = matrix_of(plain.undirected.view());
  const Vertex count = plain.vertex_count();
  std::map<std::string, double> sums;
  for (Vertex one = 0; one < count; ++one) {
    const Values hops = naive_distances(plain.arcs().view(), one);
    for (Vertex other = 0; other < count; ++other) {
      sums["arcs"] += arcs[one][other];
      sums["paths"] += hops[other] > 0 ? 1 : 0;
      sums["hops"] += hops[other] > 0 ? hops[other] : 0;
      sums["longest"] = std::fmax(sums["longest"], hops[other]);
      sums["mutual"] += arcs[one][other] * arcs[other][one];
      for (Vertex third = 0; third < other; ++third) {
        sums["wedges"] += edges[one][other] * edges[one][third];
        sums["closed"] += edges[one][other] * edges[one][third] * edges[other][third];
      }
    }
  }
  expect_ratio(json, "density", sums["arcs"], count * (count - 1.0));
  expect_ratio(json, "mean_distance", sums["hops"], sums["paths"]);
  expect_ratio(json, "transitivity", sums["closed"], sums["wedges"]);
  if (plain.directed) expect_ratio(json, "reciprocity", sums["mutual"], sums["arcs"]);
  EXPECT_EQ(json.at("diameter"), sums["longest"]);
}

void check_eigenvector(const Trial& trial) {
  Values values;
  try {
    values = values_named(trial.run("eigenvector").columns, "eigenvector");
  } catch (const InputError&) {
    // It is defined at least where every vertex reaches every other.
    EXPECT_TRUE(trial.graph->edge_count() == 0 ||
                number_in(trial.run("components", {{"strong", "true"}}), "components") > 1);
    return;
  }
  EXPECT_GE(std::ranges::min(values), 0);
  expect_in_proportion(pass_on(strengths_of(trial), values, false), values);
}

void check_hits(const Trial& trial) {
  if (trial.graph->edge_count() == 0) {
    EXPECT_THROW(trial.run("hits"), InputError);
    return;
  }
  const Table columns = trial.run("hits").columns;
  const Values hubs = values_named(columns, "hub");
  const Values authorities = values_named(columns, "authority");
  expect_in_proportion(pass_on(strengths_of(trial), hubs, false), authorities);
  expect_in_proportion(pass_on(strengths_of(trial), authorities, true), hubs);
}

void check_constraint(const Trial& trial) {
  const Matrix weights = strengths_of(trial);
  Matrix shares = weights;
  for (std::size_t ego = 0; ego < shares.size(); ++ego) {
    for (std::size_t other = 0; other < shares.size(); ++other)
      shares[ego][other] += weights[other][ego];
    const double total = std::reduce(shares[ego].begin(), shares[ego].end());
    for (double& share : shares[ego]) share = share != 0 ? share / total : 0;
  }
  Values expected;
  for (const Values& own : shares) {
    const Values indirect = pass_on(shares, own, false);
    double sum = 0;
    for (std::size_t other = 0; other < own.size(); ++other)
      sum += own[other] != 0 ? std::pow(own[other] + indirect[other], 2) : 0;
    expected.push_back(sum != 0 ? sum : NAN);
  }
  EXPECT_TRUE(nearly_equal(values_named(trial.run("constraint").columns, "constraint"), expected));
}

void check_groups(const Trial& trial) {
  const Values degrees = degrees_in(trial);
  const Json json = Json::parse(trial.run("groups", {{"column", "degree"}}).json);
  double ends = 0;
  for (const Json& group : json.at("groups")) {
    EXPECT_EQ(group.at("size"),
              std::ranges::count(degrees, std::stod(group.at("group").get<std::string>())));
    ends += 2 * group.at("inside").get<double>() + group.at("outside").get<double>();
  }
  EXPECT_EQ(ends, 2 * trial.graph->edge_count());
}

void check_compare(const Trial& trial) {
  const Json json = Json::parse(trial.run("compare", {{"columns", "degree,degree"}}).json);
  EXPECT_NEAR(json.at("nmi").get<double>(), 1, 1e-9);
  EXPECT_NEAR(json.at("ari").get<double>(), 1, 1e-9);
  EXPECT_NEAR(json.at("modularity").at("degree").get<double>(),
              naive_modularity(with_strengths(trial.graph)->undirected.view(), degrees_in(trial)),
              1e-9);
}

}  // namespace weft::test
