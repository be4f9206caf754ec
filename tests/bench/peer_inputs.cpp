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

/// All of GAP's format but the arcs.
std::ofstream start_serialised(const std::filesystem::path& path, GraphView graph) {
  std::ofstream file = create(path);
  const std::vector<Offset> sizes{graph.arc_count, graph.vertex_count};
  file.put(0);  // undirected
  write_array(file, sizes.data(), sizes.size());
  write_array(file, graph.offsets, graph.vertex_count + 1);
  return file;
}

void write_serialised(const std::filesystem::path& folder, GraphView graph) {
  std::ofstream file = start_serialised(folder / "graph.sg", graph);
  write_array(file, graph.targets, graph.arc_count);
}

/// Random, from 1 to 255 as in GAP's benchmark, and the same from either end.
std::uint32_t length_between(Vertex a, Vertex b) {
  return 1 + random_bits(std::min(a, b), std::max(a, b)) % 255;
}

/// For GAP and igraph.
void write_serialised_with_lengths(const std::filesystem::path& folder, GraphView graph) {
  std::ofstream file = start_serialised(folder / "graph.wsg", graph);
  for (Vertex vertex = 0; vertex < graph.vertex_count; ++vertex) {
    std::vector<std::uint32_t> pairs;
    for (Offset arc = graph.begin(vertex); arc < graph.end(vertex); ++arc) {
      pairs.insert(pairs.end(), {graph.targets[arc], length_between(vertex, graph.targets[arc])});
    }
    write_array(file, pairs.data(), pairs.size());
  }
}

/// For ECL-CC.
void write_ecl(const std::filesystem::path& folder, GraphView graph) {
  std::ofstream file = create(folder / "graph.egr");
  std::vector<std::uint32_t> head{graph.vertex_count, static_cast<std::uint32_t>(graph.arc_count)};
  head.insert(head.end(), graph.offsets, graph.offsets + graph.vertex_count + 1);
  write_array(file, head.data(), head.size());
  write_array(file, graph.targets, graph.arc_count);
}

/// For KCoreGPU, which looks for this name before it reads a file called "graph".
void write_numbers(const std::filesystem::path& folder, GraphView graph) {
  std::filesystem::create_directory(folder / "output");
  std::ofstream file = create(folder / "output" / "serialized-graph");
  file << graph.vertex_count << '\n' << graph.arc_count << '\n';
  for (Vertex vertex = 0; vertex < graph.vertex_count; ++vertex)
    file << graph.degree(vertex) << '\n';
  for (Vertex vertex = 0; vertex <= graph.vertex_count; ++vertex)
    file << graph.begin(vertex) << '\n';
  for (Offset arc = 0; arc < graph.arc_count; ++arc) file << graph.targets[arc] << '\n';
}

/// Where searches start, by number and by id: a middling neighbour of the busiest vertex, and so an
/// ordinary vertex of a large component.
void write_source(const std::filesystem::path& folder, const Graph& graph) {
  const GraphView lists = graph.undirected.view();
  if (lists.arc_count == 0) throw InputError("the graph has no edges");
  Vertex busiest = 0;
  for (Vertex vertex = 0; vertex < lists.vertex_count; ++vertex) {
    if (lists.degree(vertex) > lists.degree(busiest)) busiest = vertex;
  }
  const Vertex source = lists.targets[lists.begin(busiest) + lists.degree(busiest) / 2];
  create(folder / "source.txt") << source << '\n' << graph.ids[source] << '\n';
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

/// For the Louvain programs and TRUST, and with lengths for Weft.
template <bool kLengths>
void write_matrix_market(const std::filesystem::path& folder, GraphView graph) {
  std::ofstream file = create(folder / (kLengths ? "lengths.mtx" : "graph.mtx"));
  file << "%%MatrixMarket matrix coordinate " << (kLengths ? "integer" : "pattern")
       << " symmetric\n"
       << graph.vertex_count << ' ' << graph.vertex_count << ' ' << graph.arc_count / 2 << '\n';
  for (Vertex vertex = 0; vertex < graph.vertex_count; ++vertex) {
    const std::string row = std::to_string(vertex + 1) + ' ';
    std::string lines;
    for (Offset arc = graph.begin(vertex); arc < graph.end(vertex); ++arc) {
      const Vertex other = graph.targets[arc];
      if (other > vertex) break;
      lines += row + std::to_string(other + 1);
      if (kLengths) lines += ' ' + std::to_string(length_between(vertex, other));
      lines += '\n';
    }
    file << lines;
  }
}

void write_all(const std::string& source, const std::filesystem::path& folder) {
  const auto graph = load_graph(*create_host_context(), source).graph;
  std::vector<std::future<void>> writing;
  for (const auto writer :
       {write_split_csr, write_serialised, write_serialised_with_lengths, write_ecl, write_numbers,
        write_metis, write_matrix_market<false>, write_matrix_market<true>}) {
    writing.push_back(std::async(std::launch::async, writer, folder, graph->undirected.view()));
  }
  write_labels(folder, *graph);
  write_source(folder, *graph);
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
