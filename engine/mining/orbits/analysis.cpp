#include <map>

#include "engine/core/text.h"
#include "engine/mining/counter.h"
#include "engine/mining/report.h"

namespace weft {
namespace {

Result compute(Context& context, const ResidentGraph& graph, const Request& request) {
  const auto size = static_cast<unsigned>(request.arguments.integer("size"));
  const unsigned orbits = orbit_count(size);
  Counter counter(context, graph);
  std::optional<Orbits> found = counter.orbits(size, OrbitColumns::kByOrbit, {});
  if (!found) throw ResourceError("the tables for counting orbits do not fit in memory");
  Result result;
  result.prepare_seconds = counter.prepare_seconds();
  if (!counter.warning().empty()) result.warnings.push_back(counter.warning());
  std::vector<std::string> totals;
  for (unsigned orbit = 0; orbit < orbits; ++orbit) {
    totals.push_back(digits_of(found->totals[orbit]));
    result.columns.push_back(
        quantity_column(context, 'o' + std::to_string(orbit), std::move(found->columns[orbit])));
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
