#include "engine/mining/embedding_table.h"

#include <algorithm>

#include "engine/core/text.h"
#include "engine/io/tables/row.h"
#include "engine/mining/explain.h"
#include "engine/mining/mined.h"

namespace weft {
namespace {

void require_sane_size(const std::vector<LevelForecast>& forecast, unsigned first, unsigned last) {
  constexpr double kMostRows = 1e11;
  double rows = 0;
  for (unsigned level = first; level <= last; ++level) rows += forecast[level - 1].valid;
  if (rows <= kMostRows) return;
  throw ResourceError(
      "about " + format_wide_count(roughly(rows)) + " embeddings cannot be saved: the limit is " +
      format_wide_count(roughly(kMostRows)) + " rows. Without --out they are only counted");
}

/// For motifs their names; for frequent patterns their places in the result, from 0.
std::vector<std::string> tag_names(const Query& query) {
  std::vector<std::string> names;
  if (query.lattice) {
    for (const std::uint32_t place : query.lattice->places) {
      names.push_back(place == Transition::kNoPattern ? "" : std::to_string(place));
    }
  } else if (query.growth == Growth::kVertexSets && query.is_directed()) {
    for (const DirectedMotif& motif : directed_motifs()) names.push_back(motif.name);
  } else if (query.growth == Growth::kVertexSets) {
    for (const Motif& motif : all_motifs()) names.emplace_back(motif.name);
  }
  return names;
}

}  // namespace

void write_embeddings(OutputFile& output, char separator, Context& context, const Graph& graph,
                      const Query& query, unsigned level, const EmbeddingList* stored) {
  const unsigned last = level != 0 ? level : query.depth;
  const unsigned first = level == 0 && query.growth == Growth::kEdgeSets ? 2 : last;
  const ResidentGraph resident(context, {std::shared_ptr<const Graph>(), &graph},
                               Placement::kCopiedIfRoomy);
  const Search search(context, resident, query);
  const std::vector<LevelForecast> forecast = forecast_levels(context, search, 1);
  require_sane_size(forecast, first, last);

  const auto after = [=](unsigned place) { return place + 1 < last ? separator : '\n'; };
  if (query.has_notes()) {
    output << (query.growth == Growth::kVertexSets ? "motif" : "pattern") << separator;
  }
  for (unsigned place = 0; place < last; ++place) {
    output << 'v' << std::to_string(place + 1) << after(place);
  }
  const Texts ids = as_fields(graph.ids, separator, context.progress());
  const std::vector<std::string> names = tag_names(query);
  const bool reorders = query.growth == Growth::kEdgeSets ||
                        (last == query.depth && !std::ranges::is_sorted(query.plan.order));
  std::vector<Vertex> reordered;
  const auto write = [&](const Frontier& frontier) {
    if (frontier.width < first) return true;
    const Rows rows = pick_rows(context, frontier, {0, frontier.size});
    for (std::size_t index = 0; index < rows.size(); ++index) {
      context.progress().throw_if_cancelled();
      Row row = rows[index];
      if (!names.empty()) {
        const std::string& name = names[tag_of(row.notes[row.size - 1])];
        if (name.empty() && level == 0) continue;  // the result leaves its pattern out
        output << name << separator;
      }
      if (reorders) {
        reordered = in_pattern_order(graph, query, row);
        row = {reordered.data(), nullptr, static_cast<unsigned>(reordered.size())};
      }
      for (unsigned place = 0; place < last; ++place) {
        output << (place < row.size ? ids[row.vertices[place]] : "") << after(place);
      }
    }
    return true;
  };
  if (stored != nullptr) {
    stored->replay(context, last, write);
  } else {
    run_sweep(context, search, {last, "Saving embeddings", {}, write}, forecast);
  }
  context.synchronize();
}

void write_embedding_table(const Writing& writing, char separator, Context& context,
                           const Mined& mined) {
  write_embeddings(writing.output, separator, context, writing.graph, mined.query);
}

}  // namespace weft
