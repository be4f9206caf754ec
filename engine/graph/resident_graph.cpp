#include "engine/graph/resident_graph.h"

#include <utility>

namespace weft {
namespace {

/// About what the hungriest analysis needs beside the graph. Growing a pool piece by piece costs
/// more than most kernels take.
std::size_t typical_working_bytes(const GraphView& graph) {
  constexpr std::size_t kBytesPerArc = 32;
  constexpr std::size_t kBytesPerVertex = 128;
  constexpr std::size_t kLeast = std::size_t{256} << 20;
  return kLeast + graph.arc_count * kBytesPerArc + graph.vertex_count * kBytesPerVertex;
}

/// Whether a copy leaves room for even the thriftiest analysis that can stream to work all at once.
bool copy_is_roomy(Context& context, const Graph& graph) {
  if (context.kind() == BackendKind::kCpu) return true;
  std::size_t bytes = 20 * graph.undirected.targets.size() + 64 * std::size_t{graph.vertex_count()};
  for (const Csr* csr : {&graph.undirected, &graph.outgoing, &graph.incoming}) {
    bytes += csr->offsets.size() * sizeof(Offset) + csr->targets.size() * sizeof(Vertex) +
             csr->weights.size() * sizeof(double);
  }
  return bytes <= context.backend().available_bytes();
}

bool stays_on_host(Context& context, const Graph& graph, Placement placement) {
  if (placement == Placement::kCopied) return false;
  const bool shared = !context.backend().partners().empty();
  return (shared && placement == Placement::kCopiedIfRoomyAndAlone) ||
         !copy_is_roomy(context, graph);
}

}  // namespace

ResidentGraph::ResidentGraph(Context& context, std::shared_ptr<const Graph> graph,
                             Placement placement)
    : host_(std::move(graph)), left_on_host_(stays_on_host(context, *host_, placement)) {
  if (left_on_host_) return;
  undirected_ = host_->undirected.place(context, residence_);
  outgoing_ = host_->directed ? host_->outgoing.place(context, residence_) : undirected_;
  incoming_ = host_->directed ? host_->incoming.place(context, residence_) : undirected_;
  context.reserve(typical_working_bytes(undirected_));
  context.synchronize();
}

bool ResidentGraph::needs_streaming(Context& context, std::size_t working_bytes) const {
  return left_on_host_ || working_bytes > context.backend().available_bytes();
}

}  // namespace weft
