#include "tests/rows/session_test.h"

#include "engine/graph/edge_numbers.h"
#include "engine/project/project_file.h"
#include "engine/session/export.h"
#include "engine/table/categories.h"

namespace weft::test {
namespace {

class Session : public SessionTest {
 protected:
  /// Two triangles and a bridge on Monday; another bridge, and a repeat, on Tuesday.
  State days() const {
    return open_text(
        "source,target,day\na,b,Mon\nb,c,Mon\nc,a,Mon\nd,e,Mon\ne,f,Mon\nf,d,Mon\nc,d,Mon\na,f,"
        "Tue\na,b,Tue\n");
  }
  /// From a to c there is a light road and a heavy detour, whose first leg is doubled.
  State roads(const std::string& column) const {
    return open_text("source,target," + column + "\na,c,1\na,b,10\na,b,30\nb,c,10\n");
  }

  static std::vector<std::string> names(const State& state) {
    std::vector<std::string> all;
    for (const ListedColumn& column : state.columns()) {
      if (column.element == Element::kVertex && column.origin != ListedColumn::Origin::kHierarchy)
        all.push_back(column.name);
    }
    return all;
  }
  static double weight(const State& state, Vertex source, Vertex target) {
    const EdgeNumbers numbers(state.graph());
    return numbers.weight(numbers.find(source, target).value_or(0));
  }
  std::string exported(const State& state, const std::string& name, TableContent content) const {
    std::vector<std::string> cautions;
    SaveOptions options = columns_to_export(state, cautions);
    options.table = content;
    save_graph(resources().host.progress(), state.graph(), folder.path(name), options);
    return folder.read(name);
  }
};

TEST_P(Session, AJoinedColumnNeverReplacesAResultNorAResultAColumn) {
  const JoinStep join{folder.write("people.csv", "id,community\na,north\nb,south\n"), {}};
  const State found = after(days(), AnalysisStep{"communities", {}});
  const State joined = after(found, join);
  EXPECT_THAT(names(joined), ElementsAre("community_2", "degree", "community"));
  EXPECT_FALSE(joined.shown->stale);
  EXPECT_EQ(
      find_column(joined.columns(), Element::kVertex, joined.appearance.colour.column)->numbers(),
      found.shown->result.columns[0].numbers());

  const State other_way = after(after(days(), join), AnalysisStep{"communities", {}});
  EXPECT_THAT(names(other_way), ElementsAre("community", "degree", "community_2"));
  EXPECT_EQ(other_way.appearance.colour.column, "community_2");
}

TEST_P(Session, ResultsOfDifferentScopesStandSideBySide) {
  State state = after(days(), AnalysisStep{"communities", {}});
  state.appearance.group_titles["community"]["0"] = "Elders";
  const std::vector<double> first = state.shown->result.columns[0].numbers();
  state = after(rows_where(state, "day = 'Tue'"), AnalysisStep{"communities", {}});
  state = after(state, AnalysisStep{"communities", {}});  // the same scope again replaces
  ASSERT_EQ(state.findings.size(), 2);
  EXPECT_EQ(state.findings[0]->marked_title(), "Communities – stale");
  EXPECT_EQ(state.findings[1]->marked_title(), "Communities – day = 'Tue'");

  state = after(state, FilterStep{});
  EXPECT_FALSE(state.findings[0]->stale);
  EXPECT_EQ(state.findings[0]->result.columns[0].numbers(), first);
  state.has_been_drawn = true;
  EXPECT_THAT(exported(state, "v.csv", TableContent::kVertices),
              testing::AllOf(HasSubstr("community,community_title,"), HasSubstr(",0,Elders,")));
}

TEST_P(Session, WeightsHaveOneMeaning) {
  const auto through_b = [&](const State& state) {
    return run(state, "betweenness").columns[0].number(2);
  };
  const State lengths = roads("km");
  EXPECT_EQ(weight(lengths, 0, 2), 10);
  EXPECT_EQ(through_b(lengths), 0);
  const State strengths = roads("count");
  EXPECT_EQ(weight(strengths, 0, 2), 40);
  EXPECT_EQ(through_b(strengths), 1);
  EXPECT_NEAR(run(strengths, "distances", {{"source", "a"}}).columns[0].number(1), 0.125, 1e-6);
  // To everything else, a length is 1 over a strength.
  EXPECT_TRUE(nearly_equal(run(lengths, "pagerank").columns[0].numbers(),
                           run(open_text("source,target,count\na,c,10\na,b,1\nb,c,1\n"), "pagerank")
                               .columns[0]
                               .numbers()));

  const State unknown = roads("weight");
  EXPECT_THAT([&] { through_b(unknown); },
              ThrowsMessage<UsageError>(HasSubstr("--weight-as strength")));
  EXPECT_EQ(run(unknown, "distances", {{"source", "a"}}).columns[0].number(2), 10);
  const State ignored = after(unknown, WeighStep{{WeightMeaning::kIgnored}});
  EXPECT_EQ(through_b(ignored), 0);
  EXPECT_EQ(weight(after(ignored, WeighStep{{WeightMeaning::kLength}}), 0, 2), 10);
  EXPECT_EQ(weight(after(lengths, WeighStep{{WeightMeaning::kLength, MergeRule::kSum}}), 0, 2), 40);
}

TEST_P(Session, AMissingLengthStaysMissingAndIsNeverTheShortest) {
  OpenOptions options;
  options.weight_column = "km";
  const State gaps = open_text("source,target,km\na,b,5\na,b,\nb,c,\n", options);
  save_project(resources().host.progress(), {gaps}, folder.path("gaps.weft"));
  for (const State& state :
       {gaps, rows_where(gaps, "source != 'x'"), open(folder.path("gaps.weft"))}) {
    EXPECT_EQ(weight(state, 0, 1), 5);
    EXPECT_EQ(weight(state, 1, 2), 1);
    EXPECT_EQ(rows_where(state, "km is null").graph().row_count(), 2);
    EXPECT_EQ(weight(after(state, WeighStep{{WeightMeaning::kStrength}}), 0, 1), 6);
    EXPECT_THAT(exported(state, "g.csv", TableContent::kGraph),
                HasSubstr("a,b,5,Undirected\na,b,,Undirected\n"));
  }
}

TEST_P(Session, APlainUndirectedRowKeepsItsSourceAndItsTarget) {
  const State plain = open_text("source,target,amount\nann,bob,10\ncy,ann,20\ncy,bob,5\n");
  ASSERT_FALSE(plain.graph().rows);
  save_project(resources().host.progress(), {plain}, folder.path("plain.weft"));
  for (const State& state : {plain, open(folder.path("plain.weft"))}) {
    EXPECT_EQ(rows_where(state, "source = 'cy' and amount > 0").graph().row_count(), 2);
    EXPECT_THAT(exported(state, "g.csv", TableContent::kGraph),
                HasSubstr("\nann,bob,10,Undirected\ncy,ann,20,"));
    EXPECT_THAT(exported(after(state, FilterStep{{where(Element::kVertex, "id != 'bob'")}}),
                         "g.csv", TableContent::kGraph),
                HasSubstr("\ncy,ann,20,"));
  }
}

TEST_P(Session, CellsKeepTheirSpellingThroughFiltersEditsAndProjects) {
  const std::string rows =
      "a,b,Undirected,1.10,2024-03-01T23:30:00-05:00\nb,c,Undirected,1.1,2024-06-01T08:00:00-04:"
      "00\n";
  State state = open_text("source,target,type,version,sent\nc,d,Undirected,2.0,\n" + rows);
  state = after(rows_where(state, "version < 2"),
                Edit{Edit::Kind::kSetEdgeAttribute, {"c", "d"}, "version", "3e0"});
  save_project(resources().host.progress(), {state}, folder.path("p.weft"));
  state = open(folder.path("p.weft"));
  EXPECT_THAT(exported(state, "g.csv", TableContent::kEdges), testing::EndsWith(rows));
  EXPECT_EQ(
      number_in(run(state, "match", {{"pattern", "x-[\"1.10\"]-y"}, {"edge-label", "version"}}),
                "count"),
      1);
}

TEST_P(Session, AFilteredProjectNumbersItsGroupsAsBefore) {
  const State state = rows_where(
      open_text("source,target,kind\na,b,x\nb,c,x\nc,d,x\nd,e,y\ne,f,y\nf,g,z\n"), "kind != 'x'");
  save_project(resources().host.progress(), {state}, folder.path("p.weft"));
  const auto codes = [](const State& of) {
    return codes_of(as_categories(*find_column(of.graph().edge_attributes, "kind")));
  };
  EXPECT_THAT(codes(state), ElementsAre(1, 1, 2));
  EXPECT_EQ(codes(open(folder.path("p.weft"))), codes(state));
}

TEST_P(Session, CountingWeighsAnEdgeByItsVisibleRows) {
  const State counted = after(days(), WeighStep{{.chosen_merge = MergeRule::kCount}});
  EXPECT_EQ(weight(counted, 0, 1), 2);
  EXPECT_EQ(weight(rows_where(counted, "day = 'Tue'"), 0, 1), 1);
}

TEST_P(Session, EditingACellChangesOneRowAndCopiesNoList) {
  const Edit edit{Edit::Kind::kSetEdgeAttribute, {"a", "b"}, "day", "Wed", 8};
  const State before = after(rows_where(days(), "source = 'a'"), AnalysisStep{"cores", {}});
  const State edited = after(before, edit);
  EXPECT_EQ(edited.graph().undirected.targets.data(), before.graph().undirected.targets.data());
  EXPECT_EQ(edited.stage->whole.version->graph->undirected.targets.data(),
            before.stage->whole.version->graph->undirected.targets.data());
  EXPECT_FALSE(edited.shown->stale);
  EXPECT_EQ(exported(edited, "e.csv", TableContent::kEdges),
            "Source,Target,Type,day\na,b,Undirected,Mon\na,f,Undirected,Tue\na,b,Undirected,Wed\n");
  // A filter that reads the cell sees its new value.
  EXPECT_EQ(after(rows_where(days(), "day = 'Tue'"), edit).graph().row_count(), 1);
}

TEST_P(Session, EveryRowSurvivesEachFormatThatCanHoldIt) {
  const State state = open_text(
      "source,target,weight,date\na,b,5,2020-01-01\na,b,7,2020-02-01\nb,a,9,2020-03-01\n");
  for (const char* const name : {"g.csv", "g.tsv", "g.graphml", "g.gexf", "g.json", "g.dot"}) {
    exported(state, name, TableContent::kGraph);
    EXPECT_EQ(exported(open(folder.path(name)), "again.csv", TableContent::kGraph),
              exported(state, "first.csv", TableContent::kGraph))
        << name;
  }
  EXPECT_THAT(folder.read("first.csv"), HasSubstr("b,a,9,Undirected,2020-03-01"));
  EXPECT_THAT(save_graph(resources().host.progress(), state.graph(), folder.path("g.graph")),
              testing::Contains(HasSubstr("3 rows became 1")));
}

WEFT_TEST_ON_EACH_BACKEND(Session);

}  // namespace
}  // namespace weft::test
