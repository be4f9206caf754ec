#pragma once

#include <memory>
#include <vector>

#include "engine/exec/buffer.h"
#include "engine/graph/graph.h"

namespace weft {

enum class Placement {
  kCopied,
  /// For analyses that can stream it. It is left on the host if a copy would crowd out the work.
  kCopiedIfRoomy,
  /// It is also left there if several devices share the work.
  kCopiedIfRoomyAndAlone,
};

/// A graph in a back end's memory, for any of that back end's contexts to read.
/// On the CPU it is the host's graph itself, not a copy.
class ResidentGraph {
 public:
  /// Returns once the copy is complete. Lists that are already there are not copied again.
  ResidentGraph(Context& context, std::shared_ptr<const Graph> graph,
                Placement placement = Placement::kCopied);

  const Graph& host() const { return *host_; }
  const std::shared_ptr<const Graph>& shared_host() const { return host_; }
  Vertex vertex_count() const { return host_->vertex_count(); }

  /// The outgoing arcs in the host's memory.
  const Csr& host_arcs() const { return host_->arcs(); }

  /// If so, the three views below are empty.
  bool left_on_host() const { return left_on_host_; }
  /// Whether an analysis that needs `working_bytes` to do all at once must work from host()
  /// instead.
  bool needs_streaming(Context& context, std::size_t working_bytes) const;

  GraphView undirected() const { return undirected_; }
  /// In an undirected graph these two are the same as undirected().
  GraphView outgoing() const { return outgoing_; }
  GraphView incoming() const { return incoming_; }

 private:
  std::shared_ptr<const Graph> host_;
  bool left_on_host_;
  Residence residence_;
  GraphView undirected_;
  GraphView outgoing_;
  GraphView incoming_;
};

}  // namespace weft
