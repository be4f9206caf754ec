// What a table is taken to mean, and when Weft asks instead.

#include "engine/io/tables/preview.h"
#include "engine/io/words.h"
#include "tests/io/formats_test.h"
#include "tests/support/reference_data.h"

namespace weft::test {
namespace {

class Meanings : public Formats {
 protected:
  std::string edge_columns(const std::string& text) {
    return attributes(load(text).graph->edge_attributes);
  }

  /// Each stops and names its option. The window's preview asks the same, and names none.
  void expect_questions(const Cases& cases) {
    LoadOptions of_window = options;
    of_window.input.controls = InputOptions::Controls::kWindow;
    for (const auto& [text, option] : cases) {
      EXPECT_THAT(outcome(text), HasSubstr(option)) << text;
      const TablePreview preview = preview_table(*host, folder.path("input"), of_window);
      EXPECT_TRUE(preview.asks) << text;
      EXPECT_THAT(preview.problem, testing::Not(HasSubstr(" --"))) << text;
    }
  }
};

/// `rows` lines, from line(0) on.
template <class Line>
std::string lines(int rows, Line line) {
  std::string text;
  for (int row = 0; row < rows; ++row) {
    for (const int field : line(row)) text += std::to_string(field) + ' ';
    text += '\n';
  }
  return text;
}

TEST_F(Meanings, AHeaderIsFoundInAnyDialect) {
  for (const char* text : {"#node1\tnode2\tnode1_id\tnode2_id\na\tb\tx\ty\nb\tc\ty\tz\n",
                           "# FromNodeId\tToNodeId\na\tb\nb\tc\n",
                           "#Interaction ID\tInteractor A\tInteractor B\n7\ta\tb\n9\tb\tc\n",
                           "\"from\" \"to\"\n\"1\" \"a\" \"b\"\n\"5\" \"b\" \"c\"\n",
                           "\"p\" \"q\"\n\"1\" \"a\" \"b\"\n\"2\" \"b\" \"c\"\n",
                           "start_id,end_id,type\na,b,kin\nb,c,kin\n", "person,friend\na,b\nb,c\n",
                           "wer,wen,relation\na,b,kennt\nb,c,mag\n", "0,1\na,b\nb,c\n",
                           "Flights from here to there\n\norigin,dest\na,b\nb,c\n"}) {
    EXPECT_EQ(outcome(text), "a-b b-c") << text;
  }
  expect_graphs({
      {"wer,wen,wie\na,b,x\nb,c,x\nc,a,x\na,c,x\n", "a-b a-c b-c"},
      {"wer,wen\nAda,Bo\nBo,Cy\nCy,Di\n", "Ada-Bo Bo-Cy Cy-Di"},
      {"ada,bo,kin\nbo,cy,kin\n", "ada-bo bo-cy"},
      {"# a heading\nx y\nb c\n", "b-c x-y"},
      {":START_ID,since:int,:END_ID,:TYPE\na,1,b,KNOWS\n", "a>b"},
      {":START_ID(Person),:END_ID(Film)\n1,1\n", "1>1_2"},
  });
  EXPECT_EQ(edge_columns(":START_ID,since:int,:END_ID,:TYPE\na,1,b,KNOWS\n"),
            "since:integer=1 TYPE:text=KNOWS");
  expect_questions({{"wer,wen,wie\nada,bo,gut\ncy,di,sehr\n", "--header or --no-header"}});
}

TEST_F(Meanings, AFirstLineMayGiveTheSize) {
  expect_graphs({
      {"4 4\n0 1\n1 2\n0 2\n2 3\n", "0-1 0-2 1-2 2-3"},
      {"5 2\n1 2 7\n2 3 8\n", "1-2=7 2-3=8 4 5"},
      {"3 3 2\n1 2\n2 3\n", "1-2 2-3"},
      {"4 3\n1 2\n2 3\n", "1-2 2-3 3-4"},
      {"900 2\n1 2\n2 3\n", "1-2 2-3 2-900"},
  });
  expect_questions({{"3 2\n2 1\n1 0\n", "--no-header or --skip-lines 1"},
                    {"3 30\n0 1\n1 2\n", "only 2 follow"}});
  const std::string body = lines(9000, [](int row) { return std::array{row % 97, row % 89}; });
  EXPECT_EQ(load("97 9000\n" + body).graph->row_count(), 9000U);
  EXPECT_EQ(load("97 9000\n" + body + "1 500\n").graph->row_count(), 9002U);
}

TEST_F(Meanings, ALoneNumberMayGiveTheSize) {
  expect_questions({{"4\n0 1\n1 2\n2 3\n", "--no-header or --skip-lines 1"},
                    {"3\n5 7\n7 9\n9 5\n", "--no-header or --skip-lines 1"},
                    {"4\n3\n0 1\n1 2\n2 3\n", "--no-header or --skip-lines 2"}});
  expect_graphs({{"0\n1 2\n2 3\n", "0 1-2 2-3"}, {"4\n1 2\n2 3\n5\n", "1-2 2-3 4 5"}});
}

TEST_F(Meanings, ColumnsThatPandasNumberedAreNoEdge) {
  const std::string ring = "1,2\n1,3\n1,4\n2,3\n2,4\n3,4\n";
  const char* const option = "--header or --no-header";
  expect_questions({{"0,1\n17,23\n23,9\n9,17\n9,0\n1,9\n", option},
                    {"0,1\n" + ring, option},
                    {"0,1,2\n0,2,.5\n0,3,.2\n1,2,.1\n1,3,.7\n2,3,.4\n", option},
                    {"0,1,2\n0,1,4\n0,3,2\n1,2,1\n1,3,7\n2,3,4\n", option}});
  expect_graphs({{"0,1\n0,2\n" + ring, "0-1 0-2 1-2 1-3 1-4 2-3 2-4 3-4"},
                 {"0,1\n1,2\n2,3\n3,4\n4,5\n5,6\n", "0-1 1-2 2-3 3-4 4-5 5-6"}});
}

// Rows of bare numbers have a reader of their own.
TEST_F(Meanings, BareNumbersReadAsOtherRowsDo) {
  const std::string body = lines(20'000, [](int row) { return std::array{row, row / 2}; });
  std::string bare = "5 6\n007 7\n16777216\t123456789\n" + body + "30000\n";
  for (int row = 0; row < 20'000; ++row)
    bare += std::to_string(40'000 + row) + (row == 15'000 ? " 3\n" : "\n");
  std::string padded;
  for (std::size_t at = bare.find(" \n"); at != std::string::npos; at = bare.find(" \n", at))
    bare.erase(at, 1);
  for (const char character : bare)
    padded += character == '\n' ? std::string(" \n") : std::string(1, character);
  const LoadedGraph quick = load(bare);
  const LoadedGraph careful = load(padded);
  EXPECT_EQ(quick.graph->vertex_count(), 20'000 + 3 + 1 + 20'000);
  EXPECT_EQ(quick.notes, careful.notes);
  EXPECT_TRUE(outcome(bare) == outcome(padded));
}

TEST_F(Meanings, TheEndsNeedNotComeFirst) {
  for (const char* text :
       {"id,user1,user2\n1,a,b\n2,b,c\n", "1,a,b\n2,b,c\n", "2020-01-01,a,b\n2020-01-02,b,c\n",
        "net,node_i,node_j\n1,a,b\n1,b,c\n", "when,wer,wen\n9,a,b\n3,b,c\n",
        "a\tknows\tb\nb\tknows\tc\n",
        "who,whom,from,to\na,b,2001-01-01,2002-01-01\nb,c,2003-01-01,2004-01-01\n",
        "src_port,dst_port,src_ip,dst_ip\n1,2,a,b\n2,1,b,c\n"}) {
    EXPECT_EQ(outcome(text), "a-b b-c") << text;
  }
  const auto contacts = load(lines(60, [](int row) {
                          return std::array{20 * row, 5000 + row % 11, 5000 + row % 13};
                        })).graph;
  EXPECT_EQ(contacts->vertex_count(), 13U);
  EXPECT_EQ(names_of(contacts->edge_attributes), std::vector<std::string>{"time"});
  expect_questions({
      {lines(60, [](int row) { return std::array{row, row % 11, row % 13}; }), "--source-column"},
      {"SUID,interaction,name\n7,pp,a (pp) b\n8,pp,b (pp) c\n", "--source-column"},
      {"user_id,movie_id,rating\n1,1,5\n1,2,3\n2,1,4\n", "--two-mode"},
  });
}

TEST_F(Meanings, WeightsThatLookLikeIdsStayWeights) {
  for (const auto line : std::initializer_list<std::array<int, 3> (*)(int)>{
           [](int row) { return std::array{row / 20, 100 + 7 * row, 1 + row % 5}; },
           [](int row) { return std::array{row + 1, row / 2, 1 + row % 9}; },
           [](int row) { return std::array{row, row + 1, 3 * row}; },
           [](int row) { return std::array{0, row + 1, 1 + row * 7 % 300}; }}) {
    const auto graph = load(lines(300, line)).graph;
    EXPECT_TRUE(graph->weighted && graph->edge_count() == 300 && graph->edge_attributes.empty());
  }
}

TEST_F(Meanings, ATimeAnIdOrACodeIsNoWeight) {
  for (const auto& [text, columns] :
       Cases{{"a b 1082040961\nb c 1082041938\n", "time:integer=1082040961|1082041938"},
             {"a b 10-10-2016\nb c 11-10-2016\n", "time:text=10-10-2016|11-10-2016"},
             {"from,to,created_at\na,b,1\nb,c,2\n", "created_at:integer=1|2"},
             {"from,to,order_id\na,b,4\nb,c,2\n", "order_id:integer=4|2"},
             {"a,b,007\nb,c,010\n", "column_3:text=007|010"},
             {"a b kin\nb c kin\n", "column_3:text=kin|kin"},
             {"from,to,n,kind\na,b,4,x\nb,c,2,y\n", "n:integer=4|2 kind:text=x|y"}}) {
    EXPECT_EQ(outcome(text), "a-b b-c") << text;
    EXPECT_EQ(edge_columns(text), columns);
  }
  EXPECT_FALSE(load(lines(90, [](int row) {
                 return std::array{row % 3, 3 + row % 5, 7 * row};
               })).graph->weighted);
  expect_graphs({
      {"from,to,travel_time\na,b,4\n", "a-b=4"},
      {"from,to,amount\na,b,1082040961\n", "a-b=1082040961"},
      {"a b 4\nb c NA\n", "a-b=4 b-c=1"},
      {"protein1 protein2 fusion combined_score\nA B 0 9\n", "A-B=9"},
  });
  options.weight_column = "3";
  EXPECT_EQ(outcome("a b 1082040961\n"), "a-b=1082040961");
}

TEST_F(Meanings, SnapAndKonectDeclareDirectionAndSides) {
  const std::string snap =
      "# Directed graph (each unordered pair of nodes is saved once): x\n1\t2\n2\t1\n";
  const std::string two_sides = "% bip unweighted\n% 3 2 2\n1 1\n1 2\n2 2\n";
  expect_graphs({{snap, "1-2"},
                 {snap + "2\t3\n", "1>2 2>1 2>3"},
                 {"% asym posweighted\n1 2 3 1600000000\n", "1>2=3"},
                 {"% sym unweighted\n1 2 1 1600000000\n", "1-2"},
                 {two_sides, "1-1_2 1-2_2 2-2_2"}});
  EXPECT_EQ(attributes(load(two_sides).graph->attributes), "side:integer=1|1|2|2");
  options.directed = false;
  expect_graphs({{snap + "2\t3\n", "1-2 2-3"}, {two_sides, "1-1 1-2 2-2"}});
  options.two_mode = true;
  expect_graphs({{"a x\nb x\n", "a-x b-x"}, {"graph { a -- b -- a_2 }", "a-b_2 a_2_2-b"}});
}

TEST_F(Meanings, MatricesReadAsPeopleFillThemIn) {
  for (const char* text :
       {",a,b,c\na,NA,4,0\nb,4,NA,2\nc,0,2,NA\n", "\ta\tb\tc\na\t-\t4\t0\nb\t4\tX\t2\nc\t0\t2\t-\n",
        ",a,b,c\na,,,\nb,4,,\nc,0,2,\n", ",a,b,c\na,NA,4,0\nb,NA,NA,2\nc,NA,NA,NA\n",
        "a b c\na 0\nb 4 0\nc 0 2 0\n", ",a,b,c\na,0,4,0\nb,4.0000000001,0,2\nc,0,2,0\n",
        "Var1,Var2,value\na,a,NA\na,b,4\na,c,0\nb,a,4\nb,b,NA\nb,c,2\nc,a,0\nc,b,2\nc,c,NA\n"}) {
    EXPECT_EQ(outcome(text), "a-b=4 b-c=2") << text;
  }
  expect_graphs({
      {"\"\",\"A.B\",\"X1\"\n\"A B\",0,1\n\"1\",1,0\n", "1-A B"},
      {",a,b\na,0,1000001\nb,1000002,0\n", "a>b=1000001 b>a=1000002"},
      {"0\n4 0\n0 2 0\n0 0 1 0\n", "1-2=4 2-3=2 3-4=1"},
      {",choir,chess\nIda,1,1\nJon,0,1\nKim,0,0\n", "Ida-chess Ida-choir Jon-chess Kim"},
      {"name,choir,chess,go\nIda,x,,\nJon,,x,x\n", "Ida-choir Jon-chess Jon-go"},
      {"a b 1\na c 0\nb d 0\nc d 1\n", "a-b=1 a-c=0 b-d=0 c-d=1"},
  });
  const std::string oblong = "1 1 0 0\n0 1 1 0\n0 0 0 1\n";
  expect_questions({{oblong, "--two-mode"}});
  options.two_mode = true;
  EXPECT_EQ(outcome(oblong), "1-1_2 1-2_2 2-2_2 2-3_2 3-4_2");
  options = {};
  options.unweighted = true;
  EXPECT_EQ(outcome("a b 1\na c 0\na d 0\nb c 0\nb d 0\nc d 3\n"), "a-b c-d");
}

TEST_F(Meanings, MarksOfRSqlAndPandasAreNoVertices) {
  expect_graphs({
      {"from,to\n1,2\n3,NA\nNULL,4\n\\N,\\N\n", "1-2 3 4"},
      {"from,to\n11,12.0\n12,13.0\n14,\n", "11-12 12-13 14"},
      {"1.000000e+00 2.000000e+00\n", "1-2"},
      {"1.0 1.1\n1 1.1\n", "1-1.1 1.0-1.1"},
      {"\"from\",\"to\"\n\"ash\",\"elm\"\n\"oak\",NA\n", "ash-elm oak"},
      {"from,to\nZA,NA\nNA,BW\n", "BW-NA NA-ZA"},
      {"from,to\nNan,None\n", "Nan-None"},
  });
  const std::string trees = "from,to\nash,elm\noak,NA\n";
  expect_questions(
      {{trees,
        "line 3: 'NA' may be a vertex's id, or mean that there is none; say which with --na"}});
  options.na_is_id = false;
  EXPECT_EQ(outcome(trees), "ash-elm oak");
  options.na_is_id = true;
  EXPECT_EQ(outcome(trees), "NA-oak ash-elm");
}

TEST_F(Meanings, NumbersStayNumbersHoweverTheyAreSpelled) {
  for (const char* text :
       {"from,to,k,x\na,b,k,\"1,234.5\"\nb,c,k,INF\n", "from;to;k;x\na;b;k;1.234,5\nb;c;k;Inf\n",
        "from\tto\tk\tx\na\tb\tk\t1\u00A0234,5\nb\tc\tk\t+inf\n",
        "from,to,k,x\na,b,k,np.float64(1234.5)\nb,c,k,inf\n"}) {
    EXPECT_EQ(edge_columns(text), "k:text=k|k x:real=1234.5|inf") << text;
  }
  EXPECT_EQ(edge_columns("from\tto\tk\tx\na\tb\tINF\t1,250\nb\tc\tINF\t950\n"),
            "k:text=INF|INF x:real=1250|950");
  EXPECT_EQ(edge_columns("from;to;k;x\na;b;0,5;1.250\n"), "k:real=0.5 x:real=1250");
  expect_graphs({{"a;b;1.250,5\nb;c;2.000\n", "a-b=1250.5 b-c=2000"},
                 {"a,b,\"1,250\"\nb,c,2.5\n", "a-b=1250 b-c=2.5"}});
  expect_questions({{"from\tto\tk\tx\na\tb\tk\t1,250\n", "--decimal"}});
}

TEST_F(Meanings, RowsThatLookLikeCommentsDoNotVanishUnsaid) {
  expect_graphs({
      {"#python,#java\n#python,rust\nrust,#go\n", "#go-rust #java-#python #python-rust"},
      {"#a #b\n#b #c\n", "#a-#b #b-#c"},
      {"source,target\n%20a,b\n//cdn,b\n", "%20a-b //cdn-b"},
      {"1,2\n#2,3\n3,4\n", "1-2 3-4"},
  });
  EXPECT_THAT(load("1,2\n#2,3\n3,4\n").notes,
              Contains("Skipped 1 row that had been made a comment, first on line 2."));
  const std::string lists = "ash,elm,oak\nelm,oak\noak,yew\n";
  expect_questions({{lists, "--format adjlist"}});
  options.format = "adjlist";
  expect_graphs({{lists, "ash-elm ash-oak elm-oak oak-yew"}, {"a b # c\nd #e\n", "a-b d"}});
}

TEST_F(Meanings, ReferenceTablesReadRightlyOrAreRefused) {
  WEFT_SKIP_WITHOUT_REFERENCE_DATA();
  std::ifstream expected(reference_path("cases/tables/expected.tsv"));
  std::string line;
  for (std::getline(expected, line); std::getline(expected, line);) {
    Words cells = split_list(line, "\t");
    SCOPED_TRACE(line);
    options = {};
    if (cells[1].starts_with("--encoding ")) {
      options.input.encoding = split_words(cells[1])[1];
      cells.erase(cells.begin() + 1);
    }
    try {
      const auto graph =
          load_graph(*host, reference_path("cases/tables/" + std::string(cells[0])), options).graph;
      const auto truth = [](bool holds) { return holds ? "true" : "false"; };
      const std::array<std::string, 4> found{std::to_string(graph->vertex_count()),
                                             std::to_string(graph->edge_count()),
                                             truth(graph->directed), truth(graph->weighted)};
      for (std::size_t place = 0; place < found.size(); ++place) {
        EXPECT_THAT(cells[place + 1], testing::AnyOf("-", found.at(place)));
      }
      double total = 0;
      for (const double weight : graph->arcs().weights)
        total += graph->directed ? weight : weight / 2;
      EXPECT_NEAR(total, parse_real(cells[6]).value_or(total), 1e-6);
      EXPECT_NE(cells[7], "error");
    } catch (const InputError& error) {
      EXPECT_NE(cells[7], "ok") << error.what();
    }
  }
}

}  // namespace
}  // namespace weft::test
