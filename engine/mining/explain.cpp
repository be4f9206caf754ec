#include "engine/mining/explain.h"

#include <algorithm>

#include "engine/core/text.h"
#include "engine/mining/labels.h"
#include "engine/mining/list/planned_conditions.h"
#include "engine/mining/pattern/notation.h"

namespace weft {
namespace {

std::string explain_symmetry(const Graph& graph, const Query& query, const Path& row,
                             const Candidate& candidate) {
  const unsigned place = candidate.ruling.detail;
  if (place == kNoPlace) return "the same subgraph is a match in another order";
  const std::string other(graph.ids[row.vertices[place]]);
  if (std::ranges::count(row.vertices, candidate.vertex) != 0 &&
      query.growth != Growth::kEdgeSets) {
    return "is in the row already";
  }
  const bool precedes =
      host_rule_data(graph, query).graph.precedes(candidate.vertex, row.vertices[place]);
  if (query.growth == Growth::kEdgeSets) {
    if (candidate.vertex == row.vertices[place] && place < candidate.anchor) {
      return "this edge is taken from " + other;
    }
    if (place != 0) {
      return "this edge comes before " + std::string(graph.ids[row.vertices[row.anchor(place)]]) +
             "–" + other;
    }
  }
  return precedes ? "comes before " + other : "is proposed by " + other + " first";
}

std::string explain_label(const Graph& graph, const Query& query, const Path& row,
                          const Candidate& candidate) {
  const unsigned own = query.plan.order[row.size()];
  const unsigned place = candidate.ruling.detail;
  if (place == kNoPlace) {
    return "is " + query.labels->vertices.text(candidate.vertex) + ", not " +
           choice_text(query.pattern.labels_of(own));
  }
  std::string wanted;
  for (const PatternEdge& edge :
       query.pattern.shape.reordered({query.plan.order[place], own}).edges) {
    const std::string text = choice_text(query.pattern.labels_of(edge));
    if (!text.empty()) wanted.append(wanted.empty() ? "" : " and ").append(text);
  }
  return "its edge to " + std::string(graph.ids[row.vertices[place]]) + " is not " + wanted;
}

}  // namespace

std::vector<Candidate> candidates_of(const Graph& graph, const Query& query, const Path& path) {
  std::vector<Candidate> candidates;
  const Row row = path.row();
  if (row.size >= query.depth) return candidates;
  host_rule_data(graph, query).apply([&](const auto& rule) {
    for (Vertex vertex = 0; row.size == 0 && vertex < graph.vertex_count(); ++vertex) {
      candidates.push_back({vertex, 0, rule.root(vertex)});
    }
    for (unsigned source = 0; row.size != 0 && source < rule.sources(row.size); ++source) {
      const unsigned anchor = rule.propose(row, source).anchor;
      if (anchor == kNoPlace) continue;
      const auto judge = rule.judge(row, anchor);
      const Vertex from = row.vertices[anchor];
      for (const Offset arc : rule.graph.arcs(from)) {
        candidates.push_back(
            {rule.graph.targets[arc], anchor, judge(rule.graph.targets[arc], arc)});
      }
    }
  });
  return candidates;
}

Path child_of(const Query& query, Path row, const Candidate& candidate) {
  row.vertices.push_back(candidate.vertex);
  if (query.has_notes()) row.notes.push_back(make_note(candidate.anchor, candidate.ruling.detail));
  return row;
}

std::string explain(const Graph& graph, const Query& query, const Path& row,
                    const Candidate& candidate) {
  const unsigned place = candidate.ruling.detail;
  const auto other = [&] { return std::string(graph.ids[row.vertices[place]]); };
  const auto step = [&] { return query.plan.steps[row.size()]; };
  const auto present = [&] {
    return host_rule_data(graph, query).graph.ways_between(row.vertices[place], candidate.vertex);
  };
  switch (candidate.ruling.verdict) {
    case Verdict::kKept:
      return pattern_name(query, child_of(query, row, candidate).row());
    case Verdict::kSymmetry:
      return explain_symmetry(graph, query, row, candidate);
    case Verdict::kRepeat:
      if (query.growth == Growth::kEdgeSets) return "the row has this edge";
      return place == kNoPlace ? "was proposed just before" : "is in the row already";
    case Verdict::kLabel:
      return explain_label(graph, query, row, candidate);
    case Verdict::kDegree:
      return "has " + counted(graph.undirected.view().degree(candidate.vertex), "neighbour") +
             " and needs " + std::to_string(step().degree);
    case Verdict::kAdjacency:
      return has_bit(step().joined, place) ? "is not joined to " + other()
                                           : "is joined to " + other() + ", and must not be";
    case Verdict::kSupport:
      return row.size() == 0 ? "its label is not frequent" : "that pattern is not frequent";
    case Verdict::kDirection:
      return ((present() & kForward) != 0 ? "has no arc to " : "has no arc from ") + other();
    case Verdict::kForbidden: {
      const Ways gap = PlanStep::ways_from(step().gaps, place);
      if (gap == kBothWays) return "is joined to " + other() + ", and must not be";
      return (gap == kForward ? "has an arc from " : "has an arc to ") + other() + ", and must not";
    }
    default:
      return "fails " + verdict_name(query, candidate.ruling.verdict);
  }
}

std::string verdict_name(const Query& query, Verdict verdict) {
  if (verdict < Verdict::kCondition) return kVerdictNames[kind_of(verdict)];
  return query.conditions->all[static_cast<unsigned>(verdict) - kFirstCondition].text;
}

std::vector<std::pair<Vertex, Vertex>> edges_of(const Graph& graph, const Query& query, Row row) {
  std::vector<std::pair<Vertex, Vertex>> edges;
  host_rule_data(graph, query).apply([&](const auto& rule) {
    rule.for_each_edge(row, [&](Vertex from, Vertex to) { edges.emplace_back(from, to); });
  });
  return edges;
}

std::vector<std::pair<Vertex, Vertex>> arcs_of(const Graph& graph, const Query& query, Row row) {
  const std::vector<std::pair<Vertex, Vertex>> edges = edges_of(graph, query, row);
  const LabelledGraph lists = host_rule_data(graph, query).graph;
  const auto place_of = [&](Vertex vertex) {
    return place_holding(row, vertex, places_below(row.size));
  };
  std::vector<std::pair<Vertex, Vertex>> arcs;
  for (std::size_t index = 0; index < edges.size(); ++index) {
    const auto [from, to] = edges[index];
    Ways ways = query.is_directed() ? kEitherWay : kForward;
    if (query.growth == Growth::kEdgeSets) {
      ways = (row.notes[index + 1] & kPointsBack) != 0 ? kBackward : kForward;
    } else if (query.growth == Growth::kPattern) {
      ways |= PlanStep::ways_from(query.plan.steps[place_of(to)].arcs, place_of(from));
    }
    if (ways == kEitherWay) ways = lists.ways_between(from, to);
    if ((ways & kForward) != 0) arcs.emplace_back(from, to);
    if ((ways & kBackward) != 0) arcs.emplace_back(to, from);
  }
  return arcs;
}

std::string pattern_name(const Query& query, Row row) {
  if (!query.has_notes()) return "";
  const std::uint32_t tag = tag_of(row.notes[row.size - 1]);
  if (query.growth == Growth::kVertexSets) {
    return query.is_directed() ? directed_motifs()[tag].name : std::string(all_motifs()[tag].name);
  }
  const Labels none;
  return pattern_text(
      with_label_names(query.labels ? *query.labels : none, query.lattice->patterns[tag]));
}

std::vector<Vertex> in_pattern_order(const Graph& graph, const Query& query, Row row) {
  std::vector<Vertex> vertices(row.vertices, row.vertices + row.size);
  if (query.growth == Growth::kPattern) {
    for (unsigned place = 0; place < row.size; ++place) {
      vertices[query.plan.order[place]] = row.vertices[place];
    }
  } else if (query.growth == Growth::kEdgeSets) {
    const RuleData data = host_rule_data(graph, query);
    const Numbering numbers =
        EdgeSetRule{data.graph, data.transitions, data.transition_count}.number_places(row);
    vertices.resize(query.lattice->patterns[tag_of(row.notes[row.size - 1])].size());
    for (unsigned place = 0; place < row.size; ++place) {
      vertices[numbers[place]] = row.vertices[place];
    }
  }
  return vertices;
}

}  // namespace weft
