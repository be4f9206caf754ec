#include "engine/analysis/analysis.h"
#include "engine/analysis/flag_parameter.h"
#include "engine/analysis/rankings.h"
#include "engine/core/stopwatch.h"
#include "engine/exec/crew.h"
#include "engine/triangles/partitions.h"
#include "engine/triangles/truss.h"

namespace weft {
namespace {

/// The oriented arcs with their fans, and the columns.
std::size_t bytes_to_count_at_once(const Graph& graph) {
  return 20 * graph.undirected.targets.size() + 64 * std::size_t{graph.vertex_count()};
}

void add_vertex_columns(Context& context, GraphView graph, const TriangleCounts& counts,
                        Result& result) {
  result.columns.push_back(count_column(context, "triangles", counts.per_vertex));
  result.columns.push_back(quantity_column(
      context, "clustering", clustering_coefficients(context, graph, counts.per_vertex)));
}

TriangleCounts count_in_partitions(Context& context, const Graph& graph, const Request& request,
                                   Result& result) {
  const std::size_t per_vertex = request.wants_details ? 52 : 20;
  require_room(context, per_vertex * graph.vertex_count() + graph.undirected.targets.size() / 24 +
                            (80 << 10));
  const Stopwatch preparing;
  const auto side = create_side_context(context, context.backend().available_bytes() / 8);
  const OrientedLists lists = orient_on_host(*side, graph.undirected.view());
  result.prepare_seconds = preparing.seconds();

  const Crew crew(context);
  const std::vector<VertexRange> ranges = share_out_lists(lists, crew.size());
  std::vector<TriangleCounts> shares(crew.size());
  crew.work_at_once([&](Context& own, std::size_t member) {
    shares[member] =
        count_triangles_in_partitions(own, lists, ranges[member], request.wants_details, {0.3, 1});
  });
  for (std::size_t member = 1; member < crew.size(); ++member) {
    shares[0].total += shares[member].total;
    add_across(context, shares[0].per_vertex, crew[member], shares[member].per_vertex);
  }
  return std::move(shares[0]);
}

Result compute(Context& context, const ResidentGraph& graph, const Request& request) {
  const Graph& host = graph.host();
  const bool of_edges = request.arguments.flag("edges");
  if (of_edges && graph.left_on_host()) {
    return compute(context, ResidentGraph(context, graph.shared_host()), request);
  }
  Result result;
  nlohmann::ordered_json json{{"triangles", 0}};
  TriangleCounts counts;
  const bool only_total_on_cpu =
      context.kind() == BackendKind::kCpu && !of_edges && !request.wants_details;
  context.progress().begin_phase("Orienting edges", 0, 0.3);
  if (!of_edges && graph.needs_streaming(context, bytes_to_count_at_once(host))) {
    counts = count_in_partitions(context, host, request, result);
  } else if (const auto total = only_total_on_cpu
                                    ? count_triangles_in_place(context, graph.undirected())
                                    : std::nullopt) {
    counts.total = *total;
  } else {
    const Stopwatch preparing;
    const OrientedGraph oriented = orient(context, graph.undirected());
    context.synchronize();
    result.prepare_seconds = preparing.seconds();

    context.progress().begin_phase("Counting triangles", 0.3, of_edges ? 0.6 : 1);
    counts = count_triangles(context, oriented, request.wants_details);
    if (of_edges) {
      context.progress().begin_phase("Counting triangles on edges", 0.6, 1);
      json["top_edges"] = add_edge_column(
          result, host,
          quantity_column(context, "triangles", count_triangles_per_edge(context, graph, oriented)),
          0);
    }
  }

  json["triangles"] = counts.total;
  result.json = json.dump();
  result.facts = {{"Triangles", format_count(counts.total)}};
  result.definition =
      "Sets of three vertices that are all joined, each counted once. Direction, weights and "
      "self-loops are ignored.";
  if (!request.wants_details) return result;
  if (graph.left_on_host()) {
    const Buffer<Offset> offsets =
        upload(context, host.undirected.offsets.data(), host.undirected.offsets.size());
    add_vertex_columns(context, {host.vertex_count(), 0, offsets.data()}, counts, result);
  } else {
    add_vertex_columns(context, graph.undirected(), counts, result);
  }
  return result;
}

Result compute_truss(Context& context, const ResidentGraph& graph, const Request& /*request*/) {
  Pace pace(context.progress(), "Peeling edges", {});
  Trusses trusses = find_trusses(context, graph, pace);
  Result result;
  result.json =
      nlohmann::json{{"max_truss", trusses.highest}, {"max_truss_edges", trusses.edges_in_highest}}
          .dump();
  result.facts = {{"Highest truss", format_count(trusses.highest)},
                  {"Edges in it", format_count(trusses.edges_in_highest)}};
  result.definition =
      "An edge's truss is the largest k for which it lies in a subgraph whose edges are each in at "
      "least k - 2 of its triangles. Direction, weights and self-loops are ignored.";
  result.columns.push_back(quantity_column(context, "max_truss", std::move(trusses.of_vertices)));
  result.edge_columns.push_back(quantity_column(context, "truss", std::move(trusses.of_edges)));
  return result;
}

}  // namespace

std::vector<Analysis> triangle_analyses() {
  return {{"triangles",
           "Triangles",
           "Count triangles, in all and at each vertex, with clustering coefficients",
           "Orientation by degree: Chiba and Nishizeki 1985",
           {flag_parameter("edges", "Of edges too", "Also count the triangles on each edge")},
           compute,
           false,
           Placement::kCopiedIfRoomyAndAlone},
          {"truss",
           "Trusses",
           "Find how deep each edge lies among triangles: its k-truss",
           "Cohen 2008, peeled as by Kabir and Madduri 2017",
           {},
           compute_truss}};
}

}  // namespace weft
