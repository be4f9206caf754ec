// Two ways to share a frontier's arcs among the lanes of a warp.

#include <algorithm>
#include <set>

#include "engine/trace/parallel/parallel_story.h"
#include "engine/traversal/observers.h"

namespace weft {
namespace {

enum Line : unsigned { kWhile, kByVertex, kScan, kByArc, kEnd };

class FrontierStory : public ParallelStory, public FrontierObserver {
 public:
  explicit FrontierStory(const Setting& given)
      : ParallelStory(
            given, "a frontier",
            {"while the frontier has vertices:",
             "  either: a thread for each vertex\n    walks its whole list",
             "  or: scan the degrees,", "    and deal the arcs out evenly", "return the distances"},
            "The frontiers are recorded. The lanes are a model, with 8 to a warp instead of 32. "
            "Weft's kernel deals the arcs out evenly."),
        arcs_(given.graph.host_arcs().view()) {
    trace.uses_direction = true;
  }

  void stepped(FrontierStep step, const std::function<std::vector<double>()>& values) override {
    frontier_ = std::move(step.active);
    std::ranges::sort(frontier_);
    fresh_ = {step.activated.begin(), step.activated.end()};
    degrees_.clear();
    for (const Vertex vertex : frontier_) degrees_.push_back(arcs_.degree(vertex));
    const std::vector<Offset> starts = prefix_sums(degrees_);
    if (starts.back() == 0) return;
    const Offset by_vertex = ticks_by_vertex();
    const Offset by_arc = divide_up(starts.back(), Offset{kLanesShown});
    table_.push_back({format_count(table_.size()), format_count(starts.back()),
                      format_count(by_vertex), format_count(by_arc)});
    arc_total_ += starts.back();
    by_vertex_ += by_vertex;
    by_arc_ += by_arc;
    if (has_room()) {
      tell_by_vertex(by_vertex, starts.back());
      tell_by_arc(starts, by_arc);
    }
    distances_ = values();
  }

 private:
  Offset longest_in_warp(std::size_t first) const {
    return std::ranges::max(
        std::span(degrees_).subspan(first, std::min(kLanesShown, degrees_.size() - first)));
  }

  Offset ticks_by_vertex() const {
    Offset ticks = 0;
    for (std::size_t first = 0; first < degrees_.size(); first += kLanesShown)
      ticks += longest_in_warp(first);
    return ticks;
  }

  static Diagram lanes(Offset ticks) {
    Diagram diagram{places("tick", ticks)};
    for (std::size_t lane = 0; lane < kLanesShown; ++lane)
      diagram.push_back(
          {"lane " + format_count(lane), std::vector(ticks, DiagramCell{{}, Tone::kIdle})});
    return diagram;
  }

  DiagramCell arc_cell(std::size_t member, Offset index) const {
    const Vertex target = arcs_.targets[arcs_.begin(frontier_[member]) + index];
    return {name(target), fresh_.contains(target) ? Tone::kKept : Tone::kBusy, frontier_[member]};
  }

  void light(TraceStep& step) const {
    if (!distances_.empty()) shade(step, "distance", distances_);
    accent(step, frontier_, Role::kActive);
    for (const Vertex from : frontier_) {
      for (const Vertex to : arcs_.neighbours(from))
        step.links.push_back(
            {from, to, fresh_.contains(to) ? Role::kFound : Role::kActive, fresh_.contains(to)});
    }
    step.table = table_;
    step.marked_rows = {table_.size() - 1};
  }

  void tell_by_vertex(Offset ticks, Offset arcs) {
    Diagram diagram = lanes(ticks);
    Offset start = 0;
    for (std::size_t member = 0; member < frontier_.size(); ++member) {
      if (member != 0 && member % kLanesShown == 0) start += longest_in_warp(member - kLanesShown);
      for (Offset index = 0; index < degrees_[member]; ++index)
        diagram[1 + member % kLanesShown].cells[start + index] = arc_cell(member, index);
    }
    const auto busiest = std::ranges::max_element(degrees_);
    light(show(kByVertex,
               "With a thread for each vertex of the frontier (" + names(frontier_) +
                   "), a warp waits for its longest list, here the " + counted(*busiest, "arc") +
                   " of vertex " + name(frontier_[busiest - degrees_.begin()]) + ". That takes " +
                   counted(ticks, "tick") + ", with " + percent(arcs, ticks * kLanesShown) +
                   " of the lanes busy.",
               diagram));
  }

  void tell_by_arc(const std::vector<Offset>& starts, Offset ticks) {
    Diagram scan{vertices("frontier", frontier_),
                 numbers("degree", degrees_),
                 numbers("prefix sum", starts, Tone::kKept),
                 places("arc", starts.back()),
                 {"belongs to"}};
    Diagram dealt = lanes(ticks);
    for (std::size_t member = 0; member < frontier_.size(); ++member) {
      scan[0].cells[member].owner = frontier_[member];
      for (Offset arc = starts[member]; arc < starts[member + 1]; ++arc) {
        scan[4].cells.push_back({name(frontier_[member]), Tone::kStored, frontier_[member]});
        dealt[1 + arc % kLanesShown].cells[arc / kLanesShown] =
            arc_cell(member, arc - starts[member]);
      }
    }
    if (frontier_.size() > 1)
      light(show(kScan,
                 "A prefix sum of the degrees numbers the frontier's " +
                     counted(starts.back(), "arc") +
                     ". By a binary search in it, any thread can find whose arc it has.",
                 scan));
    light(show(kByArc,
               "Dealt out evenly, the same " + counted(starts.back(), "arc takes ", "arcs take ") +
                   counted(ticks, "tick") + ", with " +
                   percent(starts.back(), ticks * kLanesShown) + " of the lanes busy. " +
                   (fresh_.empty() ? "None leads to a better distance."
                                   : "The green ones give the next frontier."),
               dealt));
  }

  void conclude(const Result& result) override {
    const auto bar = [](const char* title, Offset ticks) {
      return Strip{title, std::vector(ticks, DiagramCell{{}, Tone::kBusy})};
    };
    TraceStep& told = show(
        kEnd,
        "In all, " + counted(arc_total_, "arc took ", "arcs took ") + counted(by_vertex_, "tick") +
            " with a thread for each vertex, and " + format_count(by_arc_) +
            " dealt out evenly. The larger the hubs, the wider that gap.",
        {places("tick", by_vertex_), bar("by vertex", by_vertex_), bar("by arc", by_arc_)});
    shade(told, "distance", result.columns[0].numbers());
    told.table = table_;
  }

  GraphView arcs_;
  std::vector<Vertex> frontier_;
  std::vector<Offset> degrees_;
  std::set<Vertex> fresh_;
  std::vector<double> distances_;  // before the step
  SummaryTable table_{{"Step", "Arcs", "By vertex", "By arc"}};
  Offset arc_total_ = 0;
  Offset by_vertex_ = 0;
  Offset by_arc_ = 0;
};

}  // namespace

std::unique_ptr<Story> frontier_story(const Setting& setting) {
  return std::make_unique<FrontierStory>(setting);
}

}  // namespace weft
