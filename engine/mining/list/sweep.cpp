#include "engine/mining/list/sweep.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "engine/core/hash.h"
#include "engine/exec/recorder.h"
#include "engine/mining/list/extend.h"

namespace weft {
namespace {

/// The memory that a row of this width takes: itself, its parent, and two copies on their way to a
/// list.
std::size_t stored_bytes(const Query& query, unsigned width) {
  return sizeof(Vertex) * (query.has_notes() ? 2 * width + 7 : width + 5);
}

/// The same while it is being extended.
std::size_t working_bytes(const Query& query, unsigned width) {
  constexpr std::size_t kProposal = sizeof(Proposal) + sizeof(Offset) + sizeof(Vertex);
  return stored_bytes(query, width) + (query.has_notes() ? width : 1) * kProposal;
}

std::uint32_t rows_that_fit(Context& context, std::size_t bytes_per_row, std::size_t most) {
  return std::clamp<std::size_t>(context.backend().available_bytes() / 4 / bytes_per_row,
                                 kPieceSize, most);
}

/// How many pieces a level filters at a time, and how many rows it writes out.
struct ChunkSizes {
  std::uint32_t pieces;
  std::uint32_t rows;
};

/// The fewest steps in all come from giving each level memory by the square root of its work.
std::vector<ChunkSizes> chunk_sizes(Context& context, const Query& query, const Sweep& sweep,
                                    const std::vector<LevelForecast>& forecast) {
  constexpr double kPieceBytes = 3 * sizeof(std::uint32_t);
  // Enough to fill a GPU, or to stay in a processor's cache; a step takes milliseconds on either.
  const double most = context.kind() == BackendKind::kCuda ? 1 << 21 : 1 << 17;
  std::vector<double> row_bytes;
  std::vector<std::array<double, 2>> claims;
  double all_claims = 0;
  for (unsigned width = 1; width <= sweep.depth; ++width) {
    const bool last = width == sweep.depth;
    const LevelForecast& level = forecast[width - 1];
    row_bytes.push_back(last ? stored_bytes(query, width) : working_bytes(query, width));
    const double rows = last && !sweep.visit ? 0 : level.valid;
    claims.push_back(
        {std::sqrt(1 + kPieceBytes * level.pieces), std::sqrt(1 + row_bytes.back() * rows)});
    all_claims += claims.back()[0] + claims.back()[1];
  }
  // A quarter is shared equally, in case the forecast is wrong. A list may take half of all.
  const double room = 0.35 * static_cast<double>(context.backend().available_bytes());
  const auto fitting = [&](double claim, double bytes_each) {
    const double share = 0.75 * claim / all_claims + 0.125 / sweep.depth;
    return static_cast<std::uint32_t>(
        std::clamp<double>(room * share / bytes_each, kPieceSize, most));
  };
  std::vector<ChunkSizes> sizes(sweep.depth);
  for (unsigned level = 0; level < sweep.depth; ++level) {
    sizes[level] = {fitting(claims[level][0], kPieceBytes),
                    fitting(claims[level][1], row_bytes[level])};
  }
  return sizes;
}

/// At most `most` of `total` numbers, each as likely as any other.
Picks thin(Offset total, std::uint32_t most, std::uint64_t random) {
  const Offset stride = std::max<Offset>(1, divide_up<Offset>(total, most));
  const Offset first = random % stride;
  return {first, static_cast<std::uint32_t>(divide_up(total - first, stride)), stride};
}

class Sweeper {
 public:
  Sweeper(Context& context, const Search& search, const Sweep& sweep,
          const std::vector<LevelForecast>& forecast)
      : context_(context),
        search_(search),
        sweep_(sweep),
        chunks_(chunk_sizes(context, search.query(), sweep, forecast)),
        funnels_(sweep.depth, Funnel{}),
        pieces_seen_(sweep.depth),
        pace_(context.progress(), sweep.name, sweep.span) {
    for (unsigned level = 0; level < sweep.depth; ++level)
      expected_pieces_ += forecast[level].pieces / sweep.portion.count;
  }

  /// False if it stopped early.
  bool descend(const Frontier& rows) {
    const bool last = rows.width + 1 == sweep_.depth;
    const Candidates candidates = extend_rows(context_, search_, rows);
    funnels_[rows.width][Verdict::kSymmetry] += candidates.skipped;
    auto families = zeros<Vertex>(context_, last && sweep_.family_sizes ? rows.size : 0);
    const ChunkSizes most = chunks_[rows.width];
    const Portion portion = rows.width == 1 ? sweep_.portion : Portion{};
    // Pieces are dealt by their number in the whole level, as chunks differ between devices.
    const Offset dealt = std::exchange(
        pieces_seen_[rows.width], (pieces_seen_[rows.width] + candidates.pieces) % portion.count);
    for (Offset first = (portion.index + portion.count - dealt) % portion.count;
         first < candidates.pieces; first += Offset{most.pieces} * portion.count) {
      Survivors survivors =
          filter_candidates(context_, search_, rows, candidates,
                            next_chunk(first, candidates.pieces, most.pieces, portion.count));
      funnels_[rows.width] = funnels_[rows.width] + survivors.funnel;
      report(survivors.pieces.count);
      effort_ += effort_of(survivors.funnel.candidates(), survivors.funnel[Verdict::kKept]);
      if (effort_ > sweep_.most_effort) return false;
      if (!families.empty()) count_survivors(context_, survivors, families);
      if (last && !(sweep_.wants_last ? sweep_.wants_last() : bool{sweep_.visit})) continue;

      const Offset kept = survivors.funnel[Verdict::kKept];
      for (Offset child = 0; child < kept; child += most.rows) {
        const Frontier children = compact_survivors(context_, search_, rows, candidates, survivors,
                                                    next_chunk(child, kept, most.rows));
        note_size(context_, "Rows in the batch", children.size);
        if (sweep_.visit && !sweep_.visit(children)) return false;
        if (!last && !descend(children)) return false;
      }
    }
    if (!families.empty()) tally_counts(context_, families, *sweep_.family_sizes);
    return true;
  }

  const std::vector<Funnel>& funnels() const { return funnels_; }

 private:
  static Picks next_chunk(Offset first, Offset total, Offset most, Offset stride = 1) {
    const Offset count = std::min(most, divide_up(total - first, stride));
    return {first, static_cast<std::uint32_t>(count), stride};
  }

  /// The forecast may be too low, so the last fifth is approached ever more slowly.
  void report(std::uint32_t pieces) {
    done_pieces_ += pieces;
    const double share = done_pieces_ / std::max(1.0, expected_pieces_);
    pace_.advance(share < 0.8 ? share : 1 - 0.04 / (share - 0.6));
  }

  Context& context_;
  const Search& search_;
  const Sweep& sweep_;
  std::vector<ChunkSizes> chunks_;
  std::vector<Funnel> funnels_;
  std::vector<Offset> pieces_seen_;
  Pace pace_;
  double expected_pieces_ = 0;
  double done_pieces_ = 0;
  double effort_ = 0;
};

}  // namespace

std::vector<LevelForecast> forecast_levels(Context& context, const Search& search,
                                           std::uint64_t seed, std::uint32_t sample_rows) {
  // Thinning pieces, not rows, gives a row a chance in proportion to its candidates. Level 1 is
  // not thinned if that can be helped, since one hub may account for nearly everything.
  constexpr std::size_t kMostVertices = 1 << 24;
  constexpr std::size_t kMostRows = 1 << 17;
  const Query& query = search.query();
  const std::uint32_t most_vertices =
      rows_that_fit(context, working_bytes(query, 1), kMostVertices);
  const std::uint32_t most_rows =
      rows_that_fit(context, 2 * working_bytes(query, query.depth), kMostRows);
  std::vector<LevelForecast> levels(search.query().depth);
  Frontier rows;
  double weight = 1;  // how many rows each one in hand stands for
  std::uint64_t draws = 0;
  for (LevelForecast& level : levels) {
    const Candidates candidates = extend_rows(context, search, rows);
    if (candidates.pieces == 0) break;
    const std::uint32_t most = rows.width == 0 ? most_vertices : most_rows;
    const Picks pieces =
        thin(candidates.pieces, divide_up(most, kPieceSize), random_bits(seed, draws++));
    Survivors survivors = filter_candidates(context, search, rows, candidates, pieces);
    const Offset kept = survivors.funnel[Verdict::kKept];
    level.pieces = weight * candidates.pieces;
    weight *= pieces.stride;
    level.tested = weight * survivors.funnel.candidates();
    level.valid = weight * kept;
    if (kept == 0) break;
    rows = compact_survivors(context, search, rows, candidates, survivors,
                             {0, static_cast<std::uint32_t>(kept)});
    if (sample_rows != 0) {
      level.sample =
          pick_rows(context, rows, thin(rows.size, sample_rows, random_bits(~seed, draws)));
    }
  }
  return levels;
}

std::vector<Funnel> run_sweep(Context& context, const Search& search, const Sweep& sweep,
                              const std::vector<LevelForecast>& forecast) {
  Sweeper sweeper(context, search, sweep, forecast);
  return sweeper.descend({}) ? sweeper.funnels() : std::vector<Funnel>();
}

}  // namespace weft
