#include <gmock/gmock.h>

#include <cmath>
#include <numeric>

#include "engine/explore/edit.h"
#include "engine/explore/filter.h"
#include "engine/explore/overview.h"
#include "engine/explore/plot.h"
#include "engine/explore/row_order.h"
#include "tests/engine/analysis_test.h"

namespace weft::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsNan;
using testing::ThrowsMessage;

std::string joined(const Column& column) {
  std::string all;
  for (std::size_t row = 0; row < column.size(); ++row) (all += column.text(row)) += ',';
  return all;
}

/// Each edge as "0-1:weight".
std::string edges_of(const Graph& graph) {
  std::string all;
  for_each_edge(graph, Progress(), [&](const NumberedEdge& edge) {
    all += std::string(graph.ids[edge.source]) + '-' + std::string(graph.ids[edge.target]) + ':' +
           std::to_string(static_cast<int>(edge.weight)) + ' ';
  });
  return all;
}

class Explore : public AnalysisTest {
 protected:
  /// A triangle 0 1 2 with the tail 2 3 4, a loop at 3, and the pair 5 6.
  static GraphVersion sample(bool directed = false) {
    Graph graph = *from_edges(7, {{0, 1}, {0, 2}, {1, 2}, {2, 3}, {3, 4}, {5, 6}, {3, 3}},
                              {1, 2, 3, 4, 5, 6, 7}, directed,
                              {column_of("tag", {"a", "b", "c", "d", "e", "f", "loop"})});
    graph.attributes = {column_of("team", {"red", "blue", "blue", "", "red", "blue", "green"}),
                        column_of("score", {"-1.5", "10", "9", "2", "", "9", "0"})};
    return first_version(std::make_shared<Graph>(std::move(graph)));
  }

  GraphVersion filtered(const std::vector<Filter>& filters) {
    GraphVersion version = sample();
    Residence residence;
    for (const Filter& filter : filters)
      version = apply_filter(host(), context(), residence, version, {&filter, 1}, {});
    return version;
  }

  std::string left_by(const std::vector<Filter>& filters) {
    return joined(filtered(filters).graph->ids);
  }
  GraphVersion edited(const GraphVersion& version, const Edit& edit) {
    return apply_edit(host(), version, edit);
  }
  Context& host() { return *host_; }

 private:
  std::shared_ptr<Context> host_ = create_host_context();
};

TEST_P(Explore, APartKeepsWeightsLoopsAndAttributes) {
  for (const bool directed : {false, true}) {
    const Graph part = take_part(host(), *sample(directed).graph, {{1, 2, 3, 6}});
    EXPECT_EQ(part.directed, directed);
    EXPECT_EQ(edges_of(part), "1-2:3 2-3:4 3-3:7 ");
    EXPECT_EQ(joined(part.attributes[0]), "blue,blue,,green,");
    EXPECT_EQ(joined(part.edge_attributes[0]), "c,d,loop,");
  }
}

TEST_P(Explore, AttributesBecomeAmountsOrGroups) {
  const std::vector<ListedColumn> columns = own_columns(sample().graph);
  const ListedColumn& team = *find_column(columns, Element::kVertex, "team");
  EXPECT_FALSE(team.has_amounts());
  EXPECT_THAT(team.groups().category_names(), ElementsAre("blue", "red", "green"));
  EXPECT_THAT(team.groups().numbers(), ElementsAre(1, 0, 0, IsNan(), 1, 0, 2));

  const ListedColumn& score = *find_column(columns, Element::kVertex, "score");
  EXPECT_FALSE(score.offers_groups());
  EXPECT_EQ(score.summary().minimum, -1.5);
  EXPECT_EQ(score.summary().maximum, 10);
  EXPECT_EQ(score.summary().top.size(), 6);
  EXPECT_EQ(score.summary().top[1].row, 2);
  EXPECT_THAT(find_column(columns, Element::kEdge, "weight")->numbers(),
              ElementsAre(1, 2, 3, 4, 5, 6));
}

TEST_P(Explore, EachKindOfFilterKeepsWhatItSays) {
  using enum Filter::Kind;
  EXPECT_EQ(left_by({{kGiant}}), "0,1,2,3,4,");
  EXPECT_EQ(left_by({{.kind = kCore, .steps = 2}}), "0,1,2,");
  EXPECT_EQ(left_by({{.kind = kNeighbourhood, .names = {"4", "6", "gone"}, .steps = 2}}),
            "2,3,4,5,6,");
  EXPECT_EQ(left_by({where(Element::kVertex, range_condition("score", "", "2"))}), "0,3,6,");
  EXPECT_EQ(left_by({where(Element::kVertex, group_condition("team", {"red", "green"}))}),
            "0,4,6,");
  const GraphVersion heavy = filtered({where(Element::kEdge, "weight >= 5 and weight < 7")});
  EXPECT_EQ(heavy.graph->vertex_count(), 7);
  EXPECT_EQ(edges_of(*heavy.graph), "3-4:5 5-6:6 ");
}

TEST_P(Explore, AFilterSeesWhatThoseBeforeItLeft) {
  const Filter hubs = where(Element::kVertex, "degree >= 2");
  EXPECT_EQ(left_by({hubs}), "0,1,2,3,");
  EXPECT_EQ(left_by({hubs, hubs}), "0,1,2,");
  EXPECT_THAT([&] { left_by({{.kind = Filter::Kind::kCore, .steps = 3}}); },
              ThrowsMessage<InputError>(HasSubstr("the 3-core")));
  EXPECT_THAT([&] { left_by({where(Element::kVertex, "team > 2")}); },
              ThrowsMessage<UsageError>(HasSubstr("text")));
}

TEST_P(Explore, EditsKeepTheRestAndColumnsFollowByKey) {
  using enum Edit::Kind;
  const GraphVersion before = sample();
  GraphVersion after = edited(before, {kRemoveVertices, {"0", "6"}});
  after = edited(edited(after, {kAddVertex, {"0"}}), {kAddVertex});
  after = edited(edited(after, {kAddEdge, {"0", "5"}}), {kRemoveEdge, {"3", "2"}});
  after = edited(after, {kSetEdgeAttribute, {"4", "3"}, "weight", "50"});
  after = edited(after, {kSetEdgeAttribute, {"5", "0"}, "tag", "new"});
  after = edited(after, {kSetAttribute, {"1", "6"}, "age", "30"});
  const Graph& graph = *after.graph;
  EXPECT_EQ(joined(graph.ids), "1,2,3,4,5,0,6,");
  EXPECT_EQ(edges_of(graph), "1-2:3 3-4:50 5-0:1 3-3:7 ");
  EXPECT_EQ(joined(graph.edge_attributes[0]), "c,e,loop,new,");
  EXPECT_EQ(joined(graph.attributes[2]), "30,,,,,,30,");
  EXPECT_EQ(graph.attributes[2].type(), ValueType::kInteger);
  EXPECT_EQ(edited(after, {kSetAttribute, {"2"}, "age", "old"}).graph->attributes[2].type(),
            ValueType::kText);

  // The new vertices 0 and 6 are not the old ones.
  const Table carried =
      carry_columns(host(), {before.graph->attributes[0].groups(), before.graph->attributes[1]},
                    Element::kVertex, before, after);
  EXPECT_THAT(carried[0].summary().category_sizes, ElementsAre(3, 1, 0));
  EXPECT_THAT(carried[1].numbers(), ElementsAre(10, 9, 2, IsNan(), 9, IsNan(), IsNan()));
  EXPECT_THAT(
      carry_columns(host(), {edge_weight_column(before.graph)}, Element::kEdge, before, after)[0]
          .numbers(),
      ElementsAre(3, 5, IsNan()));
  EXPECT_FALSE(same_structure(before, after));
  EXPECT_TRUE(same_structure(before, edited(before, {kSetAttribute, {"1"}, "team", "red"})));
}

TEST_P(Explore, SenselessEditsAreRefused) {
  using enum Edit::Kind;
  for (const Edit& edit : std::vector<Edit>{{kAddVertex, {"3"}},
                                            {kAddEdge, {"1", "0"}},
                                            {kRemoveEdge, {"0", "6"}},
                                            {kRemoveVertices, {"9"}},
                                            {kRemoveVertices, {"0", "1", "2", "3", "4", "5", "6"}},
                                            {kSetAttribute, {"0"}, "", "x"},
                                            {kSetEdgeAttribute, {"0", "1"}, "weight", "inf"}}) {
    EXPECT_THROW(edited(sample(), edit), InputError) << describe(edit);
  }
  EXPECT_EQ(edited(sample(true), {kAddEdge, {"1", "0"}}).graph->edge_count(), 7);
}

TEST_P(Explore, AnOverviewSumsTheEdgesBetweenGroups) {
  const GraphVersion version = sample();
  const std::vector<Point> positions{{0, 0}, {3, 0}, {6, 0}, {9, 9}, {2, 4}, {0, 3}, {7, 7}};
  Grouping grouping = grouping_by(version.graph, own_columns(version.graph)[0], positions);
  const Overview closed = collapse_groups(host(), context(), grouping);
  EXPECT_EQ(edges_of(closed.graph),
            "team red-team blue:3 team red-3:5 team blue-3:4 team blue-team green:6 ");
  EXPECT_EQ(joined(closed.graph.attributes[1]), "2,3,1,1,");
  EXPECT_FLOAT_EQ(closed.positions[1].x, 3);
  EXPECT_FLOAT_EQ(closed.positions[1].y, 1);
  grouping.open[1] = true;
  EXPECT_EQ(joined(collapse_groups(host(), context(), grouping).graph.ids),
            "0,team blue,3,4,team green,");
}

TEST_P(Explore, RowsWithNoValueSortLastEitherWay) {
  const GraphVersion version = sample();
  const std::vector<ListedColumn> columns = own_columns(version.graph);
  const auto sorted = [&](const ListedColumn& column, bool falling) {
    std::vector<Vertex> rows = all_vertices(*version.graph);
    sort_rows(rows, column, falling, Progress());
    return rows;
  };
  EXPECT_THAT(sorted(columns[0], false), ElementsAre(1, 2, 5, 6, 0, 4, 3));
  EXPECT_THAT(sorted(columns[1], false), ElementsAre(0, 6, 3, 2, 5, 1, 4));
  EXPECT_THAT(sorted(columns[1], true), ElementsAre(1, 2, 5, 3, 6, 0, 4));
  std::vector<Vertex> rows{10, 2, 9};
  sort_rows(rows, generated("path:12")->ids, false, Progress());
  EXPECT_THAT(rows, ElementsAre(2, 9, 10));
}

WEFT_TEST_ON_EACH_BACKEND(Explore);

TEST(Plots, CountEveryValueOnceAndBrushWholeBars) {
  std::vector<double> values(1000);
  std::iota(values.begin(), values.end(), -0.5);
  values.push_back(NAN);
  const Plot histogram = make_plot(values, {}, {});
  double counted = 0;
  for (const Plot::Mark& bar : histogram.marks) counted += bar.y;
  EXPECT_EQ(counted, 1000);
  EXPECT_EQ(histogram.left_out, 1);
  EXPECT_EQ(histogram.within(0.99, 0.99, 0, 0).size(), histogram.marks.back().y);
  EXPECT_EQ(histogram.within(0, 1, 0, 0).size(), 1000);

  const Plot degrees = make_plot({0, 1, 1, 1, 10, 100}, {}, {true, true});
  ASSERT_EQ(degrees.marks.size(), 3);
  EXPECT_EQ(degrees.marks[0].y, 3);
  EXPECT_EQ(degrees.left_out, 1);
  EXPECT_THAT(degrees.within(0.4, 0.6, 0, 0), ElementsAre(4));
  EXPECT_THAT(make_plot({0, 1, 1}, {0, 0, 8}, {}).within(0.5, 1, 0.5, 1), ElementsAre(2));
  EXPECT_THAT(make_plot({5, 5}, {}, {}).within(0, 1, 0, 0), ElementsAre(0, 1));
  EXPECT_TRUE(make_plot({NAN}, {}, {true, true}).marks.empty());
}

}  // namespace
}  // namespace weft::test
