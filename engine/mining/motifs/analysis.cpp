#include <algorithm>
#include <cmath>

#include "engine/core/hash.h"
#include "engine/core/text.h"
#include "engine/mining/motifs/rewire.h"
#include "engine/mining/report.h"

namespace weft {
namespace {

// Roughly what the tables for counts per vertex take.
constexpr std::size_t kBytesPerArc = 32;
constexpr std::size_t kBytesPerVertex = 160;

/// How often a motif occurs in the rewired graphs.
struct Baseline {
  double mean = 0;
  double deviation = 0;
};

std::vector<Baseline> measure_baselines(Context& context, const Graph& graph, unsigned size,
                                        unsigned rewirings, std::uint64_t seed, Span span) {
  const std::shared_ptr<Context> host = create_host_context(1);
  std::vector<Baseline> baselines(motifs_of_size(size).size());
  for (unsigned done = 0; done < rewirings; ++done) {
    const Span part = span.part(1.0 * done / rewirings, (done + 1.0) / rewirings);
    context.progress().begin_phase("Rewiring", part.from, part.from);
    const ResidentGraph other(context,
                              std::make_shared<const Graph>(rewired(
                                  *host, graph, random_bits(seed, done), context.progress())),
                              Placement::kCopiedIfRoomy);
    const std::vector<Count> counts = Counter(context, other).census(size, part);
    context.synchronize();
    // Welford's update: `deviation` holds the sum of squares until the end.
    for (std::size_t motif = 0; motif < counts.size(); ++motif) {
      Baseline& baseline = baselines[motif];
      const auto count = static_cast<double>(counts[motif]);
      const double before = count - baseline.mean;
      baseline.mean += before / (done + 1);
      baseline.deviation += before * (count - baseline.mean);
    }
  }
  for (Baseline& baseline : baselines) {
    baseline.deviation = std::sqrt(baseline.deviation / (rewirings - 1));
  }
  return baselines;
}

void add_z_scores(const std::vector<Baseline>& baselines, std::vector<Exhibit>& gallery,
                  JsonMembers& json, SummaryTable& table) {
  JsonMembers scores;
  JsonMembers rewired_counts;
  table[0].insert(table[0].end(), {"Rewired", "z-score"});
  for (std::size_t motif = 0; motif < gallery.size(); ++motif) {
    Exhibit& exhibit = gallery[motif];
    const auto [mean, deviation] = baselines[motif];
    const bool varies = deviation > 0;
    const double score = varies ? (static_cast<double>(exhibit.amount) - mean) / deviation : 0;
    if (varies) exhibit.z_score = score;
    scores.emplace_back(exhibit.name, varies ? format_exact(score) : "null");
    rewired_counts.emplace_back(
        exhibit.name,
        json_object({{"mean", format_exact(mean)}, {"deviation", format_exact(deviation)}}));
    table[motif + 1].push_back(format_fixed(mean, 1) + " ± " + format_fixed(deviation, 1));
    table[motif + 1].push_back(varies ? format_fixed(score, 2) : "none");
  }
  json.emplace_back("z_scores", json_object(scores));
  json.emplace_back("rewired", json_object(rewired_counts));
}

Result compute(Context& context, const ResidentGraph& graph, const Request& request) {
  const Arguments& arguments = request.arguments;
  const auto size = static_cast<unsigned>(arguments.integer("size"));
  const auto rewirings = static_cast<unsigned>(arguments.integer("rewirings"));
  const bool per_vertex = request.wants_details && size < kLargestMotif;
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
  Counter counter(context, graph);
  const std::vector<const Motif*> motifs = motifs_of_size(size);
  const std::vector<Count> counts = counter.census(size, next_span(1));
  Result result;
  JsonMembers by_name;
  SummaryTable table{{"Motif", "Count"}};
  Count total = 0;
  for (std::size_t index = 0; index < motifs.size(); ++index) {
    const std::string name(motifs[index]->name);
    mined.gallery.push_back({name, with_letters(motifs[index]->shape), counts[index]});
    by_name.emplace_back(name, digits_of(counts[index]));
    table.push_back({name, format_wide_count(counts[index])});
    total = add_counts(total, counts[index]);
  }
  JsonMembers json{{"counts", json_object(by_name)}, {"count", digits_of(exact(total, "motifs"))}};
  result.facts = {{"Connected sets of " + std::to_string(size), format_wide_count(total)}};
  result.definition = "Each connected set of " + std::to_string(size) +
                      " vertices counts once, as the motif that all its edges form (induced).";

  if (per_vertex) {
    if (auto columns = counter.motifs_per_vertex(size, next_span(2))) {
      for (std::size_t index = 0; index < motifs.size(); ++index) {
        result.columns.push_back(
            quantity_column(context, mined.gallery[index].name, std::move((*columns)[index])));
      }
    } else if (arguments.flag("per-vertex")) {
      throw ResourceError(
          std::ranges::max(counts) >> 64 == 0
              ? "counting the motifs of each vertex needs about " +
                    format_bytes(kBytesPerArc * graph.host().undirected.targets.size() +
                                 kBytesPerVertex * graph.vertex_count()) +
                    " of memory, or more"
              : "motifs are counted for each vertex only while there are under 2^64 of each");
    } else {
      result.warnings.emplace_back("The motifs could not be counted for each vertex.");
    }
  }
  if (rewirings != 0) {
    add_z_scores(measure_baselines(context, graph.host(), size, rewirings, request.seed,
                                   next_span(rewirings)),
                 mined.gallery, json, table);
    result.definition += " z-scores are against " + format_count(rewirings) +
                         " rewirings that keep every degree, from seed " +
                         std::to_string(request.seed) + ".";
  }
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
      "Count every connected shape of 3, 4 or 5 vertices",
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
            .help = "Give z-scores against this many random graphs with the same degrees",
            .minimum = 2,
            .maximum = 10'000,
            .unset_meaning = "None"},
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
