// Times, two modes, formulas and measures.

#include <cmath>
#include <nlohmann/json.hpp>
#include <set>

#include "engine/project/replay.h"
#include "engine/session/look.h"
#include "tests/rows/session_test.h"
#include "tests/support/reference_data.h"

namespace weft::test {
namespace {

using Json = nlohmann::json;

class Analysts : public SessionTest {
 protected:
  State given(const GraphPointer& graph) const {
    return after({}, GivenStep{std::make_shared<GraphVersion>(first_version(graph))});
  }

  static std::vector<Offset> edges_by_period(const Result& result) {
    std::vector<Offset> edges;
    const Json json = Json::parse(result.json);
    for (const Json& period : json["periods"]) edges.push_back(period["graph"]["edges"]);
    return edges;
  }

  Result run_every(const State& state, const std::string& command, const std::string& span) const {
    return after(state, AnalysisStep{.command = command, .arguments = {}, .every = span})
        .findings.back()
        ->result;
  }

  static std::vector<std::string> texts(const State& state, Element element,
                                        const std::string& name) {
    const std::vector<ListedColumn> columns = state.columns();
    const ListedColumn& column = *find_column(columns, element, name);
    std::vector<std::string> cells(column.size());
    for (std::size_t row = 0; row < cells.size(); ++row) cells[row] = column.text(row);
    return cells;
  }
};

std::vector<std::vector<double>> matrix_of(const Graph& graph) {
  const GraphView lists = graph.undirected.view();
  std::vector matrix(lists.vertex_count, std::vector<double>(lists.vertex_count));
  for (Vertex from = 0; from < lists.vertex_count; ++from) {
    for (const Offset arc : lists.arcs(from)) matrix[from][lists.targets[arc]] = lists.weight(arc);
  }
  return matrix;
}

TEST_P(Analysts, ConstraintAndEigenvectorMeetTheirDefinitions) {
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    const Vertex count = 40 * seed;
    Edges edges = random_skewed_edges(count, 4 * count, seed);
    for (Vertex vertex = 1; vertex < count; ++vertex) edges.emplace_back(vertex - 1, vertex);
    const GraphPointer graph =
        from_edges(count, edges, random_whole_weights(edges.size(), 1, 9, seed));
    const auto weights = matrix_of(*graph);
    auto shares = weights;
    for (std::vector<double>& row : shares) {
      const double strength = std::reduce(row.begin(), row.end());
      for (double& share : row) share /= strength;
    }
    const std::vector<double> scores = run(given(graph), "eigenvector").columns[0].numbers();
    std::vector<double> constraint(count);
    std::vector<double> multiplied(count);
    for (Vertex ego = 0; ego < count; ++ego) {
      for (Vertex other = 0; other < count; ++other) {
        double invested = shares[ego][other];
        for (Vertex third = 0; third < count; ++third)
          invested += shares[ego][third] * shares[third][other];
        if (weights[ego][other] != 0) constraint[ego] += invested * invested;
        multiplied[ego] += weights[ego][other] * scores[other];
      }
    }
    EXPECT_TRUE(nearly_equal(run(given(graph), "constraint").columns[0].numbers(), constraint));
    const double eigenvalue = std::ranges::max(multiplied);
    for (Vertex vertex = 0; vertex < count; ++vertex)
      EXPECT_NEAR(multiplied[vertex] / eigenvalue, scores[vertex], 1e-5);
  }
}

TEST_P(Analysts, HubsPointAtAuthorities) {
  const Result result = run(given(from_edges(4, {{0, 2}, {0, 3}, {1, 2}}, {}, true)), "hits");
  const double golden = (std::sqrt(5) - 1) / 2;
  EXPECT_TRUE(nearly_equal(result.columns[0].numbers(), {1, golden, 0, 0}));
  EXPECT_TRUE(nearly_equal(result.columns[1].numbers(), {0, 0, 1, golden}));
}

TEST_P(Analysts, ALargeGraphsDistancesAreMarkedAsEstimates) {
  const Result small = run(open("grid:20x30"), "summary");
  EXPECT_EQ(number_in(small, "diameter"), 48);
  EXPECT_NEAR(number_in(small, "mean_distance"), 50.0 / 3, 1e-9);
  EXPECT_TRUE(Json::parse(small.json)["exact"]);
  const Result large = run(open("grid:500x500"), "summary");
  EXPECT_FALSE(Json::parse(large.json)["exact"]);
  EXPECT_NEAR(number_in(large, "mean_distance"), 1000.0 / 3, 25);
}

TEST_P(Analysts, AProjectionCountsSharedNeighbours) {
  std::string text = "person,club\n";
  std::map<std::string, std::set<Vertex>> clubs;
  for (const auto& [person, club] : random_skewed_edges(90, 500, 3)) {
    text.append("p").append(std::to_string(person)).append(",c").append(std::to_string(club)) +=
        '\n';
    clubs["p" + std::to_string(person)].insert(club);
  }
  OpenOptions options;
  options.two_mode = true;
  const State state = open_text(text, options);
  const State projected = after(state, SideProjection{});
  const Graph& graph = projected.graph();
  const auto weights = matrix_of(graph);
  ASSERT_EQ(graph.vertex_count(), clubs.size());
  for (Vertex one = 0; one < graph.vertex_count(); ++one) {
    for (Vertex other = 0; other < one; ++other) {
      const std::set<Vertex>& theirs = clubs[graph.ids.text(other)];
      EXPECT_EQ(weights[one][other],
                std::ranges::count_if(clubs[graph.ids.text(one)],
                                      [&](Vertex club) { return theirs.contains(club); }));
    }
  }
  EXPECT_EQ(estimate_projection(state.graph(), {}, context().progress()).edges, graph.edge_count());
}

TEST_P(Analysts, AProjectionThatCannotFitIsRefusedAtOnce) {
  std::string text = "person,club\n";
  for (int person = 0; person < 400'000; ++person)
    text.append(std::to_string(person)).append(",all\n");
  OpenOptions options;
  options.two_mode = true;
  const State state = open_text(text, options);
  EXPECT_THROW(after(state, SideProjection{}), ResourceError);
  EXPECT_THROW(after(open("grid:3x3"), SideProjection{}), UsageError);
}

TEST_P(Analysts, AnIntervalIsInEveryPeriodThatItTouches) {
  const State state =
      open_text("source,target,start,end\na,b,2001,2003\nb,c,2002,2002\nc,d,2004,\n");
  EXPECT_THAT(edges_by_period(run_every(state, "components", "1")), ElementsAre(1, 2, 1, 1));
}

TEST_P(Analysts, AmbiguousDatesAreAskedAboutAndABadOneNamesItsLine) {
  OpenOptions options;
  options.from = "2024-03-01";
  const std::string text =
      "source,target,date\na,b,01/02/2024\nb,c,02/03/2024\nc,d,04/01/2024\nd,e,05/01/2024\n";
  EXPECT_THAT([&] { open_text(text, options); }, ThrowsMessage<UsageError>(HasSubstr("day-first")));
  options.date_order = "day-first";
  EXPECT_EQ(open_text(text, options).graph().edge_count(), 1);
  options.date_order = "month-first";
  EXPECT_EQ(open_text(text, options).graph().edge_count(), 2);
  EXPECT_THAT([&] { open_text(text + "e,f,02/30/2024\n", options); },
              ThrowsMessage<InputError>(testing::ContainsRegex("input.*6.*02/30/2024")));
}

TEST_P(Analysts, IntervalsAndDatesAreKnownInTheirUsualSpellings) {
  OpenOptions options;
  options.from = "2020-03-26";
  for (const char* const text :
       {"from,to,start,end\na,b,01/02/2020,25/03/2020\nb,c,05/01/2020,03/04/2020\n",
        "from,to,Start,End\na,b,2020-02-01,2020-03-25\nb,c,2020-01-15,2020-04-03\n",
        "from,to,ended_at,started_at\na,b,2020-03-25,2020-02-01\nb,c,2020-04-03,2020-01-15\n",
        "from,to,date\na,b,20200325\nb,c,20200326\n",
        "from,to,time\na,b,2020-03-25 23:00:00 UTC\nb,c,2020-03-26 10:00:00 UTC\n"}) {
    const State state = open_text(text, options);
    ASSERT_EQ(state.graph().edge_count(), 1) << text;
    EXPECT_EQ(state.graph().undirected.view().degree(0), 0) << text;
  }
}

TEST_P(Analysts, AConditionComparesDatesAsTimes) {
  const State state = open_text(
      "from,to,booked,paid,ts\na,b,28/01/2024,03/02/2024,1706745600\nb,c,05/03/2024,04/02/"
      "2024,1706745599\n");
  for (const char* const condition :
       {"paid > booked", "month(booked) = 1", "ts >= '2024-02-01'", "month(ts) = 2",
        "ts > 1706745599", "booked = '28/01/2024'"}) {
    const State filtered = rows_where(state, condition);
    EXPECT_EQ(filtered.graph().edge_count(), 1) << condition;
    EXPECT_EQ(filtered.graph().undirected.view().degree(0), 1) << condition;
  }
  EXPECT_THAT(
      [&] { rows_where(open_text("from,to,paid\na,b,03/02/2024\n"), "paid > '2024-01-01'"); },
      ThrowsMessage<UsageError>(HasSubstr("--dates")));
}

TEST_P(Analysts, JoinsKnowTheSidesAndTellRepeatedRowsApart) {
  OpenOptions options;
  options.two_mode = true;
  const std::string ratings = "user,film,year\n1,1,2020\n1,1,2021\n2,1,2020\n";
  const State state = open_text(ratings, options);
  JoinStep films{folder.write("films.csv", "film,title\n1,Alien\n"), {}};
  EXPECT_THAT([&] { after(state, films); },
              ThrowsMessage<InputError>(HasSubstr("--join-by side-2")));
  films.options.graph_attribute = "side-2";
  const State titled = after(state, films);
  for (Vertex vertex = 0; vertex < 3; ++vertex)
    EXPECT_EQ(texts(titled, Element::kVertex, "title")[vertex],
              state.graph().ids[vertex] == "1_2" ? "Alien" : "");
  const JoinStep stars{folder.write("stars.csv", "user,film,year,stars\n1,1,2021,5\n1,1,2020,3\n"),
                       {},
                       {},
                       Element::kEdge};
  EXPECT_THAT(texts(after(state, stars), Element::kEdge, "stars"), ElementsAre("3", "5", ""));
}

TEST_P(Analysts, AProjectionIsReplayed) {
  OpenOptions options;
  options.two_mode = true;
  options.projection.side = 1;
  options.from = "2021";
  const State state =
      open_text("person,event,year\nA,x,2020\nB,x,2020\nB,y,2021\nC,y,2021\n", options);
  std::vector<std::string> warnings;
  EXPECT_EQ(replay(resources(), state, warnings).graph().edge_count(), 1);
  EXPECT_THAT(warnings, testing::IsEmpty());
}

TEST_P(Analysts, CommunitiesKeepTheirNumbersFromPeriodToPeriod) {
  // The second clique outgrows the first, which alone would swap their numbers. Nothing
  // happens in the year between.
  std::string text = "source,target,year\n";
  for (const auto& [prefix, size, year] :
       {std::tuple("a", 5, 2001), {"b", 4, 2001}, {"a", 5, 2003}, {"b", 7, 2003}}) {
    for (int one = 0; one < size; ++one) {
      for (int other = 0; other < one; ++other)
        text +=
            (std::ostringstream() << prefix << one << ',' << prefix << other << ',' << year << '\n')
                .str();
    }
  }
  const Table columns = run_every(open_text(text), "communities", "1").columns;
  ASSERT_EQ(columns.size(), 3);
  EXPECT_FALSE(columns[1].has(0));
  EXPECT_NE(columns[0].integer(0), columns[0].integer(5));
  for (const Vertex vertex : {0, 5})
    EXPECT_EQ(columns[2].integer(vertex), columns[0].integer(vertex));
}

TEST_P(Analysts, FiltersAreSwitchedOffNegatedAndJoinedByOr) {
  const State state = open_text("source,target,kind\na,b,x\nb,c,y\nc,d,z\nd,e,z\n");
  std::vector filters{where(Element::kEdge, "kind = 'x'"), where(Element::kEdge, "kind = 'z'")};
  const auto edges = [&] { return after(state, FilterStep{filters}).graph().edge_count(); };
  EXPECT_EQ(edges(), 0);
  filters[1].is_alternative = true;
  EXPECT_EQ(edges(), 3);
  filters[1].is_negated = true;
  EXPECT_EQ(edges(), 2);
  filters[1].is_off = true;
  EXPECT_EQ(edges(), 1);
  filters[0].is_off = true;
  EXPECT_EQ(edges(), 4);
}

TEST_P(Analysts, ColumnsAreDefinedRenamedRetypedAndJoinedOntoEdges) {
  using enum ColumnEdit::Kind;
  State state = open_text("source,target,fare,kind\na,b,10,x\nb,c,0,y\na,b,4,y\n");
  StepReport report;
  state = apply(resources(), state,
                ColumnEdit{kDefine, Element::kEdge, "share", "20 / fare + target.degree"}, &report);
  EXPECT_THAT(texts(state, Element::kEdge, "share"), ElementsAre("4", "", "7"));
  EXPECT_THAT(report.notes, ElementsAre(HasSubstr("1 row of 3")));
  set_look(state, "edge-color=kind");
  state = after(state, ColumnEdit{kRename, Element::kEdge, "kind", "class"});
  EXPECT_EQ(state.appearance.edge_colour.column, "class");
  EXPECT_THROW(after(state, ColumnEdit{kRename, Element::kEdge, "class", "fare"}), Error);
  EXPECT_THROW(
      after(rows_where(state, "class = 'x'"), ColumnEdit{kDelete, Element::kEdge, "class"}),
      UsageError);
  state = after(state, JoinStep{folder.write("km.csv", "source,target,km,note\nb,a,7,n\nx,y,1,m\n"),
                                {},
                                {},
                                Element::kEdge,
                                {"km"}});
  EXPECT_THAT(texts(state, Element::kEdge, "km"), ElementsAre("7", "", "7"));
  EXPECT_EQ(find_column(state.graph().edge_attributes, "note"), nullptr);
}

TEST_P(Analysts, TheLookNamesWhatIsWrongAndOutlastsAnAnalysis) {
  State state = open("planted:3x10");
  EXPECT_THAT([&] { set_look(state, "sise=degree"); },
              ThrowsMessage<UsageError>(HasSubstr("did you mean 'size'")));
  EXPECT_THAT([&] { set_look(state, "edges=wavy"); },
              ThrowsMessage<UsageError>(HasSubstr("bundled")));
  EXPECT_EQ(after(state, AnalysisStep{"communities", {}}).appearance.colour.column, "community");
  set_look(state, "color=degree");
  EXPECT_EQ(after(state, AnalysisStep{"communities", {}}).appearance.colour.column, "degree");
}

TEST_P(Analysts, PublishedValuesAreMet) {
  WEFT_SKIP_WITHOUT_REFERENCE_DATA();
  EXPECT_THAT(edges_by_period(run_every(open(reference_path("graphs/hospital-contacts.csv.gz")),
                                        "degree", "1d")),
              ElementsAre(179, 474, 452, 422, 326));
  OpenOptions directed;
  directed.directed = true;
  const Result summary = run(open(reference_path("graphs/email-Eu-core.txt"), directed), "summary");
  for (const auto& [key, value] : std::map<std::string, double>{{"density", 0.024706},
                                                                {"reciprocity", 0.711220},
                                                                {"diameter", 7},
                                                                {"mean_distance", 2.652819},
                                                                {"transitivity", 0.267392},
                                                                {"mean_clustering", 0.399355}})
    EXPECT_NEAR(number_in(summary, key), value, 1e-6) << key;
  OpenOptions people;
  people.projection.side = 1;
  people.weight_as = WeightMeaning::kIgnored;
  const State revere = open(reference_path("graphs/revere.csv"), people);
  EXPECT_EQ(revere.graph().edge_count(), 9706);
  const RankedRow broker = run(revere, "betweenness").columns[0].summary().top[0];
  EXPECT_EQ(revere.graph().ids[broker.row], "Revere.Paul");
  EXPECT_NEAR(broker.value, 4371.60, 0.01);
}

WEFT_TEST_ON_EACH_BACKEND(Analysts);

}  // namespace
}  // namespace weft::test
