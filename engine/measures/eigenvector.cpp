// Power iteration needs as many steps as 1 over the gap between the two largest eigenvalues, which
// is tiny on a mesh. So a symmetric matrix gets Lanczos's method, which needs about its square
// root.

#include "engine/measures/eigenvector.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "engine/core/hash.h"
#include "engine/traversal/gather.h"

namespace weft::WEFT_BACKEND {
namespace {

using Values = Buffer<double>;
using Matrix = std::function<Values(const Values&)>;

constexpr std::size_t kStepsPerRound = 24;
constexpr unsigned kMostRounds = 2000;
constexpr double kTolerance = 1e-11;

Values multiply(Context& context, GatherPlan& plan, const Values& values) {
  const GraphView graph = plan.graph;
  Values products(context, values.size());
  const std::span<const double> value_of = values;
  const std::span<double> product_of = products;
  gather(
      context, plan,
      [=] WEFT_DEVICE(Vertex other, Offset arc) { return value_of[other] * graph.weight(arc); },
      [=] WEFT_DEVICE(Vertex vertex, double total) { product_of[vertex] = total; });
  return products;
}

double inner_product(Context& context, const Values& one, const Values& other) {
  const std::span<const double> a = one;
  const std::span<const double> b = other;
  return sum<double>(context, a.size(),
                     [=] WEFT_DEVICE(Vertex vertex) { return a[vertex] * b[vertex]; });
}

/// values = own * values + factor * other.
void combine(Context& context, double own, Values& values, double factor, const Values& other) {
  const std::span<double> a = values;
  const std::span<const double> b = other;
  for_each(context, a.size(),
           [=] WEFT_DEVICE(Vertex vertex) { a[vertex] = own * a[vertex] + factor * b[vertex]; });
}

/// Returns the length that they had.
double normalise(Context& context, Values& values) {
  const double length = std::sqrt(inner_product(context, values, values));
  if (!std::isfinite(length)) throw InputError("the weights are too large to add up");
  if (length > 0) combine(context, 1 / length, values, 0, values);
  return length;
}

/// The eigenvector of the largest eigenvalue of a small tridiagonal matrix, by squaring it.
std::vector<double> leading_vector(const std::vector<double>& diagonal,
                                   const std::vector<double>& beside) {
  const std::size_t size = diagonal.size();
  // The shift makes the largest eigenvalue the largest in size too.
  const double shift = 2 * std::ranges::max(beside) +
                       std::max(std::ranges::max(diagonal), -std::ranges::min(diagonal)) + 1e-300;
  std::vector<double> power(size * size);
  for (std::size_t row = 0; row < size; ++row) {
    power[row * (size + 1)] = diagonal[row] / shift + 1;
    if (row != 0)
      power[row * (size + 1) - 1] = power[row * (size + 1) - size] = beside[row - 1] / shift;
  }
  for (int squaring = 0; squaring < 48; ++squaring) {
    std::vector<double> square(size * size);
    for (std::size_t cell = 0; cell < square.size(); ++cell) {
      const double* const row = &power[cell / size * size];
      square[cell] = std::inner_product(row, row + size, &power[cell % size * size], 0.0);
    }
    const double largest = std::ranges::max(square);
    std::ranges::transform(square, power.begin(), [&](double cell) { return cell / largest; });
  }
  power.resize(size);
  return power;
}

void lanczos_round(Context& context, const Matrix& matrix, Values& values) {
  std::vector<Values> basis;
  std::vector<double> diagonal;
  std::vector<double> beside;
  for (Values next = clone(context, values); basis.size() < kStepsPerRound;) {
    basis.push_back(std::move(next));
    next = matrix(basis.back());
    if (!beside.empty()) combine(context, 1, next, -beside.back(), basis[basis.size() - 2]);
    diagonal.push_back(inner_product(context, next, basis.back()));
    combine(context, 1, next, -diagonal.back(), basis.back());
    beside.push_back(normalise(context, next));
    if (beside.back() <= 1e-12 * std::abs(diagonal[0])) break;
  }
  const std::vector<double> shares = leading_vector(diagonal, beside);
  for (std::size_t step = 0; step < basis.size(); ++step)
    combine(context, step == 0 ? 0 : 1, values, shares[step], basis[step]);
}

/// A part of each value stays, or those on a ring would only go round.
void power_round(Context& context, const Matrix& matrix, Values& values) {
  for (std::size_t step = 0; step < kStepsPerRound; ++step) {
    Values next = matrix(values);
    normalise(context, next);
    combine(context, 1.0 / 3, values, 2.0 / 3, next);
  }
}

/// What rounding leaves of a 0 becomes one.
void scale_to_one(Context& context, Values& values) {
  const std::span<double> value_of = values;
  const double largest = maximum(context, values.size(), 0.0,
                                 [=] WEFT_DEVICE(Vertex vertex) { return value_of[vertex]; });
  for_each(context, values.size(), [=] WEFT_DEVICE(Vertex vertex) {
    value_of[vertex] = value_of[vertex] > 1e-10 * largest ? value_of[vertex] / largest : 0;
  });
}

Eigenvector search(Context& context, const Matrix& matrix, bool is_symmetric, Values start) {
  Eigenvector found{std::move(start)};
  for (unsigned round = 0; round < kMostRounds && !found.has_converged; ++round) {
    normalise(context, found.values);
    Values residual = matrix(found.values);
    found.eigenvalue = inner_product(context, residual, found.values);
    combine(context, 1, residual, -found.eigenvalue, found.values);
    const double error = normalise(context, residual) / found.eigenvalue;
    context.progress().advance(
        std::clamp(std::log(error + 1e-30) / std::log(kTolerance), 0.0, 1.0));
    found.has_converged = error <= kTolerance;
    if (!found.has_converged)
      (is_symmetric ? lanczos_round : power_round)(context, matrix, found.values);
  }
  scale_to_one(context, found.values);
  return found;
}

Eigenvector leading_eigenvector(Context& context, const Matrix& matrix, Vertex count,
                                bool is_symmetric, bool may_tie) {
  Eigenvector found = search(context, matrix, is_symmetric, filled(context, count, 1.0));
  if (!may_tie || !found.has_converged) return found;
  Values other = search(context, matrix, is_symmetric,
                        tabulate<double>(
                            context, count,
                            [] WEFT_DEVICE(Vertex vertex) { return 0.5 + random_unit(1, vertex); }))
                     .values;
  combine(context, 1, other, -1, found.values);
  found.is_unique = inner_product(context, other, other) <
                    1e-8 * inner_product(context, found.values, found.values);
  return found;
}

}  // namespace

Eigenvector eigenvector_centrality(Context& context, const ResidentGraph& graph, bool may_tie) {
  GatherPlan plan = plan_gather(context, graph.incoming());
  return leading_eigenvector(
      context, [&](const Values& values) { return multiply(context, plan, values); },
      graph.vertex_count(), !graph.host().directed, may_tie);
}

HubsAndAuthorities hubs_and_authorities(Context& context, const ResidentGraph& graph) {
  GatherPlan from_sources = plan_gather(context, graph.incoming());
  GatherPlan from_targets = plan_gather(context, graph.outgoing());
  const Matrix there_and_back = [&](const Values& hubs) {
    return multiply(context, from_targets, multiply(context, from_sources, hubs));
  };
  HubsAndAuthorities found{
      leading_eigenvector(context, there_and_back, graph.vertex_count(), true, true), {}};
  found.authorities = multiply(context, from_sources, found.hubs.values);
  scale_to_one(context, found.authorities);
  return found;
}

}  // namespace weft::WEFT_BACKEND
