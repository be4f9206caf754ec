#include <map>
#include <random>

#include "engine/io/tables/preview.h"
#include "engine/io/vertex_table.h"
#include "tests/io/formats_test.h"

namespace weft::test {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;

TEST_F(Formats, ATableReadsTheSameHoweverItWasSaved) {
  for (const char* text :
       {"a b 0.5\nb c 2", "  a \t b\t.5 \n\nb c +2e0 # last\n", "a b 0,5\r\nb c 2\r\n",
        "# one\n% two\na\tb\t0.5\rb\tc\t2\r", "a, b, 0.5\nb, c, 2\n", "a|b|0.5\nb|c|2\n",
        "\xEF\xBB\xBFSource,Target,Weight\r\na,b,0.5\r\nb,c,2\r\n,,\r\n",
        "from;to;weight\na;b;0,5\nb;c;2\n", "sep=;\na;b;0,5\nb;c;2\n",
        "\"a\",\"b\",\"0,5\"\nb,c,2\n", "WEIGHT,Target ID,Source ID\n0.5,b,a\n2,c,b\n",
        "My friends,,\n\nsource,target,count\na,b,0.5\nb,c,2\n",
        "person,friend,calls\na,b,0.5\nb,c,2\n", ",x,y,w\n0,a,b,0.5\n1,b,c,2\n",
        "src,dst,weight\na,b,0.5\nsrc,dst,weight\nb,c,2\n",
        "a b {'weight': 0.5}\nb c {'colour': 'red', 'weight': 2}\n",
        "a b 0.5\nb a 0.5\nc b 2\nb c 2\n", "a b 0.25\nb a 0.25\nb c 2\n"}) {
    EXPECT_EQ(outcome(text), "a-b=0.5 b-c=2") << text;
  }
}

TEST_F(Formats, TablesKeepIdsAsText) {
  expect_graphs({
      {"007,07\n07,7\n1e3,1000\n", "007-07 07-7 1000-1e3"},
      {"18446744073709551621 5\n4294967301 5\n", "18446744073709551621-5 4294967301-5"},
      {"New York,San Jose\nSan Jose,Rome\n", "New York-San Jose Rome-San Jose"},
      {"source,target,note\n\"A, B\",\"\"\"C\"\"\",\"x\ny\"\n\"d\",d,\n", "\"C\"-A, B d d-d"},
      {"source,target\n#a,#b\n# a,comment\n", "#a-#b"},
      {"\xFF\xFE\xE9\0 \0b\0\r\0\n\0"s, "b-é"},
      {"source,target\na,b\nc,", "a-b c"},
      {"node1 node2\nnode2 node3\n", "node1-node2 node2-node3"},
      {"protein1 protein2\nP53 MDM2\n", "MDM2-P53"},
      {"source a\na target\nsource target\n", "a-source a-target source-target"},
      {"a b\nc\nb a\nb b\n", "a-b b-b c"},
      {"a b {'x': 1, 'y': 2}\n", "a-b"},
      {"source,target,year\na,b,1999\n", "a-b"},
      {"Source,Target,Type\na,b,Directed\nb,c,Undirected\n", "a>b b>c c>b"},
  });
}

TEST_F(Formats, OptionsOverrideWhatIsGuessed) {
  const std::string table = "from,to,weight,km\na,b,1,5\na,b,3,4\n";
  EXPECT_THAT(load(table).notes, Contains(HasSubstr("merge those of one edge, adding their")));
  options.merge = MergeRule::kMean;
  options.directed = true;
  EXPECT_EQ(outcome(table), "a>b=2");
  options.weight_column = "KM";
  EXPECT_EQ(outcome(table), "a>b=4.5");
  options.weight_column = "miles";
  EXPECT_THAT(outcome(table), HasSubstr("no column 'miles'"));
  options = {};
  EXPECT_THAT(load("wer,wen\na,b\nb,c\n").notes, Contains(HasSubstr("use --header")));
  options.unweighted = true;
  options.header = false;
  EXPECT_EQ(outcome(table), "a-b from-to");
  options.header = true;
  EXPECT_EQ(outcome("who,whom\na,b\n"), "a-b");
}

TEST_F(Formats, BadTablesNameTheLineAndCause) {
  expect_errors({
      {"", ": the file is empty"},
      {"# nothing\n", ": the file holds no edges"},
      {"a b\nc\0d"s, ", line 2: this is binary"},
      {"a b 1\r\nb c inf\r\n", ", line 2: the weight 'inf'"},
      {"1 2\n2 3\n3", ", line 3: the last row stops short"},
      {"a,b\n\"b,c\nc,d\n", ", line 2: a quote is opened"},
      {"source,target,weight\na,b,0,5\n", ", line 2: the row has 4 fields"},
      {"source,target,weight\na,b,2\nTotal,,2\n", ", line 3: the row has a weight but no target"},
      {"source,target,type\na,b,directed\nb,c,directd\n", ", line 3: the type 'directd'"},
      {"target,weight\na,2\n", ", line 1: it is not clear which two columns"},
      {"source,target\n,b\n", ", line 2: the row has no source"},
      {"a,b\nb,c\nc;d\n", ", line 3: 'c;d' is not separated"},
      {"a;b;1,5\nb;c;1.234\n", ", line 2: some weights have a comma"},
      {"Id,Label\na,A\n", ", line 1: this is a table of vertices"},
      {"a b 7\nb c 1,250\n", ", line 2: the weight '1,250' may be in thousands"},
      {"a;b;1.250\n", ", line 1: the weight '1.250' may be in thousands"},
      {"a b 1e308\na b 1e308\n", ": the weights of a repeated edge"},
  });
  EXPECT_THAT(outcome_of(folder.path("absent")), StartsWith("absent: cannot be opened"));
}

TEST_F(Formats, EdgeAttributesFollowTheirEdges) {
  const auto graph = load(
                         "Source;Target;Type;Kind;Km\nc;c;Directed;loop;\nb;a;Undirected;;1,5\n"
                         "a;c;Directed;rail;2\nb;a;Directed;road;9\n")
                         .graph;
  EXPECT_EQ(attributes(load("from,to,type,age,land\na,b,mutual,NA,NA\nb,c,kin,7,DE\nc,d,kin,,\n")
                           .graph->edge_attributes),
            "type:text=mutual|kin|kin age:integer=|7| land:text=NA|DE|");
  EXPECT_EQ(attributes(graph->edge_attributes), "Kind:text=loop||rail|road Km:real=|1.5|2|9");
}

TEST_F(Formats, AnUndirectedEdgeAmongArcsCountsOnce) {
  const std::string mixed = "Source,Target,Weight,Type\na,b,2,Directed\nb,c,3,Undirected\n";
  const std::string mirrored = mixed + "b,a,2,Directed\n";
  const std::vector<double> weights{2, 2, 3, 3};
  EXPECT_EQ(outcome(mixed), "a>b=2 b>c=3 c>b=3");
  EXPECT_EQ(load(mixed).graph->undirected.weights, weights);
  EXPECT_EQ(load(mirrored).graph->undirected.weights, weights);
  options.directed = false;
  expect_graphs({{mixed, "a-b=2 b-c=3"}, {mirrored, "a-b=2 b-c=3"}});
  EXPECT_THAT(load(mixed).notes, testing::Not(Contains(HasSubstr("repeat"))));
}

TEST_F(Formats, AVertexTableJoinsById) {
  const auto joined = [&](const std::string& table) {
    options.vertex_table = folder.write("vertices", table);
    return load("a b\nb c\n");
  };
  for (const char* table :
       {"Id,Label,age\nc,C,1.5\na,A,2\nz,Z,3\nc,again,4\n",
        "People\n\nLABEL;ID;age\nC;c;1,5\nA;a;2\n", "label\twho\tage\nA\ta\t2\nC\tc\t1.5\n"}) {
    EXPECT_EQ(attributes(joined(table).graph->attributes), "label:text=A||C age:real=2||1.5");
  }
  const LoadedGraph bare = joined("a 007\nz 1\nb 2\n");
  EXPECT_EQ(attributes(bare.graph->attributes), "label:text=007|2|");
  EXPECT_THAT(bare.notes, Contains(HasSubstr("matched no vertex: 'z' (line 2).")));
  EXPECT_THROW(joined("id,age\nx,1\n"), InputError);

  const JoinedTable by_label = join_vertex_table(
      *host, *bare.graph, folder.write("codes", "town,code\nUlm,2\nRom,3\n"), {"code", "label"});
  EXPECT_EQ(attributes(by_label.attributes), "town:text=|Ulm|");
  ASSERT_EQ(by_label.unmatched.size(), 1U);
  EXPECT_EQ(by_label.unmatched[0].line, 3U);
}

TEST_F(Formats, AListOfFallingNumbersIsNotMetis) {
  std::string text;
  for (int source = 900000; source > 890000; --source) text += std::to_string(source) + " 800000\n";
  EXPECT_EQ(load(text).graph->edge_count(), 10000U);
  EXPECT_THAT(load("2 1\n2\n1\n").notes, Contains("Took the format from the content: METIS."));
}

TEST_F(Formats, EachPartOfALayoutCanBeChosen) {
  options.separator = ':';
  options.skip_lines = 1;
  options.decimal_mark = ',';
  options.source_column = "Caller";
  options.target_column = "1";
  options.weight_column = "cost";
  options.directed = true;
  EXPECT_EQ(outcome("a:b\ncalled:cost:caller\nx,y:1.250,5:z\n"), "z>x,y=1250.5");
  EXPECT_THAT(outcome("a:b\ncalled:cost:caller\nx:1.5:z\n"), HasSubstr("line 3: the weight '1.5'"));
  options = {};
  options.decimal_mark = '.';
  EXPECT_EQ(outcome("a b 1,250\n"), "a-b=1250");
}

TEST_F(Formats, AdjacencyMatricesAreToldFromEdges) {
  expect_graphs({
      {"0,1,1\n1,0,0\n1,0,0\n", "1-2 1-3"},
      {"0 2 0\n0 0 0\n0 3 0\n", "1>2=2 3>2=3"},
      {",a,b,c\na,0,1,0\nb,1,0,0\nc,0,0,0\n", "a-b c"},
      {"Flows\nfrom;a;b;c\nc;;0,5\nb;;;0,5\na;2\n", "a a-a=2 b-c=0.5"},
      {"\"a\" \"b\" \"c\"\n\"a\" 0 1 0\n\"b\" 0 0 1\n\"c\" 0 0 0\n", "a>b b>c"},
      {"a,b,c\n0,1,0\n1,0,1\n0,1,0\n", "a-b b-c"},
      {",0,1\n0,0,1\n1,1,0\n", "0-1"},
      {"1 2 3\n2 3 1\n3 1 2\n", "1-2=3 1-3=2 2-3=1"},
      {"source,target,weight\n0,1,1\n2,0,1\n1,2,0\n", "0-1=1 0-2=1 1-2=0"},
  });
  expect_errors(
      {{",a,b,c\na,0,1,0\nb,1,0,0\n", ", line 3: the matrix has 3 columns but only 2"},
       {",a,b,c\na,0,yes,0\nb,1,0,0\nc,0,0,0\n", ", line 2: the weight 'yes'"},
       {",a,b,c\na,0,1,0\nb,1,0,0\nc,0,0,0\nTotal,1,1,0\n", ", line 5: this row does not fit"},
       {",a,b,z\na,0,1,0\nb,1,0,0\nc,0,0,0\n",
        ", line 4: the matrix has a row 'c' but no such column"}});
  options.format = "matrix";
  EXPECT_EQ(outcome("0 4\n4 0\n"), "1-2=4");
  options.format = "edgelist";
  EXPECT_EQ(outcome("0 1 5\n2 0 6\n1 2 0\n"), "0-1=5 0-2=6 1-2=0");
}

TEST_F(Formats, ThePreviewShowsTheGuessesAndTakesThemBack) {
  const std::string path =
      folder.write("table", "Calls\n\nnote;to;from;weight\n\"x\ny\";b;a;0,5\n;c;b\n");
  const TablePreview preview = preview_table(*host, path);
  const TableLayout& layout = preview.layout;
  EXPECT_EQ(preview.problem, "");
  EXPECT_THAT(preview.columns, ElementsAre("note", "to", "from", "weight"));
  EXPECT_THAT(preview.rows,
              ElementsAre(ElementsAre("x\ny", "b", "a", "0,5"), ElementsAre("", "c", "b", "")));
  EXPECT_THAT(layout.roles, ElementsAre(ColumnRole::kAttribute, ColumnRole::kTarget,
                                        ColumnRole::kSource, ColumnRole::kWeight));
  EXPECT_TRUE(preview.has_decimal_comma);
  EXPECT_EQ(layout.title_lines, 2U);
  options.separator = layout.separator;
  options.skip_lines = layout.title_lines;
  options.header = true;
  options.roles = layout.roles;
  EXPECT_EQ(outcome_of(path), "a-b=0.5 b-c=1");

  options.roles = {ColumnRole::kWeight, ColumnRole::kTarget, ColumnRole::kSource};
  const TablePreview wrong = preview_table(*host, path, options);
  EXPECT_THAT(wrong.problem, HasSubstr("is not a finite number"));
  EXPECT_EQ(wrong.rows, preview.rows);
  EXPECT_EQ(preview_table(*host, folder.write("m", ",a,b\na,0,1\nb,1,0\n")).layout.shape,
            TableShape::kMatrix);
  EXPECT_FALSE(preview_table(*host, folder.write("g", "graph { a -- b }")).is_table);
}

// Rows that need care fall at random among chunks and blocks.
TEST_F(Formats, ALargeTableReadsAsIfRowByRow) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): the test must repeat
  std::string text = "source,target,weight,type,note\n";
  std::uint64_t lines = 1;
  std::vector<std::string> ids;
  std::map<std::string, Vertex> vertices;
  std::map<std::pair<Vertex, Vertex>, double> weights;
  const auto add_id = [&] {
    const std::string id =
        std::array{"", "0", "é", "90000000000"}[random() % 4] + std::to_string(random() % 9000);
    text.append(id).append(",");
    const auto [place, is_new] = vertices.try_emplace(id, ids.size());
    if (is_new) ids.push_back(id);
    return place->second;
  };
  for (; text.size() < 2500000; ++lines) {
    const unsigned kind = random() % 4000;
    const Vertex source = add_id();
    if (kind == 0) {
      text += "\r\n";
      continue;
    }
    const Vertex target = add_id();
    if (source != target) weights[{source, target}] += kind == 1 ? 1 : kind;
    text.append(kind == 1 ? "" : std::to_string(kind)).append(",Directed,");
    const unsigned inner_lines = kind == 2 ? 900 : 0;
    text.append("\"").append(repeated("not,an,1,edge,at all\n", inner_lines)).append("\"\n");
    lines += inner_lines;
  }

  const auto graph = load(text).graph;
  ASSERT_EQ(graph->vertex_count(), ids.size());
  std::map<std::pair<Vertex, Vertex>, double> found;
  const GraphView lists = graph->outgoing.view();
  for (Vertex vertex = 0; vertex < ids.size(); ++vertex) {
    ASSERT_EQ(graph->ids[vertex], ids[vertex]);
    for (Offset arc = lists.begin(vertex); arc < lists.end(vertex); ++arc) {
      found[{vertex, lists.targets[arc]}] = lists.weight(arc);
    }
  }
  EXPECT_TRUE(found == weights);
  EXPECT_THAT(outcome(text + "a,b,c\n" + "a,b\n"),
              StartsWith("input, line " + std::to_string(lines + 1) + ": the weight"));
  host->progress().cancel();
  EXPECT_THROW(load(text), Cancelled);
}

TEST_F(Formats, AFirstRowThatLooksLikeCountsKeepsItsPlace) {
  std::string text;
  for (unsigned id = 30'000; id > 5; --id)
    text += std::to_string(id) + ' ' + std::to_string(id - 1) + '\n';
  const auto graph = load(text).graph;
  ASSERT_EQ(graph->edge_count(), 29'995);
  for (Vertex vertex = 0; vertex < graph->edge_count(); ++vertex) {
    ASSERT_EQ(graph->ids[vertex], std::to_string(30'000 - vertex));
    ASSERT_EQ(graph->undirected.view().neighbours(vertex).back(), vertex + 1);
  }
}

// Blocks are fetched ahead of the lines that are being read, and bare pairs are stored behind them.
TEST_F(Formats, ALargeListKeepsItsOrderAndNamesItsFirstFault) {
  constexpr Vertex kLines = 400'000;
  std::string text = "source target weight\n";
  for (Vertex line = 0; line < kLines; ++line) {
    text += std::to_string(line) + ' ' + std::to_string(line + 1);
    text += line % 50'000 == 7 ? " " + std::to_string(line) + '\n' : "\n";
  }
  const auto graph = load(text).graph;
  ASSERT_EQ(graph->edge_count(), kLines);
  const GraphView lists = graph->undirected.view();
  for (Vertex vertex = 0; vertex < kLines; ++vertex) {
    const Offset onward = lists.end(vertex) - 1;
    ASSERT_EQ(graph->ids[lists.targets[onward]], std::to_string(vertex + 1));
    ASSERT_EQ(lists.weight(onward), vertex % 50'000 == 7 ? vertex : 1);
  }
  EXPECT_THAT(outcome(text + "caf\xE9 1\n"), StartsWith("input, line 400002: this is text in"));
  EXPECT_THAT(
      outcome(text + "1 2 3 4\n" + text.substr(0, text.find('\n', 2'500'000) + 1) + "caf\xE9 1\n"),
      StartsWith("input, line 400002: the row has 4 fields"));
}

}  // namespace
}  // namespace weft::test
