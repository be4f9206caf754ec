#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/session/places.h"
#include "engine/session/stage.h"

namespace weft {

struct SavedCamera {
  bool following = true;  ///< Whether it keeps the whole graph in view, wherever that takes it.
  Point centre{0, 0};
  float scale = 1;
  float yaw = 0;
  float pitch = 0;
};

/// One graph with all the work done on it: what the window shows and undoes, what a command works
/// on, and what a project holds. Its large parts are shared, so a copy is cheap.
struct State {
  std::shared_ptr<const Stage> stage{};
  Findings findings{};  ///< Each for the visible graph.
  std::shared_ptr<const Finding> shown{};
  Appearance appearance{};
  bool has_been_drawn = false;  ///< Whether it was ever in a window.

  /// Shared by all the states of one graph. A window changes them, on its own thread alone.
  std::shared_ptr<Places> places = std::make_shared<Places>();
  Origin layout{};  ///< The AnalysisStep that gave the places, if no hand has touched them since.
  SavedCamera camera{};

  /// If this is a part or an overview, what it was opened from.
  std::shared_ptr<const State> outer{};
  /// The parts and overviews of it that were left with work on them. They have no `outer`.
  std::vector<std::shared_ptr<const State>> parts{};

  const Graph& graph() const { return stage->graph(); }
  /// The stage's, then the findings', with the user's titles. No two of one element share a name.
  std::vector<ListedColumn> columns() const;

  /// `outer`, which keeps this part if it has results, edits, filters or parts of its own.
  State left() const;
  /// One of `parts`, as if it had never been left.
  State entered(std::size_t part) const;

  /// Lets its columns decide the colours, unless the user has chosen them. Null shows the graph as
  /// it was opened.
  void show(std::shared_ptr<const Finding> finding);
  /// The result with the same title and the same filters, if there is one.
  const Finding* counterpart(const Finding& finding) const;
  /// Adds and shows a result for any version of the graph, under names that no other column has. It
  /// replaces only its counterpart. If it `updates` a result, it takes that one's place instead.
  void add(const Resources& resources, Finding finding, const Finding* updates = nullptr);
  /// Throws UsageError if a filter reads it.
  void remove(const Finding& finding);
  /// Puts another version of the graph in place, and carries the results over to it, unless they
  /// are among those already `carried`.
  void restage(const Resources& resources, std::shared_ptr<const Stage> next,
               const Findings& carried = {});
};

/// The state of a graph that has just been opened.
State first_state(const Resources& resources, Stage draft);

/// What the file says of its picture.
Appearance first_appearance(const Stage& stage);

/// A copy that needs no back end and no janitor, and that later moves of the vertices do not reach.
/// Its embeddings must be listed again.
State detached(const State& state);
/// Such a copy, made ready for use with these resources.
State attached(const Resources& resources, const State& state);

}  // namespace weft
