#pragma once

// A story observes the engine at work on one analysis, and words what it sees. It computes no part
// of the result.

#include <memory>
#include <string>
#include <vector>

#include "engine/core/text.h"
#include "engine/trace/trace.h"
#include "engine/traversal/path_length.h"

namespace weft {

struct Setting {
  Context& context;
  const ResidentGraph& graph;
  const Analysis& analysis;
  const Request& request;
  Vertex focus;
};

class Story : public Observer {
 public:
  Trace finish(const Result& result);

 protected:
  Story(const Setting& given, std::string title, std::vector<std::string> pseudocode);

  /// Tells the last steps.
  virtual void conclude(const Result& result) = 0;

  /// The new step has the shading and the shape of the one before. It stays valid until the next.
  TraceStep& tell(unsigned line, std::string sentence);
  /// Whether to tell the next of a run of like steps. Once memory is short, ever fewer are told.
  bool has_room();

  static void shade(TraceStep& step, std::string caption, std::vector<double> amounts);
  /// Parts take the numbers of the groups that most of their vertices were in before.
  static void shade_groups(TraceStep& step, std::string caption,
                           const std::vector<Vertex>& part_of);
  static void accent(TraceStep& step, const std::vector<Vertex>& vertices, Role role);
  /// Writes the arcs' lengths on them, or with kWeight their weights, if they are few.
  void note_edges(Metric metric);

  std::string name(Vertex vertex) const;
  /// "4", "4 and 7", "4, 7 and 9", or "12 vertices".
  std::string names(std::vector<Vertex> vertices, const std::string& noun = "vertices") const;
  /// The vertices with the highest amounts.
  SummaryTable ranking(const Shading& shading) const;

  Setting setting;
  const Graph& graph;
  Vertex vertex_count;
  Trace trace;

 private:
  std::size_t most_steps_;
  std::uint64_t asked_ = 0;
  double next_told_ = 0;
};

/// 0, 1, 2 and on: each vertex, or each in a community of its own.
std::vector<Vertex> each_alone(std::size_t count);

/// Few digits: "3", "0.25", "231.07", "0.00412".
std::string figure(double value);
/// `one` if there is exactly one, else `many`.
inline const char* agreeing(std::size_t count, const char* one, const char* many) {
  return count == 1 ? one : many;
}

std::unique_ptr<Story> distances_story(const Setting& setting);
std::unique_ptr<Story> components_story(const Setting& setting);
std::unique_ptr<Story> pagerank_story(const Setting& setting);
std::unique_ptr<Story> brandes_story(const Setting& setting);
std::unique_ptr<Story> louvain_story(const Setting& setting);
std::unique_ptr<Story> triangles_story(const Setting& setting);
std::unique_ptr<Story> cores_story(const Setting& setting);
std::unique_ptr<Story> mining_story(const Setting& setting);

}  // namespace weft
