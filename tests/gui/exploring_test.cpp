#include <QAbstractButton>
#include <QLineEdit>
#include <QTest>
#include <QUndoStack>

#include "app/gui/model/data_files.h"
#include "app/gui/widgets/plot_view.h"
#include "engine/explore/edit.h"
#include "tests/gui/window_test.h"

namespace weft::test {
namespace {

class ExploringTest : public WindowTest {
 protected:
  void undo() { press_and_wait(Qt::Key_Z, Qt::ControlModifier); }
  void redo() { press_and_wait(Qt::Key_Y, Qt::ControlModifier); }

  std::string size() const { return text_in("graph_status").section("   ", 0, 0).toStdString(); }
  std::string row(const QString& name, Offset index) const {
    return table(name).row(index).cells.join('|').toStdString();
  }

  std::pair<float, float> position_of(std::string_view id) const {
    const Point position = document().scene().position(vertex(id));
    return {position.x, position.y};
  }

  void sort_by(std::size_t column) {
    QTest::mouseClick(table("Data").viewport(), Qt::LeftButton, {},
                      table("Data").title_rect(column).center());
    wait_for_rest();
  }
};

TEST_P(ExploringTest, DeletingAVertexMakesResultsStaleAndUndoRestoresEverything) {
  open_karate();
  run_analysis_named("cliques");
  run_analysis_named("betweenness");
  const auto findings = document().findings();
  const auto place_of_first = position_of("0");
  const auto place_of_last = position_of("33");
  presentation().select_vertex(vertex("0"));
  press_and_wait(Qt::Key_Delete);
  EXPECT_EQ(size(), "33 vertices, 62 edges");
  EXPECT_EQ(position_of("33"), place_of_last);
  EXPECT_TRUE(text_in("result_panel").contains("Stale"));
  EXPECT_EQ(row("Top vertices", 0), "33|160.55");
  EXPECT_EQ(document().findings()[0]->result.mined, nullptr);

  run_analysis_named("components");
  EXPECT_EQ(presentation().column()->summary().category_sizes, (std::vector<Vertex>{27, 5, 1}));
  undo();
  undo();
  EXPECT_EQ(size(), "34 vertices, 78 edges");
  EXPECT_EQ(document().findings(), findings);
  EXPECT_EQ(position_of("0"), place_of_first);
  EXPECT_FALSE(text_in("result_panel").contains("Stale"));
  redo();
  click_and_wait("Run again on the graph as it is now");
  EXPECT_FALSE(presentation().finding()->stale);
  EXPECT_EQ(document().findings().size(), 2);
}

TEST_P(ExploringTest, FiltersStackAndAnalysesRunOnWhatIsLeft) {
  open_karate();
  run_analysis_named("communities");
  const Vertex largest = presentation().column()->summary().category_sizes[0];
  click("Filters");
  pick("Kind of filter", "Some groups");
  click_and_wait("Add the filter");
  EXPECT_EQ(document().graph().vertex_count(), largest);
  EXPECT_TRUE(turns(0, canvas_palette().category(0)));
  pick("Kind of filter", "A range of values");
  enter("Lowest value", "3");
  wait_for_rest();
  EXPECT_LT(document().graph().vertex_count(), largest);
  EXPECT_TRUE(text_in("filter_panel").contains("Vertices where degree >= 3"));

  widget("Lowest value").clearFocus();  // or its panel would stay in front
  run_analysis_named("triangles");
  EXPECT_TRUE(
      text_in("result_panel")
          .contains("of 34 vertices: vertices where community = 0; vertices where degree >= 3."));
  document().forget(*document().findings()[0]);
  EXPECT_TRUE(text_in("message").contains("a filter reads it"));
  click("Filters");
  click_and_wait("Remove filter 1");
  EXPECT_EQ(document().graph().vertex_count(), 22);
  click_and_wait("Remove filter 1");
  EXPECT_FALSE(document().findings()[0]->stale);
  EXPECT_TRUE(document().findings()[1]->stale);

  enter("Lowest value", "100");
  EXPECT_TRUE(eventually([&] { return text_in("message").contains("no vertex would pass"); }));
  EXPECT_EQ(size(), "34 vertices, 78 edges");
}

TEST_P(ExploringTest, SearchFindsAVertexWhoseSurroundingsCanBeShownAndUndone) {
  open_settled(write_file("names.txt", "Ánna Bo\nBo Joánna\nJoánna Di\nDi Ed\nJoánna Flo\n"));
  join_table(document(), write_file("towns.csv", "id,town\nEd,Savánnah\nZed,Oslo\n"));
  EXPECT_TRUE(text_in("message").contains("Zed"));
  wait_for_rest();
  press_key(Qt::Key_F, Qt::ControlModifier);
  dynamic_cast<QLineEdit&>(widget("Find")).insert("ánna");
  ASSERT_EQ(table("Matches").row_count(), 3);
  EXPECT_EQ(row("Matches", 0), "Ánna|1 neighbour");
  EXPECT_EQ(row("Matches", 2), "Ed|town: Savánnah");
  press_and_wait(Qt::Key_Return);
  EXPECT_EQ(presentation().selected_vertex(), vertex("Ánna"));

  press_and_wait(Qt::Key_2);
  EXPECT_EQ(size(), "3 vertices, 2 edges");
  undo();
  EXPECT_EQ(size(), "6 vertices, 5 edges");
  presentation().select_vertex(vertex("Ed"));
  press_and_wait(Qt::Key_N);
  press_and_wait(Qt::Key_N);
  EXPECT_EQ(presentation().selected_ids(), (std::vector<std::string>{"Ed", "Di", "Joánna"}));

  press_key(Qt::Key_K, Qt::ControlModifier);
  dynamic_cast<QLineEdit&>(widget("Find")).insert("graph open selection");
  press_and_wait(Qt::Key_Return);
  EXPECT_TRUE(window().windowTitle().startsWith("Part of names.txt"));
  undo();
  EXPECT_TRUE(window().windowTitle().startsWith("names.txt"));
}

TEST_P(ExploringTest, ThePaletteOffersACommandBeforeItsUndo) {
  open_karate();
  run_analysis_named("triangles");
  press_key(Qt::Key_K, Qt::ControlModifier);
  QTest::keyClicks(&widget("Find"), "triangles");
  press_key(Qt::Key_Return);
  EXPECT_TRUE(eventually([this] { return find("Run") != nullptr; }));
  EXPECT_EQ(document().findings().size(), 1U);
}

TEST_P(ExploringTest, TheTableSortsAndSharesItsSelectionWithTheCanvas) {
  open_karate();
  run_analysis_named("betweenness");
  click_and_wait("Table");
  sort_by(2);
  EXPECT_EQ(row("Data", 0), "0|16|231.07");
  click_row("Data", 1);
  EXPECT_EQ(presentation().selected_vertex(), vertex("33"));
  click_at(canvas().screen_position(vertex("32")));
  EXPECT_EQ(table("Data").current(), 2);

  pick("Rows of the table", "Edges");
  wait_for_rest();
  EXPECT_EQ(table("Data").row_count(), 78);
  dynamic_cast<QAbstractButton&>(widget("Only the selection")).click();
  wait_for_rest();
  EXPECT_EQ(table("Data").row_count(), 12);
  press_and_wait(Qt::Key_Delete);
  dynamic_cast<QAbstractButton&>(widget("Only the selection")).click();
  wait_for_rest();
  EXPECT_EQ(table("Data").row_count(), 66);
}

TEST_P(ExploringTest, EditsQueueUpAndAttributesChangeInTheDetails) {
  open_karate();
  run_analysis_named("triangles");
  presentation().select_vertex(vertex("0"));
  click("Details");
  EXPECT_TRUE(text_in("details_panel").contains("triangles\n18"));
  enter("Attribute to set", "label");
  enter("Its value", "Mr <Hi>");
  wait_for_rest();
  EXPECT_TRUE(text_in("details_panel").startsWith("Mr <Hi>"));
  widget("Value of label").setFocus();
  QTest::keyClicks(&widget("Value of label"), "half");
  document().run(find_analysis("cores"), find_analysis("cores").default_request());
  wait_for_rest();
  EXPECT_EQ(document().graph().display_name(vertex("0")), "Mr <Hi>");
  enter("Value of label", "Mr Hi");
  wait_for_rest();
  EXPECT_EQ(document().graph().display_name(vertex("0")), "Mr Hi");
  EXPECT_FALSE(presentation().finding()->stale);

  document().edit({Edit::Kind::kAddVertex, {"new"}}, Point{5, 6});
  document().edit({Edit::Kind::kAddEdge, {"new", "0"}});
  wait_for_rest();
  EXPECT_EQ(size(), "35 vertices, 79 edges");
  EXPECT_EQ(position_of("new"), std::pair(5.F, 6.F));
  undo();
  EXPECT_EQ(size(), "35 vertices, 78 edges");
}

TEST_P(ExploringTest, LayoutRunsAndDragsAreUndone) {
  open_karate();
  const auto settled = position_of("0");
  layout().restart({.seed = 2, .iterations = 5});
  wait_for_rest();
  press_and_wait(Qt::Key_Period);
  EXPECT_EQ(layout().iterations(), 6);
  const auto restarted = position_of("0");
  press_at(canvas().screen_position(vertex("0")));
  move_to({20, 20});
  release_at({20, 20});
  wait_for_rest();
  const auto dragged = position_of("0");
  ASSERT_NE(dragged, restarted);

  undo();
  EXPECT_EQ(position_of("0"), restarted);
  undo();
  undo();
  EXPECT_EQ(position_of("0"), settled);
  EXPECT_FALSE(document().history().canUndo());
  while (document().history().canRedo()) redo();
  EXPECT_EQ(position_of("0"), dragged);
}

TEST_P(ExploringTest, BrushingAPlotSelectsAndAnOverviewOpensGroupByGroup) {
  open_karate();
  click_and_wait("Plot");
  auto& plot = dynamic_cast<PlotView&>(widget("Plot view"));
  QTest::mousePress(&plot, Qt::LeftButton, {}, plot.place_of(15.8, 1).toPoint());
  QTest::mouseMove(&plot, plot.place_of(17, 1).toPoint());
  QTest::mouseRelease(&plot, Qt::LeftButton, {}, plot.place_of(17, 1).toPoint());
  EXPECT_EQ(presentation().selected_ids(), (std::vector<std::string>{"0", "33"}));

  run_analysis_named("communities");
  const std::vector<Vertex> sizes = presentation().column()->summary().category_sizes;
  press_and_wait(Qt::Key_G, Qt::ControlModifier);
  EXPECT_EQ(document().graph().vertex_count(), sizes.size());
  EXPECT_TRUE(turns(vertex("community 1"), canvas_palette().category(1)));
  QTest::mouseDClick(&canvas(), Qt::LeftButton, {},
                     canvas().screen_position(vertex("community 1")).toPoint());
  wait_for_rest();
  EXPECT_EQ(document().graph().vertex_count(), sizes.size() - 1 + sizes[1]);
  press_and_wait(Qt::Key_Backspace, {});
  EXPECT_EQ(presentation().column()->summary().category_sizes, sizes);
  undo();
  undo();
  EXPECT_EQ(document().graph().vertex_count(), sizes.size());
}

WEFT_TEST_ON_EACH_BACKEND(ExploringTest);

}  // namespace
}  // namespace weft::test
