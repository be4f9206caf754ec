#include "engine/mining/motifs/significance.h"

#include <cmath>

#include "engine/core/hash.h"
#include "engine/core/text.h"
#include "engine/exec/cpu/primitives.h"

namespace weft {
namespace {

/// How often a motif occurs in the rewired graphs.
struct Baseline {
  unsigned graphs = 0;
  unsigned as_many = 0;  // of those, the ones with at least the real count
  double mean = 0;
  double squares = 0;

  /// Welford's update.
  void add(Count count, Count real) {
    as_many += count >= real ? 1 : 0;
    const double before = static_cast<double>(count) - mean;
    mean += before / ++graphs;
    squares += before * (static_cast<double>(count) - mean);
  }
};

/// Each thread rewires graphs of its own, as many as the host has room for.
std::vector<WayLists> rewire_some(Context& threads, Context& host, const WayLists& graph,
                                  std::uint64_t seed, unsigned first, unsigned most) {
  constexpr std::size_t kBytesPerArc = 48;
  constexpr std::size_t kBytesPerVertex = 16;
  constexpr std::size_t kSmall = 1 << 20;
  const std::size_t bytes =
      kBytesPerArc * graph.lists.targets.size() + kBytesPerVertex * graph.lists.offsets.size();
  const std::size_t wanted = cpu::thread_count(threads) * (1 + kSmall / bytes);
  std::vector<WayLists> graphs(std::clamp<std::size_t>(
      std::min(wanted, host.backend().available_bytes() / 4 / bytes), 1, most));
  cpu::for_each_chunk(threads, graphs.size(), 1, [&](std::size_t index, std::size_t, unsigned) {
    graphs[index] = rewired(graph, random_bits(seed, first + index), host.progress());
  });
  return graphs;
}

}  // namespace

void add_significance(Context& context, const WayLists& graph, const CensusTaker& take_census,
                      unsigned rewirings, std::uint64_t seed, Span span,
                      std::vector<Exhibit>& gallery, JsonMembers& json, SummaryTable& table) {
  // On the CPU, a second pool of threads would only fight the first for the cores.
  const bool on_cpu = context.kind() == BackendKind::kCpu;
  const std::shared_ptr<Context> host =
      create_host_context(on_cpu ? 1 : context.backend().host_threads());
  host->report_with(context);
  std::vector<Baseline> baselines(gallery.size());
  for (unsigned done = 0; done < rewirings;) {
    const auto part = [&] { return span.part(1.0 * done / rewirings, (done + 1.0) / rewirings); };
    context.progress().begin_phase("Rewiring", part().from, part().from);
    for (const WayLists& other :
         rewire_some(on_cpu ? context : *host, *host, graph, seed, done, rewirings - done)) {
      const std::vector<Count> counts = take_census(other, part());
      for (std::size_t motif = 0; motif < counts.size(); ++motif) {
        baselines[motif].add(counts[motif], gallery[motif].amount);
      }
      ++done;
    }
  }

  JsonMembers scores;
  JsonMembers chances;
  JsonMembers rewired_counts;
  table[0].insert(table[0].end(), {"Rewired", "z-score", "p"});
  for (std::size_t motif = 0; motif < gallery.size(); ++motif) {
    Exhibit& exhibit = gallery[motif];
    const double mean = baselines[motif].mean;
    const double deviation = std::sqrt(baselines[motif].squares / (rewirings - 1));
    const bool varies = deviation > 0;
    const double score = varies ? (static_cast<double>(exhibit.amount) - mean) / deviation : 0;
    // The real graph counts among the draws, so that no chance is given as 0.
    const double chance = (baselines[motif].as_many + 1.0) / (rewirings + 1);
    if (varies) exhibit.z_score = score;
    exhibit.p_value = chance;
    scores.emplace_back(exhibit.name, varies ? format_exact(score) : "null");
    chances.emplace_back(exhibit.name, format_exact(chance));
    rewired_counts.emplace_back(
        exhibit.name,
        json_object({{"mean", format_exact(mean)}, {"deviation", format_exact(deviation)}}));
    table[motif + 1].insert(table[motif + 1].end(),
                            {format_fixed(mean, 1) + " ± " + format_fixed(deviation, 1),
                             varies ? format_fixed(score, 2) : "none", format_fixed(chance, 4)});
  }
  json.emplace_back("z_scores", json_object(scores));
  json.emplace_back("p_values", json_object(chances));
  json.emplace_back("rewired", json_object(rewired_counts));
}

}  // namespace weft
