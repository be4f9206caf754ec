#include <map>

#include "engine/core/text.h"
#include "engine/mining/orbits/orbits.h"
#include "engine/mining/report.h"

namespace weft {
namespace {

Buffer<std::uint64_t> count_orbits(Context& context, const ResidentGraph& graph, unsigned size) {
  const unsigned orbits = orbit_count(size);
  auto counts = zeros<std::uint64_t>(context, std::size_t{orbits} * graph.vertex_count());
  const Buffer<std::uint8_t> by_code = upload(context, orbit_tables().by_code);
  const Query query{.growth = Growth::kVertexSets, .depth = size - 1};
  const Search search(context, graph, query);
  const auto visit = [&](const Frontier& rows) {
    add_orbits(context, search.rule().graph, rows, by_code, orbits, counts);
    return true;
  };
  run_sweep(context, search, {query.depth, "Counting orbits", {}, visit},
            forecast_levels(context, search, 1));
  context.synchronize();
  return counts;
}

Result compute(Context& context, const ResidentGraph& graph, const Request& request) {
  const auto size = static_cast<unsigned>(request.arguments.integer("size"));
  const unsigned orbits = orbit_count(size);
  const Buffer<std::uint64_t> counts = count_orbits(context, graph, size);
  Result result;
  std::vector<std::string> totals;
  for (unsigned orbit = 0; orbit < orbits; ++orbit) {
    OrbitColumn column = orbit_column(context, counts, orbits, orbit);
    totals.push_back(digits_of(column.total));
    result.columns.push_back(
        quantity_column(context, 'o' + std::to_string(orbit), std::move(column.per_vertex)));
  }
  std::map<unsigned, std::string> graphlets;
  for (const Motif& motif : all_motifs()) {
    if (motif.id == Shape::kVertex || motif.shape.size() > size) continue;
    for (const unsigned orbit : orbits_of(motif)) graphlets[orbit] = motif.name;
  }
  JsonMembers names;
  for (const auto& [orbit, name] : graphlets)
    names.emplace_back(result.columns[orbit].name, json_string(name));
  result.json = json_object({{"totals", json_array(totals)}, {"graphlets", json_object(names)}});
  result.facts = {{"Orbits", format_count(orbits)}};
  result.definition = "For each vertex, the induced graphlets of up to " + std::to_string(size) +
                      " vertices that hold it, by its place in them, numbered as in ORCA." +
                      direction_note(graph.host());
  return result;
}

}  // namespace

Analysis orbits_analysis() {
  return {"orbits",
          "Orbits",
          "Count the ways in which each vertex takes part in small shapes: its graphlet degrees",
          "Graphlet degrees: Pržulj 2007. The numbering: ORCA (Hočevar and Demšar 2014)",
          {{.name = "size",
            .label = "Size",
            .help = "The most vertices in a graphlet: 4 gives 15 orbits, and 5 gives 73",
            .default_value = "4",
            .minimum = 4,
            .maximum = kLargestMotif}},
          compute};
}

}  // namespace weft
