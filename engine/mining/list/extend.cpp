#include "engine/mining/list/extend.h"

#include "engine/exec/portable.h"

namespace weft::WEFT_BACKEND {
namespace {

/// Up to kPieceSize candidates for one row. For the empty row they are all the vertices.
struct Piece {
  std::uint32_t parent;
  Row row;
  unsigned anchor;
  Offset first_arc;
  unsigned size;
};

struct PieceView {
  FrontierView rows;
  unsigned sources;
  const Proposal* proposals;
  const Offset* first_piece;
  const std::uint32_t* proposal_of;
  Picks picks;

  WEFT_DEVICE Piece operator[](Offset slot) const {
    const std::uint32_t index = proposal_of[slot];
    const Proposal proposal = proposals[index];
    const Offset before = (picks[slot] - first_piece[index]) * kPieceSize;
    const Offset left = proposal.size - before;
    return {index / sources, rows[index / sources], proposal.anchor, proposal.first + before,
            left < kPieceSize ? static_cast<unsigned>(left) : kPieceSize};
  }
};

PieceView view_pieces(const Frontier& rows, const Candidates& candidates,
                      const Survivors& survivors) {
  return {rows.view(),
          candidates.sources,
          candidates.proposals.data(),
          candidates.first_piece.data(),
          survivors.proposal_of.data(),
          survivors.pieces};
}

template <class Rule>
Candidates extend_by(Context& context, Rule rule, const Path& prefix, const Frontier& frontier) {
  const FrontierView rows = frontier.view();
  const unsigned sources = std::max(1U, Rule::sources(rows.width));
  const bool narrowed = rows.width < prefix.size();
  const Vertex only = narrowed ? prefix.vertices[rows.width] : kNoVertex;
  const unsigned only_source = narrowed ? prefix.anchor(rows.width) : 0;
  const Note only_note = narrowed && Rule::kHasNotes ? prefix.notes[rows.width] : 0;

  Candidates candidates;
  candidates.sources = sources;
  candidates.proposals = Buffer<Proposal>(context, std::size_t{frontier.size} * sources);
  const std::span<Proposal> proposals = candidates.proposals;
  const std::size_t count = candidates.proposals.size();
  candidates.skipped =
      sum<std::uint64_t>(context, count, [=] WEFT_DEVICE(std::uint32_t index) -> std::uint64_t {
        const Row row = rows[index / sources];
        Proposal& proposal = proposals[index];
        if (row.size == 0) {
          proposal = narrowed ? Proposal{only, 1, 0} : Proposal{0, rule.graph.vertex_count, 0};
          return 0;
        }
        proposal = rule.propose(row, index % sources);
        if (proposal.anchor == kNoPlace) return 0;
        const Vertex source = row.vertices[proposal.anchor];
        if (!narrowed) return rule.graph.degree(source) - proposal.size;
        proposal.first = rule.graph.arc_between(source, only);
        proposal.size = index % sources == only_source ? 1 : 0;
        // Of several arcs to that vertex, the one that the prefix took.
        while (Rule::kHasNotes && proposal.size != 0 &&
               rule.graph.leads(proposal.first + 1, source, only)) {
          const Ruling ruling = rule.judge(row, proposal.anchor)(only, proposal.first);
          if (ruling.verdict == Verdict::kKept &&
              make_note(only_source, ruling.detail) == only_note)
            break;
          ++proposal.first;
        }
        return 0;
      });
  candidates.first_piece =
      offsets_from_sizes<Offset>(context, count, [=] WEFT_DEVICE(Offset index) {
        return divide_up<Offset>(proposals[index].size, kPieceSize);
      });
  candidates.pieces = read_last(context, candidates.first_piece);
  return candidates;
}

/// As much of a funnel as a rule needs, since the filter adds up one for each piece.
template <unsigned kVerdicts>
struct ShortFunnel {
  std::uint64_t counts[kVerdicts];
};

template <class Rule>
Funnel filter_by(Context& context, Rule rule, PieceView pieces, std::uint32_t* kept) {
  using Counts = ShortFunnel<Rule::kVerdicts>;
  using Tallies = std::conditional_t<Rule::kVerdicts <= sizeof(Word), Word, Count>;
  static_assert(Rule::kVerdicts <= sizeof(Tallies));
  const auto judge_piece = [=] WEFT_DEVICE(Offset slot) {
    const Piece piece = pieces[slot];
    Tallies tallies = 0;  // a byte a verdict, which keeps them in a register
    std::uint32_t survivors = 0;
    const auto record = [&](unsigned index, Verdict verdict) {
      tallies += Tallies{1} << 8 * static_cast<unsigned>(verdict);
      survivors |= (verdict == Verdict::kKept ? 1U : 0U) << index;
    };
    if (piece.row.size == 0) {
      for (unsigned index = 0; index < piece.size; ++index) {
        record(index, rule.root(piece.first_arc + index).verdict);
      }
    } else {
      const auto judge = rule.judge(piece.row, piece.anchor);
      for (unsigned index = 0; index < piece.size; ++index) {
        const Offset arc = piece.first_arc + index;
        record(index, judge(rule.graph.targets[arc], arc).verdict);
      }
    }
    kept[slot] = survivors;
    Counts funnel;
    for (unsigned index = 0; index < Rule::kVerdicts; ++index) {
      funnel.counts[index] = static_cast<std::uint8_t>(tallies >> 8 * index);
    }
    return funnel;
  };
  const Counts total = reduce(context, pieces.picks.count, Counts{}, judge_piece,
                              [] WEFT_DEVICE(Counts a, const Counts& b) {
                                for (unsigned index = 0; index < Rule::kVerdicts; ++index)
                                  a.counts[index] += b.counts[index];
                                return a;
                              });
  Funnel funnel{};
  std::ranges::copy(total.counts, funnel.counts);
  return funnel;
}

template <class Rule>
Frontier compact_by(Context& context, Rule rule, PieceView pieces, const Survivors& survivors,
                    Picks picks) {
  const unsigned width = pieces.rows.width + 1;
  const std::size_t cells = std::size_t{picks.count} * width;
  Frontier children{width,
                    picks.count,
                    {context, cells},
                    {context, Rule::kHasNotes ? cells : 0},
                    {context, picks.count}};
  const std::span<Vertex> vertices = children.vertices;
  Note* const notes = children.notes.data();
  const std::span<std::uint32_t> parents = children.parents;
  const std::span<const std::uint32_t> kept = survivors.kept;
  const std::span<const std::uint32_t> first_child = survivors.first_child;
  for_each(context, pieces.picks.count, [=] WEFT_DEVICE(Offset slot) {
    const std::uint32_t begin = picks.below(first_child[slot]);
    const std::uint32_t end = picks.below(first_child[slot + 1]);
    if (begin == end) return;
    const Piece piece = pieces[slot];
    const Row row = piece.row;
    std::uint32_t left = kept[slot];
    Offset passed = first_child[slot];
    for (Offset child = begin; child < end; ++child) {
      for (; passed < picks[child]; ++passed) left &= left - 1;
      const Offset arc = piece.first_arc + lowest_bit(left);
      const Vertex vertex = row.size == 0 ? arc : rule.graph.targets[arc];
      for (unsigned place = 0; place < row.size; ++place) {
        vertices[child * width + place] = row.vertices[place];
      }
      vertices[child * width + row.size] = vertex;
      parents[child] = piece.parent;
      if (notes == nullptr) continue;
      for (unsigned place = 0; place < row.size; ++place) {
        notes[child * width + place] = row.notes[place];
      }
      const Ruling ruling =
          row.size == 0 ? rule.root(vertex) : rule.judge(row, piece.anchor)(vertex, arc);
      notes[child * width + row.size] = make_note(piece.anchor, ruling.detail);
    }
  });
  return children;
}

}  // namespace

Candidates extend_rows(Context& context, const Search& search, const Frontier& rows) {
  return search.rule().apply(
      [&](const auto& rule) { return extend_by(context, rule, search.query().prefix, rows); });
}

Survivors filter_candidates(Context& context, const Search& search, const Frontier& rows,
                            const Candidates& candidates, Picks pieces) {
  Survivors survivors{pieces, {context, pieces.count}, {context, pieces.count}, {}};
  const std::span<const Offset> first_piece = candidates.first_piece;
  const std::span<std::uint32_t> proposal_of = survivors.proposal_of;
  for_each(context, candidates.proposals.size(), [=] WEFT_DEVICE(std::uint32_t proposal) {
    const std::uint32_t end = pieces.below(first_piece[proposal + 1]);
    for (std::uint32_t slot = pieces.below(first_piece[proposal]); slot < end; ++slot) {
      proposal_of[slot] = proposal;
    }
  });
  survivors.funnel = search.rule().apply([&](const auto& rule) {
    return filter_by(context, rule, view_pieces(rows, candidates, survivors),
                     survivors.kept.data());
  });
  return survivors;
}

Frontier compact_survivors(Context& context, const Search& search, const Frontier& rows,
                           const Candidates& candidates, Survivors& survivors, Picks children) {
  if (survivors.first_child.empty()) {
    const std::span<const std::uint32_t> kept = survivors.kept;
    survivors.first_child = offsets_from_sizes<std::uint32_t>(
        context, survivors.kept.size(),
        [=] WEFT_DEVICE(Offset slot) { return count_bits(kept[slot]); });
  }
  return search.rule().apply([&](const auto& rule) {
    return compact_by(context, rule, view_pieces(rows, candidates, survivors), survivors, children);
  });
}

void count_survivors(Context& context, const Survivors& survivors, Buffer<Vertex>& counts) {
  const std::span<const std::uint32_t> proposal_of = survivors.proposal_of;
  const std::span<const std::uint32_t> kept = survivors.kept;
  Vertex* const totals = counts.data();
  for_each(context, survivors.kept.size(), [=] WEFT_DEVICE(Offset slot) {
    if (kept[slot] != 0) atomic_add(totals + proposal_of[slot], count_bits(kept[slot]));
  });
}

void tally_counts(Context& context, const Buffer<Vertex>& counts,
                  Buffer<std::uint64_t>& histogram) {
  const std::span<const Vertex> count_of = counts;
  add_to_bins(
      context, counts.size(), histogram, [=] WEFT_DEVICE(Offset index) { return count_of[index]; },
      [] WEFT_DEVICE(Offset) { return std::uint64_t{1}; });
}

}  // namespace weft::WEFT_BACKEND
