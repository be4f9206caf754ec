#include "engine/mining/listing.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <thread>

#include "engine/core/hash.h"
#include "engine/mining/list/list_writer.h"
#include "engine/mining/list/sampler.h"

namespace weft {
namespace {

constexpr std::uint32_t kSampleRows = 10'000;

/// Some seconds' worth; more on the CPU if the list was asked for in so many words.
double reasonable_effort(Context& context, const ListOptions& options) {
  const bool patient = context.kind() == BackendKind::kCuda || options.thorough;
  return patient ? 1e11 : 4e8 * std::max(2U, std::thread::hardware_concurrency());
}

unsigned affordable_depth(const std::vector<LevelForecast>& forecast, double effort) {
  unsigned depth = 0;
  for (const LevelForecast& level : forecast) {
    effort -= effort_of(level.tested, level.valid);
    if (effort < 0 && depth != 0) break;
    ++depth;
  }
  return depth;
}

/// The other half of each memory is left for the sweep, the picture and other results.
ListRoom room_for_list(Context& context, const ListOptions& options) {
  const std::size_t resident = context.backend().available_bytes() / 2;
  const std::size_t host = create_host_context(1)->backend().available_bytes() / 2;
  const std::size_t taken = context.kind() == BackendKind::kCpu ? std::min(resident, host) : 0;
  return {{resident, host - taken}, options.most_rows};
}

/// Levels that are sure not to fit are not even begun.
unsigned depth_to_keep(const std::vector<LevelForecast>& forecast, unsigned visited,
                       std::size_t bytes_per_row, const ListRoom& room) {
  constexpr double kDoubt = 2;
  double bytes = kDoubt * static_cast<double>(room.bytes.resident + room.bytes.spilled);
  for (unsigned depth = 0; depth < visited; ++depth) {
    bytes -= forecast[depth].valid * bytes_per_row;
    if (bytes < 0 || forecast[depth].valid > kDoubt * room.rows_per_level) return depth;
  }
  return visited;
}

Column participation_column(Context& context, unsigned level, const Buffer<std::uint64_t>& counts) {
  return count_column(context, "level " + std::to_string(level) + " embeddings", counts);
}

/// False if it gave up because the forecast was far too low.
bool visit_levels(Context& context, const Search& search,
                  const std::vector<LevelForecast>& forecast, unsigned depth, Span span,
                  Listing& listing) {
  const ListOptions& options = listing.options;
  const Vertex vertex_count = search.rule().graph.vertex_count;
  std::vector<Buffer<std::uint64_t>> participation(depth);
  std::vector<Sampler> samplers;
  for (unsigned level = 1; level <= depth; ++level) {
    if (options.inspected) samplers.emplace_back(kSampleRows, random_bits(options.seed, level));
    if (options.inspected || (level == listing.query.depth && options.counts_vertices)) {
      participation[level - 1] = zeros<std::uint64_t>(context, vertex_count);
    }
  }
  listing.list.has_notes = listing.query.has_notes();
  const ListRoom room = room_for_list(context, options);
  const unsigned kept = depth_to_keep(forecast, depth, listing.list.bytes_per_row(), room);
  double expected_rows = 0;
  for (unsigned level = 0; level < kept; ++level) expected_rows += forecast[level].valid;
  ListWriter writer(context, listing.list.has_notes, kept, room, expected_rows);

  Sweep sweep{depth, "Listing embeddings", span};
  sweep.visit = [&](const Frontier& rows) {
    writer.append(rows);
    if (!samplers.empty()) samplers[rows.width - 1].take(context, rows);
    Buffer<std::uint64_t>& counts = participation[rows.width - 1];
    if (!counts.empty()) add_participation(context, rows, counts);
    return true;
  };
  sweep.wants_last = [&] { return writer.depth() == depth || !participation.back().empty(); };
  if (depth > 1) sweep.most_effort = 4 * reasonable_effort(context, options);
  const std::vector<Funnel> funnels = run_sweep(context, search, sweep, forecast);
  if (funnels.empty()) return false;
  listing.list = writer.finish();

  if (listing.is_compacted()) {
    context.progress().begin_phase("Compacting", span.to, span.to);
    listing.list.compact(context);
  }
  for (unsigned number = 1; number <= depth; ++number) {
    Level& level = listing.levels[number - 1];
    level.funnel = funnels[number - 1];
    level.valid = funnels[number - 1][Verdict::kKept];
    if (!listing.keeps(number) && !samplers.empty()) level.sample = samplers[number - 1].rows();
    Buffer<std::uint64_t> counts = std::move(participation[number - 1]);
    if (counts.size() != vertex_count) continue;
    if (listing.is_compacted() && number != depth) {
      clear(context, counts);
      listing.list.replay(context, number, [&](const Frontier& rows) {
        add_participation(context, rows, counts);
        return true;
      });
    }
    level.participation = participation_column(context, number, counts);
  }
  return true;
}

/// Fills in the levels after the first `visited`.
void count_other_levels(Context& context, const Search& search, Counter& counter,
                        std::vector<LevelForecast>& forecast, unsigned visited, Span span,
                        Listing& listing) {
  const Query& query = listing.query;
  const bool whole = query.prefix.size() == 0;
  const bool by_census = whole && query.growth == Growth::kVertexSets;
  const bool by_cliques = query.is_plain_clique() && !query.prunes;
  const bool sweep_is_short = visited >= query.first_twin_level();
  std::vector<Count> swept;
  if (!by_census && !by_cliques && query.prefix.size() < query.first_twin_level() &&
      (sweep_is_short || listing.options.thorough)) {
    swept = count_levels(context, search, forecast, span);
  }
  for (unsigned number = visited + 1; number <= query.depth; ++number) {
    Level& level = listing.levels[number - 1];
    const double end = std::ldexp(1.0, static_cast<int>(number) - static_cast<int>(query.depth));
    const Span part = span.part(number == visited + 1 ? 0 : end / 2, end);
    level.sample = std::move(forecast[number - 1].sample);
    if (!swept.empty()) {
      level.valid = swept[number - 1];
    } else if (by_census) {
      const std::vector<Count> counts = counter.census(number, part);
      level.valid = std::accumulate(counts.begin(), counts.end(), Count{0}, add_counts);
    } else if (by_cliques) {
      level.valid = counter.cliques(number, part);
    } else if (whole && number == query.depth && query.growth == Growth::kPattern) {
      level.valid = counter.matches(query, span);
    } else {
      level.valid = roughly(forecast[number - 1].valid);
      level.is_estimate = true;
    }
    exact(level.valid, "embeddings");
  }
}

}  // namespace

Listing build_listing(Context& context, const ResidentGraph& graph, Counter& counter,
                      const Query& query, const ListOptions& options, Span span) {
  context.progress().begin_phase("Sizing up the search", span.from, span.from);
  Listing listing{query, options, std::vector<Level>(query.depth), {}};
  const Search search(context, graph, query);
  std::vector<LevelForecast> forecast =
      forecast_levels(context, search, options.seed, options.inspected ? kSampleRows : 0);
  unsigned depth = affordable_depth(forecast, reasonable_effort(context, options));
  while (!visit_levels(context, search, forecast, depth,
                       span.part(0, depth == query.depth ? 1 : 0.5), listing)) {
    depth = depth * 2 / 3;
  }
  if (depth != query.depth) {
    count_other_levels(context, search, counter, forecast, depth, span.part(0.5, 1), listing);
  }
  return listing;
}

}  // namespace weft
