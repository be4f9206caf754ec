// How one level of the embedding list comes from the one before, with no thread waiting for
// another.

#include "engine/mining/explain.h"
#include "engine/trace/parallel/parallel_story.h"
#include "engine/trace/recorded_list.h"

namespace weft {
namespace {

enum Line : unsigned { kEach, kCount, kScan, kExtend, kCompact, kEnd };

class ListStory : public ParallelStory {
 public:
  explicit ListStory(const Setting& given)
      : ParallelStory(given, "the embedding list",
                      {"for each further level:", "  count each row's candidates",
                       "  scan: where each row's start",
                       "  extend: a thread for each\n  candidate votes 1 or 0",
                       "  compact: scan the votes, and\n  store the 1s at those places",
                       "the last level is the answer"},
                      "The rows and the verdicts are recorded. A thread for each candidate is a "
                      "model: in Weft's kernel a thread judges up to 32 of them.") {}

 private:
  void tell_level(unsigned level) {
    const std::vector<Path>& rows = list_.rows[level - 2];
    std::vector<Offset> counts;
    std::vector<Offset> votes;
    Diagram extended{{"thread"}, {"its row"}, {"candidate"}, {"vote"}};
    std::vector<double> proposals(vertex_count);
    for (const Path& row : rows) {
      const auto number = static_cast<Vertex>(counts.size());
      const std::vector<Candidate> candidates = candidates_of(graph, list_.query(), row);
      counts.push_back(candidates.size());
      for (const Candidate& candidate : candidates) {
        const bool is_kept = candidate.ruling.verdict == Verdict::kKept;
        votes.push_back(is_kept ? 1 : 0);
        ++proposals[candidate.vertex];
        extended[1].cells.push_back({std::to_string(number), Tone::kStored, number});
        extended[2].cells.push_back({name(candidate.vertex), Tone::kBusy, number});
        extended[3].cells.push_back({is_kept ? "1" : "0", is_kept ? Tone::kKept : Tone::kDropped});
      }
    }
    extended[0] = places("thread", votes.size());
    const std::vector<Offset> slots = prefix_sums(votes);

    Diagram counted_rows = level_strips(level - 1);
    counted_rows.push_back(numbers("candidates", counts, Tone::kBusy));
    shade(show(kCount,
               "A thread for each of the " + counted(rows.size(), "row") + " of level " +
                   format_count(level - 1) +
                   " counts its candidates. None knows yet where to write, since that depends on "
                   "all the rows before it.",
               counted_rows),
          "times proposed", proposals);
    counted_rows.back() = numbers("candidates", counts);
    counted_rows.push_back(numbers("prefix sum", prefix_sums(counts), Tone::kKept));
    show(kScan,
         "A prefix sum of the counts says where each row's candidates start. It numbers all " +
             counted(votes.size(), "candidate") + ", row after row.",
         counted_rows);
    show(kExtend,
         "Each candidate now has a thread, however uneven the rows are. It votes 1 to keep its "
         "candidate, as " +
             format_count(slots.back()) + " of the " + format_count(votes.size()) + " do.",
         extended);
    extended.push_back(strip("prefix sum", votes.size(), [&](std::size_t index) {
      return DiagramCell{std::to_string(slots[index]),
                         votes[index] != 0 ? Tone::kKept : Tone::kIdle};
    }));
    std::ranges::move(level_strips(level), std::back_inserter(extended));
    TraceStep& told =
        show(kCompact,
             "A second prefix sum, of the votes, gives each survivor its place. Level " +
                 format_count(level) + " has " + counted(list_.rows[level - 1].size(), "row") +
                 " with no gaps, each a vertex and the number of its parent.",
             extended);
    shade_level(told, level);
  }

  Diagram level_strips(unsigned level) const {
    const std::vector<Path>& rows = list_.rows[level - 1];
    Diagram diagram{places("level " + format_count(level) + ", row", rows.size()),
                    strip("vertex", rows.size(), [&](std::size_t index) {
                      return DiagramCell{name(rows[index].vertices.back())};
                    })};
    if (level == 1) return diagram;
    diagram.push_back(strip("parent", rows.size(), [&](std::size_t index) {
      const auto parent = static_cast<Vertex>(list_.parent_of(rows[index]).value_or(0));
      return DiagramCell{std::to_string(parent), Tone::kStored, parent};
    }));
    return diagram;
  }

  void shade_level(TraceStep& step, unsigned level) const {
    if (const std::optional<Column>& counts = list_.level(level).participation)
      shade(step, "rows of level " + format_count(level) + " that hold it", counts->numbers());
    step.table = {{"Level", "Rows"}};
    for (unsigned done = 1; done <= level; ++done)
      step.table.push_back({format_count(done), format_count(list_.rows[done - 1].size())});
  }

  void conclude(const Result& result) override {
    constexpr Offset kMostRows = 20'000;
    list_ = RecordedList(setting, result, kMostRows);
    describe_query(trace, setting, list_.query());
    const unsigned depth = list_.query().depth;
    for (unsigned level = 1; level <= depth; ++level) {
      if (list_.level(level).valid != list_.rows[level - 1].size())
        throw UsageError("level " + format_count(level) +
                         " has too many rows for the parallel view; ask for a smaller pattern");
    }
    show(kEach,
         "Level 1 has " + counted(list_.rows[0].size(), "row") +
             ", one for each vertex that may begin an embedding.",
         level_strips(1));
    for (unsigned level = 2; level <= depth; ++level) tell_level(level);
    Diagram all;
    for (unsigned level = depth > 3 ? depth - 2 : 1; level <= depth; ++level)
      std::ranges::move(level_strips(level), std::back_inserter(all));
    shade_level(
        show(kEnd,
             "Level " + format_count(depth) + " has " + counted(list_.rows.back().size(), "row") +
                 ". To read one, follow its parents back to level 1.",
             all),
        depth);
  }

  RecordedList list_;
};

}  // namespace

std::unique_ptr<Story> list_story(const Setting& setting) {
  return std::make_unique<ListStory>(setting);
}

}  // namespace weft
