// Writes a graph's undirected simple form as the programs that Weft is compared with read it.

#include <algorithm>
#include <cstdio>
#include <exception>
#include <filesystem>
#include <fstream>
#include <future>
#include <string>
#include <vector>

#include "engine/core/hash.h"
#include "engine/io/load.h"

namespace weft {
namespace {

constexpr unsigned kLabels = 8;

std::ofstream create(const std::filesystem::path& path) {
  std::ofstream file;
  file.exceptions(std::ios::failbit | std::ios::badbit);
  file.open(path, std::ios::binary);
  return file;
}

template <class T>
void write_array(std::ostream& file, const T* values, std::size_t count) {
  file.write(reinterpret_cast<const char*>(values),
             static_cast<std::streamsize>(count * sizeof(T)));
}

/// For G2Miner and GLumin.
void write_split_csr(const std::filesystem::path& folder, GraphView graph) {
  Vertex most = 0;
  for (Vertex vertex = 0; vertex < graph.vertex_count; ++vertex) {
    most = std::max(most, graph.degree(vertex));
  }
  // The sizes of a vertex, an offset and two kinds of label; no features; the kinds of each label.
  create(folder / "graph.meta.txt") << graph.vertex_count << '\n'
                                    << graph.arc_count << "\n4 8 1 2\n"
                                    << most << "\n0\n"
                                    << kLabels << "\n0\n";
  std::ofstream offsets = create(folder / "graph.vertex.bin");
  write_array(offsets, graph.offsets, graph.vertex_count + 1);
  std::ofstream targets = create(folder / "graph.edge.bin");
  write_array(targets, graph.targets, graph.arc_count);
}

/// Random labels for frequent patterns: as G2Miner reads them, and as a table for Weft.
void write_labels(const std::filesystem::path& folder, const Graph& graph) {
  std::ofstream bytes = create(folder / "graph.vlabel.bin");
  std::ofstream table = create(folder / "labels.csv");
  table << "id,kind\n";
  for (Vertex vertex = 0; vertex < graph.vertex_count(); ++vertex) {
    const unsigned label = 1 + random_bits(1, vertex) % kLabels;
    bytes.put(static_cast<char>(label));
    table << graph.ids[vertex] << ',' << label << '\n';
  }
}

/// For GAP.
void write_serialised(const std::filesystem::path& folder, GraphView graph) {
  std::ofstream file = create(folder / "graph.sg");
  const std::vector<Offset> sizes{graph.arc_count, graph.vertex_count};
  file.put(0);  // undirected
  write_array(file, sizes.data(), sizes.size());
  write_array(file, graph.offsets, graph.vertex_count + 1);
  write_array(file, graph.targets, graph.arc_count);
}

/// For hybrid_BC.
void write_metis(const std::filesystem::path& folder, GraphView graph) {
  std::ofstream file = create(folder / "graph.graph");
  file << graph.vertex_count << ' ' << graph.arc_count / 2 << '\n';
  for (Vertex vertex = 0; vertex < graph.vertex_count; ++vertex) {
    std::string line;
    for (Offset arc = graph.begin(vertex); arc < graph.end(vertex); ++arc) {
      line += std::to_string(graph.targets[arc] + 1) + ' ';
    }
    file << line << '\n';
  }
}

/// For the Louvain programs, TRUST and igraph.
void write_matrix_market(const std::filesystem::path& folder, GraphView graph) {
  std::ofstream file = create(folder / "graph.mtx");
  file << "%%MatrixMarket matrix coordinate pattern symmetric\n"
       << graph.vertex_count << ' ' << graph.vertex_count << ' ' << graph.arc_count / 2 << '\n';
  for (Vertex vertex = 0; vertex < graph.vertex_count; ++vertex) {
    const std::string row = std::to_string(vertex + 1) + ' ';
    std::string lines;
    for (Offset arc = graph.begin(vertex); arc < graph.end(vertex); ++arc) {
      if (graph.targets[arc] < vertex) lines += row + std::to_string(graph.targets[arc] + 1) + '\n';
    }
    file << lines;
  }
}

void write_all(const std::string& source, const std::filesystem::path& folder) {
  const auto graph = load_graph(*create_host_context(), source).graph;
  std::vector<std::future<void>> writing;
  for (const auto writer : {write_split_csr, write_serialised, write_metis, write_matrix_market}) {
    writing.push_back(std::async(std::launch::async, writer, folder, graph->undirected.view()));
  }
  write_labels(folder, *graph);
  for (std::future<void>& file : writing) file.get();
}

}  // namespace
}  // namespace weft

int main(int argc, char** argv) {
  try {
    if (argc != 3) throw weft::UsageError("usage: weft_peer_inputs GRAPH FOLDER");
    weft::write_all(argv[1], argv[2]);
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
