#include <cmath>
#include <random>

#include "engine/graph/generators.h"
#include "tests/engine/analysis_test.h"
#include "tests/io/formats_test.h"

namespace weft::test {
namespace {

const std::vector<std::string> kNames{"=SUM(A1)", "<b>",  "a\"b",  "''@x",      " #é, \n", "-3",
                                      "007",      "A&M",  "&amp;", "C:\\new\\", "\\\"",    "%",
                                      "a -> b",   "node", "\\N",   "☺\t;|",     "[x]",     "*Arcs"};

/// Vertices are in `kNames`, as are the labels of all vertices and edges.
Graph awkward_graph(Context& host, unsigned seed) {
  std::mt19937 random(seed);
  std::vector<std::string> ids = kNames;
  std::ranges::shuffle(ids, random);
  EdgeList edges;
  edges.directed = seed % 2 == 0;
  std::vector<std::string> labels;
  std::vector<std::string> counts;
  for (const std::string& id : ids) {
    edges.ids.push_back(id);
    labels.push_back(kNames[random() % kNames.size()]);
    counts.emplace_back(id.size() % 2 == 0 ? "9007199254740993" : "");
    edges.sources.push_back(random() % ids.size());
    edges.targets.push_back(random() % ids.size());
    if (seed % 4 < 2)
      edges.weights.push_back(
          std::ldexp(random() % 9 - 2.0, static_cast<int>(random() % 200) - 100));
  }
  edges.attributes = {column_of("label", labels), column_of("a \"count\"", counts)};
  edges.edge_attributes = {column_of("label", ids)};
  return build_graph(host, edges).graph;
}

std::string label_column(const Table& all) {
  const Column* const found = find_column(all, "label");
  return found != nullptr ? attributes({*found}) : "";
}

TEST_F(Formats, AwkwardGraphsSurviveARoundTrip) {
  for (unsigned seed = 0; seed < 8; ++seed) {
    const Graph graph = awkward_graph(*host, seed);
    const auto again = [&](const char* name) { return load_graph(*host, save(graph, name)).graph; };
    for (const char* name :
         {"g.graphml", "g.gexf.gz", "g.json", "g.dot", "g.gml", "g.net", "g.lg", "g.mtx"}) {
      SCOPED_TRACE(name + std::to_string(seed));
      const std::string_view format = format_for_writing(name).name;
      options.directed = format == "lg" ? std::optional(graph.directed) : std::nullopt;
      const auto copy = load_graph(*host, save(graph, name), options).graph;
      EXPECT_EQ(copy->outgoing.targets, graph.outgoing.targets);
      EXPECT_EQ(copy->undirected.targets, graph.undirected.targets);
      EXPECT_EQ(copy->self_loops.size(), graph.self_loops.size());
      if (format != "lg") {
        EXPECT_EQ(copy->undirected.weights, graph.undirected.weights);
      }
      if (format == "mtx") continue;
      if (format != "gml") {
        EXPECT_EQ(label_column(copy->attributes), label_column(graph.attributes));
      }
      EXPECT_EQ(attributes(copy->edge_attributes), attributes(graph.edge_attributes));
      if (!warnings.empty()) continue;
      EXPECT_EQ(describe(*copy), describe(graph));
      EXPECT_EQ(attributes(copy->attributes), attributes(graph.attributes));
    }
    for (const char* name : {"g.csv", "g.tsv"}) EXPECT_EQ(describe(*again(name)), describe(graph));
    EXPECT_EQ(again("g.graph")->undirected.targets, graph.undirected.targets);
    options.directed = graph.directed;
    EXPECT_EQ(outcome_of(save(graph, "g.txt")), describe(graph));
  }
}

TEST_F(Formats, LargeFilesSurviveARoundTripOnAllThreads) {
  EdgeList edges = generate_edges(*host, "rmat:12", 1);
  for (const Vertex source : edges.sources) edges.weights.push_back(1 + source % 7);
  const Graph graph = build_graph(*host, edges).graph;
  std::string dimacs = "p edge 4096 " + std::to_string(edges.sources.size()) + "\n";
  for (std::size_t edge = 0; edge < edges.sources.size(); ++edge) {
    dimacs += "e " + std::to_string(edges.sources[edge] + 1) + " " +
              std::to_string(edges.targets[edge] + 1) + " " + format_exact(edges.weights[edge]) +
              (edge % 20000 == 0 ? "\nc\n" : "\n");
  }
  for (const std::string& path : {save(graph, "g.mtx"), save(graph, "g.graph"),
                                  save(graph, "g.net"), folder.write("g.col", dimacs)}) {
    const auto copy = load_graph(*host, path).graph;
    EXPECT_TRUE(copy->undirected.offsets == graph.undirected.offsets) << path;
    EXPECT_TRUE(copy->undirected.targets == graph.undirected.targets) << path;
    EXPECT_TRUE(copy->undirected.weights == graph.undirected.weights) << path;
  }
}

TEST_F(Formats, TablesOfResultsHaveEmptyCellsAndNoFormulas) {
  const auto graph = load("source,target,=note\n=SUM(A1),b,@x\nb,b,y\nlone,,\n").graph;
  saving = {{Column::of_reals("far", {0.1, std::nan(""), 3})},
            {Column::of_reals("load", {7})},
            TableContent::kVertices};
  save(*graph, "t.csv");
  EXPECT_EQ(folder.read("t.csv"), "id,far\n'=SUM(A1),0.1\nb,\nlone,3\n");
  saving.table = TableContent::kEdges;
  save(*graph, "t.csv");
  EXPECT_EQ(folder.read("t.csv"),
            "Source,Target,Type,load,'=note\n'=SUM(A1),b,Undirected,7,'@x\nb,b,Undirected,,y\n");
}

TEST_F(Formats, ComputedColumnsAndPositionsAreReadBack) {
  const auto graph =
      load(R"({"nodes": [{"id": 1, "rank": "top"}, {"id": 2}], "links": [[1, 2]]})").graph;
  saving = {{Column::of_reals("rank", {std::nan(""), 1e-30}), Column::of_reals("x", {-1.5, 0.5}),
             Column::of_reals("y", {3.5, 2.5})},
            {Column::of_reals("load", {7})}};
  for (const char* name : {"g.graphml", "g.gexf", "g.json", "g.dot", "g.gml"}) {
    const auto copy = load_graph(*host, save(*graph, name)).graph;
    EXPECT_THAT(warnings, testing::IsEmpty());
    for (const char* column :
         {"x:real=-1.5|0.5", "y:real=3.5|2.5", "rank:real=|1", "e-30", "rank_old:text=top|"}) {
      EXPECT_THAT(attributes(copy->attributes), HasSubstr(column)) << name;
    }
    EXPECT_EQ(attributes(copy->edge_attributes), "load:integer=7") << name;
  }
  EXPECT_THAT(attributes(load_graph(*host, save(*graph, "g.net")).graph->attributes),
              HasSubstr("x:real=0|1 y:real=0|-0.5"));
}

TEST_F(Formats, GmlSuitsReadersThatTypeAColumnByItsFirstValue) {
  const auto graph =
      load(R"({"nodes": [{"id": 1, "label": "A", "mass": 2, "big": 5, "huge": 9007199254740993},
      {"id": 2, "label": "A", "mass": 0.5, "big": 3000000000}, {"id": 4294967296}], "edges": [[1, 2, 3]]})")
          .graph;
  save(*graph, "g.gml");
  EXPECT_EQ(folder.read("g.gml"),
            "graph [\n  directed 0\n"
            "  node [ id 0 label \"A\" mass 2.0 big 5.0 huge \"9007199254740993\" label_old \"A\" "
            "name \"1\" ]\n"
            "  node [ id 1 label \"A (2)\" mass 0.5 big 3000000000.0 label_old \"A\" name \"2\" ]\n"
            "  node [ id 2 label \"4294967296\" name \"4294967296\" ]\n"
            "  edge [ source 0 target 1 weight 3.0 ]\n]\n");
}

TEST_F(Formats, CsvKeepsATypeAndEveryId) {
  const auto graph =
      load(R"({"directed": true, "edges": [{"source": "a\rb", "target": "a\nb", "type": "mutual"},
      {"source": "a\r\nb", "target": "NA", "type": "kin"}]})")
          .graph;
  const auto copy = load_graph(*host, save(*graph, "g.csv")).graph;
  EXPECT_EQ(describe(*copy), "a\r\nb>NA a\rb>a\nb");
  EXPECT_EQ(attributes(copy->edge_attributes), "type:text=mutual|kin");
}

TEST_F(Formats, InfinitySurvivesWhereAFormatHasIt) {
  const auto graph = load("source,target,kind,ratio\na,b,x,1.5\nb,c,x,-Inf\n").graph;
  for (const char* name : {"g.csv", "g.graphml", "g.gexf", "g.gml"}) {
    EXPECT_THAT(attributes(load_graph(*host, save(*graph, name)).graph->edge_attributes),
                HasSubstr("ratio:real=1.5|-inf"))
        << name;
  }
  EXPECT_THAT(attributes(load_graph(*host, save(*graph, "g.json")).graph->edge_attributes),
              testing::EndsWith("=1.5|"));
  EXPECT_THAT(warnings, Contains(HasSubstr("JSON has no infinity")));
}

TEST_F(Formats, WarningsNameWhatIsLost) {
  const auto graph =
      load("source,target,weight,type,kind\na,b,0.5,directed,x\nb,b,1,directed,\n").graph;
  saving.vertex_columns = {Column::of_reals("score", {1, 2})};
  save(*graph, "g.graph");
  EXPECT_THAT(warnings,
              testing::ElementsAre(HasSubstr("direction"), HasSubstr("weights"),
                                   HasSubstr("1 self-loop"), HasSubstr("ids changed"),
                                   HasSubstr("left out: score"), HasSubstr("left out: kind")));
  EXPECT_EQ(outcome_of(save(*load("a\x01 b\n").graph, "g.graphml")), "a\uFFFD-b");
  EXPECT_THAT(warnings, testing::ElementsAre(HasSubstr("control characters")));
}

TEST_F(Formats, AFailedSaveLeavesTheOldFileWhole) {
  const auto graph = load_graph(*host, "path:3").graph;
  OutputFile(folder.write("g.gexf", "old")) << std::string(1 << 20, 'x');
  host->progress().cancel();
  EXPECT_THROW(save(*graph, "g.gexf"), Cancelled);
  EXPECT_EQ(folder.read("g.gexf"), "old");
  EXPECT_EQ(folder.file_count(), 1U);
}

}  // namespace
}  // namespace weft::test
