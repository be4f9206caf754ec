// The embedding list is itself the record of a search, with each level's rows and verdicts. Single
// candidates are explained by the rules that the kernels run.

#include <algorithm>
#include <cmath>
#include <ranges>

#include "engine/mining/explain.h"
#include "engine/mining/mined.h"
#include "engine/trace/recorded_list.h"

namespace weft {
namespace {

enum Line : unsigned { kRoots, kEach, kExtend, kFilter, kCompact, kEnd };

/// In the order of Verdict.
constexpr const char* kFates[kFirstCondition + 1] = {"kept",
                                                     "met in another order",
                                                     "already in the row",
                                                     "of the wrong label",
                                                     "of too low a degree",
                                                     "wrongly joined",
                                                     "not frequent",
                                                     "joined the wrong way",
                                                     "joined where they must not be",
                                                     "failing a condition"};

std::vector<std::string> pseudocode_for(const std::string& analysis) {
  const std::string test =
      analysis == "cliques"  ? "keep those that come later\n  and are joined to the whole row"
      : analysis == "motifs" ? "keep one order of each set,\n  and name its shape"
      : analysis == "match"  ? "keep those that fit the\n  pattern, in one order only"
                             : "keep one order of each set,\n  if its pattern has the support";
  return {"level 1 = the vertices that may begin",
          "for each further level:",
          analysis == "frequent" ? "  extend: propose an edge for each row"
                                 : "  extend: propose each row's neighbours",
          "  filter: " + test,
          "  compact: store vertex and parent",
          "the last level is the answer"};
}

class MiningStory : public Story {
 public:
  explicit MiningStory(const Setting& given)
      : Story(given, given.analysis.title, pseudocode_for(given.analysis.name)) {
    trace.uses_ids = true;
  }

 private:
  const Query& query() const { return list_.query(); }
  const Level& level_at(unsigned level) const { return list_.level(level); }

  std::string spelt(Row row) const {
    std::string text;
    for (unsigned place = 0; place < row.size; ++place) {
      if (place != 0) text += ' ';
      if (query().growth == Growth::kEdgeSets && place != 0) {
        if (place == 1) text.clear();
        text.append(name(row.vertices[anchor_of(row.notes[place])])).append("–");
      }
      text += name(row.vertices[place]);
    }
    return text;
  }

  /// A row of the deepest level that has any, through the focus if one is.
  Path choose_example() const {
    for (const std::vector<Path>& rows : list_.rows | std::views::reverse) {
      const auto through = std::ranges::find_if(rows, [&](const Path& row) {
        return std::ranges::count(row.vertices, setting.focus) != 0;
      });
      if (!rows.empty()) return through != rows.end() ? *through : rows[0];
    }
    return {};
  }

  void light(TraceStep& step, const Path& row) const {
    accent(step, row.vertices, Role::kActive);
    for (const auto& [from, to] : arcs_of(graph, query(), row.row()))
      step.links.push_back({from, to, Role::kActive, trace.uses_direction});
  }

  std::string kept_text(const std::vector<Vertex>& kept) const {
    if (kept.empty()) return "none";
    const std::string listed = names(kept, "of them");
    return listed.ends_with(" of them")
               ? listed
               : (kept.size() == 1 ? "one: the vertex "
                                   : format_count(kept.size()) + ": the vertices ") +
                     listed;
  }

  void tell_example(const Path& row) {
    const std::vector<Candidate> candidates = candidates_of(graph, query(), row);
    std::vector<Vertex> kept;
    for (const bool judged : {false, true}) {
      TraceStep& told = tell(judged ? kFilter : kExtend, {});
      told.shading = nullptr;
      told.table = {{"Candidate", "From", "Verdict"}};
      for (const Candidate& candidate : candidates) {
        const bool passes = candidate.ruling.verdict == Verdict::kKept;
        const Role role = !judged || passes ? Role::kFound : Role::kRejected;
        if (judged && passes) {
          kept.push_back(candidate.vertex);
          told.marked_rows.push_back(told.table.size());
        }
        told.table.push_back({name(candidate.vertex), name(row.vertices[candidate.anchor]),
                              !judged  ? ""
                              : passes ? "kept"
                                       : explain(graph, query(), row, candidate)});
        told.links.push_back({row.vertices[candidate.anchor], candidate.vertex, role,
                              role == Role::kFound && !trace.uses_direction});
        told.accents.push_back({candidate.vertex, role});
      }
      accent(told, kept, Role::kFound);
      light(told, row);
      told.sentence = judged ? "Of its " + counted(candidates.size(), "candidate") +
                                   ", the filter keeps " + kept_text(kept) + '.'
                             : "Take the row (" + spelt(row.row()) + ") of level " +
                                   format_count(row.size()) + ": extending it proposes " +
                                   counted(candidates.size(), "candidate") + '.';
    }
  }

  /// On a small graph, the rows are all listed, so each vertex can show how often it is proposed.
  void show_candidates(TraceStep& step, unsigned level) {
    const std::vector<Path>& rows = list_.rows[level - 1];
    std::vector<double> proposals(vertex_count);
    step.table = {{"Row", "Embedding", "Candidates"}};
    for (const Path& row : trace.detailed
                               ? std::span(rows)
                               : std::span(rows).first(std::min<std::size_t>(rows.size(), 10))) {
      const std::vector<Candidate> candidates = candidates_of(graph, query(), row);
      for (const Candidate& candidate : candidates) ++proposals[candidate.vertex];
      step.table.push_back(
          {format_count(step.table.size() - 1), spelt(row.row()), format_count(candidates.size())});
    }
    if (step.table.size() - 1 == level_at(level).valid) {
      shade(step, "times proposed for level " + format_count(level + 1), std::move(proposals));
    } else if (const std::optional<Column>& counts = level_at(level).participation) {
      shade(step, "rows of level " + format_count(level) + " that hold it", counts->numbers());
    }
  }

  void tell_filter(unsigned level, const Funnel& funnel) {
    TraceStep& extended =
        tell(kExtend, "All " + format_wide_count(level_at(level - 1).valid) + " rows of level " +
                          format_count(level - 1) + " are extended at once, into " +
                          counted(funnel.candidates(), "candidate") + '.');
    show_candidates(extended, level - 1);
    SummaryTable table{{"Candidates", "Number"}};
    std::string fates;
    for (unsigned verdict = 0; verdict < kVerdictCount; ++verdict) {
      if (funnel.counts[verdict] == 0) continue;
      const char* const fate = kFates[kind_of(static_cast<Verdict>(verdict))];
      table.push_back({fate, format_count(funnel.counts[verdict])});
      if (verdict != 0)
        fates.append(fates.empty() ? ", and drops " : ", ")
            .append(format_count(funnel.counts[verdict]))
            .append(" ")
            .append(fate);
    }
    TraceStep& told = tell(kFilter, "The filter keeps " + format_count(funnel[Verdict::kKept]) +
                                        " of them" + fates + '.');
    told.table = std::move(table);
  }

  void tell_supports(unsigned edges, const std::vector<Exhibit>& gallery) {
    SummaryTable table{{"Pattern", "Support"}};
    for (const Exhibit& exhibit : gallery) {
      if (exhibit.pattern.shape.edges.size() == edges)
        table.push_back({exhibit.name, format_wide_count(exhibit.amount)});
    }
    TraceStep& told =
        tell(kFilter, "With " + counted(edges, "edge") + ", " +
                          counted(table.size() - 1, "pattern has", "patterns have") +
                          " enough support, and only " +
                          agreeing(table.size() - 1, "its", "their") + " rows will pass.");
    told.table = std::move(table);
  }

  void show_level(TraceStep& step, unsigned level, const Path& example) {
    step.shading = nullptr;
    if (const std::optional<Column>& counts = level_at(level).participation) {
      shade(step, "rows of level " + format_count(level) + " that hold it", counts->numbers());
    }
    step.table = {{"Row", "Vertex", "Parent", query().has_notes() ? "Pattern" : "Embedding"}};
    for (const Path& row : list_.rows[level - 1]) {
      const std::optional<Offset> parent = list_.parent_of(row);
      if (example.size() >= level && row == example.first(level))
        step.marked_rows = {step.table.size()};
      step.table.push_back(
          {format_count(step.table.size() - 1), name(row.vertices.back()),
           parent ? format_count(*parent) : "",
           query().has_notes() ? pattern_name(query(), row.row()) : spelt(row.row())});
    }
  }

  std::string rows_text(unsigned level) const {
    const Level& known = level_at(level);
    return (known.is_estimate ? "about " : "") + format_wide_count(known.valid) +
           (known.valid == 1 ? " row" : " rows");
  }

  void conclude(const Result& result) override {
    list_ = RecordedList(setting, result, trace.detailed ? 3000 : 100);
    describe_query(trace, setting, query());
    const Mined& mined = *result.mined;
    const Path example = trace.detailed ? choose_example() : Path();

    show_level(tell(kRoots, "Level 1 has " + rows_text(1) +
                                ", one for each vertex that may begin an embedding."),
               1, example);
    trace.steps.back().shading = nullptr;
    for (unsigned level = 2; level <= query().depth; ++level) {
      if (query().growth == Growth::kEdgeSets) tell_supports(level - 1, mined.gallery);
      if (example.size() >= level - 1) tell_example(example.first(level - 1));
      if (const std::optional<Funnel>& funnel = level_at(level).funnel) tell_filter(level, *funnel);
      show_level(
          tell(kCompact, "Level " + format_count(level) + " is compacted to " + rows_text(level) +
                             ", each stored as one vertex and the number of its parent."),
          level, example);
    }
    tell_answer(mined, example);
  }

  void tell_answer(const Mined& mined, const Path& example) {
    const unsigned depth = query().depth;
    const std::string rows = "Level " + format_count(depth) + " has " + rows_text(depth);
    if (query().growth == Growth::kPattern) {
      const std::string noun = setting.analysis.name == "cliques" ? format_count(depth) + "-clique"
                                                                  : "copy of the pattern";
      show_level(tell(kEnd, rows + ", one for each " + noun + '.'), depth, example);
      return;
    }
    const bool of_motifs = query().growth == Growth::kVertexSets;
    TraceStep& told = tell(
        kEnd,
        of_motifs
            ? rows + ", one for each connected set, and counting them by shape gives the census."
            : "In all, " + counted(mined.gallery.size(), "pattern") + " of up to " +
                  counted(depth - 1, "edge") +
                  agreeing(mined.gallery.size(), " is frequent.", " are frequent."));
    if (!of_motifs) told.shading = nullptr;
    told.table = {{of_motifs ? "Motif" : "Pattern", of_motifs ? "Count" : "Support"}};
    for (const Exhibit& exhibit : mined.gallery)
      told.table.push_back({exhibit.name, format_wide_count(exhibit.amount)});
  }

  RecordedList list_;
};

}  // namespace

std::unique_ptr<Story> mining_story(const Setting& setting) {
  return std::make_unique<MiningStory>(setting);
}

}  // namespace weft
