#include "engine/trace/story.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <ranges>
#include <set>

namespace weft {
namespace {

constexpr std::size_t kValuesKept = 16'000'000;
constexpr std::size_t kMostAccents = 4000;

/// Numbers the groups of the last step from 0, the largest first as in a result, and the groups
/// that come and go after those.
void renumber_groups(const std::vector<Shading*>& shadings) {
  std::map<double, double> numbers;
  for (Shading* const shading : shadings | std::views::reverse) {
    std::map<double, std::pair<std::ptrdiff_t, std::size_t>> size_and_first;
    for (std::size_t vertex = 0; vertex < shading->values.size(); ++vertex) {
      --size_and_first.try_emplace(shading->values[vertex], 0, vertex).first->second.first;
    }
    std::vector<std::pair<std::pair<std::ptrdiff_t, std::size_t>, double>> order;
    order.reserve(size_and_first.size());
    for (const auto& [group, key] : size_and_first) order.emplace_back(key, group);
    std::ranges::sort(order);
    const bool is_result = numbers.empty();
    for (const auto& [key, group] : order) {
      if (is_result || key.first < -1) numbers.emplace(group, numbers.size());
    }
    // Until the end, a vertex on its own has no colour.
    for (double& value : shading->values) {
      value = is_result || size_and_first[value].first < -1 ? numbers[value] : NAN;
    }
  }
}

}  // namespace

std::vector<Vertex> each_alone(std::size_t count) {
  std::vector<Vertex> labels(count);
  std::iota(labels.begin(), labels.end(), Vertex{0});
  return labels;
}

std::string figure(double value) {
  if (!std::isfinite(value)) return "∞";
  if (std::abs(value) >= 1e15 || (value != 0 && std::abs(value) < 1e-5)) {
    const int exponent = static_cast<int>(std::floor(std::log10(std::abs(value))));
    return format_fixed(value / std::pow(10.0, exponent), 1) + 'e' + std::to_string(exponent);
  }
  const bool small = value != 0 && std::abs(value) < 1;
  std::string text = format_fixed(
      value, small ? 2 - static_cast<int>(std::floor(std::log10(std::abs(value)))) : 2);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

Story::Story(const Setting& given, std::string title, std::vector<std::string> pseudocode)
    : setting(given),
      graph(given.graph.host()),
      vertex_count(graph.vertex_count()),
      trace{std::move(title), std::move(pseudocode)},
      most_steps_(std::clamp<std::size_t>(kValuesKept / vertex_count, 12, 1000)) {
  trace.detailed =
      vertex_count <= kMostDetailedVertices && graph.edge_count() <= kMostDetailedEdges;
}

Trace Story::finish(const Result& result) {
  conclude(result);
  std::vector<Shading*> groups;
  std::set<Shading*> seen;
  std::map<std::string, double> tops;
  for (const TraceStep& step : trace.steps) {
    if (!step.shading || !seen.insert(step.shading.get()).second) continue;
    if (step.shading->of_groups) groups.push_back(step.shading.get());
    double& top = tops[step.shading->caption];
    for (const double value : step.shading->values) top = value > top ? value : top;
  }
  for (Shading* const shading : seen) shading->top = tops[shading->caption];
  renumber_groups(groups);
  return std::move(trace);
}

TraceStep& Story::tell(unsigned line, std::string sentence) {
  setting.context.progress().throw_if_cancelled();
  TraceStep step{std::move(sentence), line};
  if (!trace.steps.empty()) {
    step.shading = trace.steps.back().shading;
    step.merged_into = trace.steps.back().merged_into;
    step.ranks = trace.steps.back().ranks;
  }
  return trace.steps.emplace_back(std::move(step));
}

bool Story::has_room() {
  const auto asked = static_cast<double>(++asked_);
  if (asked_ > most_steps_ / 2 && asked < next_told_) {
    trace.skips = true;
    return false;
  }
  next_told_ = asked * (1 + 20.0 / static_cast<double>(most_steps_));
  return true;
}

void Story::shade(TraceStep& step, std::string caption, std::vector<double> amounts) {
  std::ranges::replace(amounts, HUGE_VAL, NAN);
  step.shading = std::make_shared<Shading>(Shading{std::move(caption), false, std::move(amounts)});
}

void Story::shade_groups(TraceStep& step, std::string caption, const std::vector<Vertex>& part_of) {
  const std::size_t count = part_of.size();
  std::vector<std::pair<Vertex, Vertex>> memberships(count);  // the part, then the old group
  for (Vertex vertex = 0; vertex < count; ++vertex) {
    memberships[vertex] = {
        part_of[vertex], step.shading ? static_cast<Vertex>(step.shading->values[vertex]) : vertex};
  }
  std::ranges::sort(memberships);
  std::vector<std::pair<std::ptrdiff_t, std::pair<Vertex, Vertex>>> overlaps;
  for (const auto& membership : memberships) {
    if (overlaps.empty() || overlaps.back().second != membership)
      overlaps.emplace_back(0, membership);
    --overlaps.back().first;
  }
  std::ranges::sort(overlaps);
  std::vector<Vertex> group_of_part(count, kNoVertex);
  std::vector<bool> taken(count);
  for (const auto& [size, pair] : overlaps) {
    if (group_of_part[pair.first] != kNoVertex || taken[pair.second]) continue;
    group_of_part[pair.first] = pair.second;
    taken[pair.second] = true;
  }
  std::vector<double> groups(count);
  for (Vertex vertex = 0, free = 0; vertex < count; ++vertex) {
    Vertex& group = group_of_part[part_of[vertex]];
    for (; group == kNoVertex; ++free) group = taken[free] ? kNoVertex : free;
    groups[vertex] = group;
  }
  step.shading = std::make_shared<Shading>(Shading{std::move(caption), true, std::move(groups)});
}

void Story::accent(TraceStep& step, const std::vector<Vertex>& vertices, Role role) {
  if (vertices.size() > kMostAccents) return;
  for (const Vertex vertex : vertices) step.accents.push_back({vertex, role});
}

void Story::note_edges(Metric metric) {
  constexpr Offset kMostNotes = 60;
  if (metric == Metric::kHops || !graph.weighted || graph.edge_count() > kMostNotes) return;
  const GraphView arcs = setting.graph.host_arcs().view();
  for (Vertex from = 0; from < vertex_count; ++from) {
    for (const Offset arc : arcs.arcs(from)) {
      if (!graph.directed && arcs.targets[arc] < from) continue;
      trace.edge_notes.push_back(
          {from, arcs.targets[arc], Role::kGone, false, figure(length_of(arcs, arc, metric))});
    }
  }
}

std::string Story::name(Vertex vertex) const {
  if (trace.uses_numbers) return std::to_string(vertex);
  return std::string(trace.uses_ids ? graph.ids[vertex] : graph.display_name(vertex));
}

std::string Story::names(std::vector<Vertex> vertices, const std::string& noun) const {
  constexpr std::size_t kMostListed = 5;
  if (vertices.empty()) return "no " + noun;
  if (vertices.size() > kMostListed) return format_count(vertices.size()) + ' ' + noun;
  std::ranges::sort(vertices);
  std::string text = name(vertices[0]);
  for (std::size_t index = 1; index < vertices.size(); ++index) {
    text.append(index + 1 == vertices.size() ? " and " : ", ").append(name(vertices[index]));
  }
  return text;
}

SummaryTable Story::ranking(const Shading& shading) const {
  constexpr std::size_t kMostRows = 10;
  const std::vector<double>& values = shading.values;
  std::vector<Vertex> order(values.size());
  std::iota(order.begin(), order.end(), Vertex{0});
  std::erase_if(order, [&](Vertex vertex) { return std::isnan(values[vertex]); });
  const std::size_t rows = std::min(order.size(), kMostRows);
  std::ranges::partial_sort(order, order.begin() + rows, {},
                            [&](Vertex vertex) { return std::pair(-values[vertex], vertex); });
  SummaryTable table{{"Highest", shading.caption}};
  for (const Vertex vertex : order | std::views::take(rows)) {
    table.push_back({name(vertex), figure(values[vertex])});
  }
  return table;
}

}  // namespace weft
