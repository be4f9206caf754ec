#include <algorithm>
#include <utility>

#include "engine/core/text.h"
#include "engine/mining/labels.h"
#include "engine/mining/motifs/directed_census.h"
#include "engine/mining/motifs/significance.h"
#include "engine/mining/report.h"

namespace weft {
namespace {

// Roughly what the tables for counts per vertex take.
constexpr std::size_t kBytesPerArc = 32;
constexpr std::size_t kBytesPerVertex = 240;

std::vector<Exhibit> exhibits_for(const Query& query) {
  std::vector<Exhibit> gallery;
  if (query.is_directed()) {
    const MotifRange range = directed_motifs_of_size(query.depth);
    for (unsigned place = range.first; place < range.end; ++place) {
      const DirectedMotif& motif = directed_motifs()[place];
      gallery.push_back({motif.name, with_letters(motif.shape), 0, std::string(motif.common_name)});
    }
  } else {
    for (const Motif* motif : motifs_of_size(query.depth)) {
      gallery.push_back({std::string(motif->name), with_letters(motif->shape), 0});
    }
  }
  return gallery;
}

std::vector<Count> count_directed(Context& context, const WayLists& graph, unsigned size,
                                  Span span) {
  Residence residence;
  const GraphView lists = graph.lists.place(context, residence);
  const HubRows hubs = size == 4 ? make_hub_rows(context, lists) : HubRows();
  LabelledGraph placed{hubs.over(lists)};
  placed.ways = residence.place(context, graph.ways);
  Pace pace(context.progress(), "Counting motifs", span);
  return directed_census(context, placed, size, pace);
}

std::vector<Count> count_undirected(Context& context, const Graph& real, const Csr& lists,
                                    unsigned size, Span span) {
  const auto graph = std::make_shared<Graph>();
  graph->ids = real.ids;
  graph->undirected = lists;
  const ResidentGraph resident(context, graph, Placement::kCopiedIfRoomy);
  std::vector<Count> counts = Counter(context, resident).census(size, span);
  context.synchronize();
  return counts;
}

/// The three triads that are not connected follow from the others, since each joined pair forms a
/// triad with every other vertex.
JsonMembers whole_census(const Labels& labels, Count vertices, const std::vector<Exhibit>& triads) {
  const Count others = vertices < 2 ? 0 : vertices - 2;
  Count one_way = others * std::ranges::count(labels.ways, kForward);
  Count mutual = others * (std::ranges::count(labels.ways, kBothWays) / 2);
  Count empty = binomial(vertices, 3);
  JsonMembers census;
  for (const Exhibit& triad : triads) {
    one_way = subtract_counts(one_way, triad.amount * count_pairs(triad.pattern.shape, false));
    mutual = subtract_counts(mutual, triad.amount * count_pairs(triad.pattern.shape, true));
    empty = subtract_counts(empty, triad.amount);
    census.emplace_back(triad.name, digits_of(triad.amount));
  }
  census.insert(census.begin(), {{"003", digits_of(subtract_counts(empty, one_way + mutual))},
                                 {"012", digits_of(one_way)},
                                 {"102", digits_of(mutual)}});
  return census;
}

/// No closed form gives these, so each set is visited.
Table directed_columns(Context& context, const ResidentGraph& graph, const Mined& mined,
                       Span span) {
  std::vector<Buffer<std::uint64_t>> counts(mined.gallery.size());
  std::vector<std::span<std::uint64_t>> places;
  for (Buffer<std::uint64_t>& column : counts) {
    column = zeros<std::uint64_t>(context, graph.vertex_count());
    places.emplace_back(column.data(), column.size());
  }
  const auto columns = upload(context, places);
  const unsigned size = mined.query.depth;
  const Search search(context, graph, mined.query);
  const auto visit = [&](const Frontier& rows) {
    if (rows.width == size) {
      add_to_motif_columns(context, rows, directed_motifs_of_size(size).first, columns);
    }
    return true;
  };
  run_sweep(context, search, {size, "Counting each vertex's motifs", span, visit},
            forecast_levels(context, search, 1));
  Table table;
  for (std::size_t index = 0; index < counts.size(); ++index) {
    table.push_back(
        count_column(context, mined.gallery[index].name, std::exchange(counts[index], {})));
  }
  return table;
}

void add_columns(Context& context, const Graph& graph, Counter& counter, const Mined& mined,
                 bool is_needed, Span span, Result& result) {
  if (auto found = counter.orbits(mined.query.depth, OrbitColumns::kByMotif, span)) {
    for (std::size_t index = 0; index < found->columns.size(); ++index) {
      result.columns.push_back(
          quantity_column(context, mined.gallery[index].name, std::move(found->columns[index])));
    }
  } else if (is_needed) {
    throw ResourceError("counting the motifs of each vertex needs about " +
                        format_bytes(kBytesPerArc * graph.undirected.targets.size() +
                                     kBytesPerVertex * graph.vertex_count()) +
                        " of memory, or more");
  } else {
    result.warnings.emplace_back("The motifs could not be counted for each vertex.");
  }
}

/// Returns the table, which has a row for each motif.
SummaryTable report_counts(const Mined& mined, Vertex vertices, JsonMembers& json, Result& result) {
  const Query& query = mined.query;
  JsonMembers by_name;
  JsonMembers common_names;
  SummaryTable table{{"Motif", "Count"}};
  Count total = 0;
  for (const Exhibit& exhibit : mined.gallery) {
    by_name.emplace_back(exhibit.name, digits_of(exhibit.amount));
    if (!exhibit.common_name.empty())
      common_names.emplace_back(exhibit.name, json_string(exhibit.common_name));
    table.push_back({exhibit.title(), format_wide_count(exhibit.amount)});
    total = add_counts(total, exhibit.amount);
  }
  json = {{"counts", json_object(by_name)}, {"count", digits_of(exact(total, "motifs"))}};
  if (query.is_directed()) json.emplace_back("names", json_object(common_names));
  if (query.is_directed() && query.depth == 3) {
    json.emplace_back("census", json_object(whole_census(*query.labels, vertices, mined.gallery)));
  }
  const std::string size = std::to_string(query.depth);
  result.facts = {{"Connected sets of " + size, format_wide_count(total)}};
  result.definition = "Each connected set of " + size +
                      " vertices counts once, as the motif that all its " +
                      (query.is_directed() ? "arcs" : "edges") + " form (induced).";
  return table;
}

Result compute(Context& context, const ResidentGraph& graph, const Request& request) {
  const Arguments& arguments = request.arguments;
  const Graph& host = graph.host();
  const auto size = static_cast<unsigned>(arguments.integer("size"));
  const auto rewirings = static_cast<unsigned>(arguments.integer("rewirings"));
  const bool has_arrows = host.directed && !arguments.flag("ignore-direction");
  const bool directed = has_arrows && size <= kLargestDirectedMotif;
  const bool per_vertex =
      request.wants_details && size < kLargestMotif && (!directed || arguments.flag("per-vertex"));
  const bool lists = arguments.flag("levels") && !request.inspected;
  if (arguments.flag("per-vertex") && size == kLargestMotif) {
    throw UsageError("--per-vertex is for motifs of 3 or 4 vertices");
  }
  // The job's progress, in units of one census.
  const double units = 1 + rewirings + (per_vertex ? 2 : 0) + (lists ? 10 : 0);
  double used = 0;
  const auto next_span = [&](double length) {
    used += length;
    return Span{(used - length) / units, used / units};
  };

  Mined mined = start_mining({.growth = Growth::kVertexSets, .depth = size}, request);
  WayLists real{host.undirected, {}};
  if (directed) {
    mined.query.labels = std::make_shared<Labels>(choose_labels(host, {}, "", "", Arrows::kByPair));
    real.ways = mined.query.labels->ways;
  }
  Counter counter(context, graph);
  const std::vector<Count> counts = directed ? count_directed(context, real, size, next_span(1))
                                             : counter.census(size, next_span(1));
  mined.gallery = exhibits_for(mined.query);
  for (std::size_t index = 0; index < counts.size(); ++index)
    mined.gallery[index].amount = counts[index];
  Result result;
  JsonMembers json;
  SummaryTable table = report_counts(mined, host.vertex_count(), json, result);
  if (!directed) result.definition += direction_note(host);
  if (has_arrows && !directed) {
    result.warnings.emplace_back("Direction is ignored: directed motifs have 3 or 4 vertices.");
  }

  if (per_vertex && directed) {
    result.columns = directed_columns(context, graph, mined, next_span(2));
  } else if (per_vertex) {
    add_columns(context, host, counter, mined, arguments.flag("per-vertex"), next_span(2), result);
  }
  if (rewirings != 0) {
    const auto take_census = [&](const WayLists& other, Span span) {
      return directed ? count_directed(context, other, size, span)
                      : count_undirected(context, host, other.lists, size, span);
    };
    add_significance(context, real, take_census, rewirings, request.seed, next_span(rewirings),
                     mined.gallery, json, table);
    result.definition += " z-scores are against " + format_count(rewirings) +
                         " rewirings that keep every " +
                         (directed ? "vertex's arcs in, arcs out and mutual pairs" : "degree") +
                         ", from seed " + std::to_string(request.seed) + ".";
  }
  // Most graphs lack most of the 199.
  if (directed && size == 4) std::erase_if(table, [](const auto& row) { return row[1] == "0"; });
  result.tables.push_back(std::move(table));
  if (lists) {
    mined.listing = std::make_shared<const Listing>(
        build_listing(context, graph, counter, mined.query, mined.options, next_span(10)));
    report_levels(*mined.listing, json, result);
  }
  finish_mining(std::move(mined), counter, json, request, result);
  if (arguments.flag("per-vertex") && !request.inspected) result.mined = nullptr;
  return result;
}

}  // namespace

Analysis motifs_analysis() {
  return {
      "motifs",
      "Motifs",
      "Count every connected shape of 3, 4 or 5 vertices, with its arrows if it has 3 or 4",
      "Closed forms: after ESCAPE (Pinar, Seshadhri and Vishal 2017). z-scores: Milo et al. 2002",
      with_list_parameters(
          {{.name = "size",
            .label = "Size",
            .help = "The number of vertices in a motif",
            .default_value = "4",
            .minimum = 3,
            .maximum = kLargestMotif},
           {.name = "rewirings",
            .label = "Rewirings",
            .help =
                "Give z-scores and p-values against this many random graphs with the same degrees",
            .minimum = 2,
            .maximum = 10'000,
            .unset_meaning = "None"},
           ignore_direction_parameter(),
           {.name = "per-vertex",
            .label = "Per vertex",
            .help = "Make --out a table of each vertex's motifs instead of the embeddings",
            .kind = ParameterKind::kFlag,
            .default_value = "false",
            .in_form = false}},
          Growth::kVertexSets),
      compute,
      true};
}

}  // namespace weft
