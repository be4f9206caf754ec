// The table, the filters, groups and two modes, as an analyst uses them.

#include <QClipboard>
#include <QCompleter>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QTableWidget>
#include <QTest>

#include "app/gui/panels/join_dialog.h"
#include "app/gui/widgets/range_histogram.h"
#include "tests/gui/window_test.h"

namespace weft::test {
namespace {

class AnalystTest : public WindowTest {
 protected:
  /// Two triangles, abc and def, joined by c and d.
  void open_people() {
    OpenOptions options;
    options.vertex_table =
        write_file("people.csv",
                   "id,team,age\na,red,20\nb,red,30\nc,blue,40\nd,blue,50\ne,blue,60\nf,blue,70\n");
    document().open(write_file("ties.csv", "source,target\na,b\nb,c\nc,a\nc,d\nd,e\ne,f\nf,d\n"),
                    options);
    wait_for_rest();
  }

  QPoint cell(Offset row, std::size_t column) const {
    return {table("Data").title_rect(column).center().x(),
            table("Data").row_rect(row).center().y()};
  }

  std::string row(Offset index) const {
    return table("Data").row(index).cells.join('|').toStdString();
  }

  void choose_for_column(std::size_t column, const QString& entry) {
    QContextMenuEvent event(QContextMenuEvent::Mouse, cell(0, column),
                            table("Data").mapToGlobal(cell(0, column)));
    QApplication::sendEvent(table("Data").viewport(), &event);
    auto* const menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    ASSERT_NE(menu, nullptr);
    for (QAction* const action : menu->actions()) {
      if (action->text().remove('&').startsWith(entry)) menu->setActiveAction(action);
    }
    QTest::keyClick(menu, Qt::Key_Return);
    wait_for_rest();
  }

  void add_condition(const QString& condition) {
    pick("Kind of filter", "The vertices where…");
    enter("Condition", condition);
    wait_for_rest();
  }

  Vertex vertices() const { return document().graph().vertex_count(); }
};

TEST_P(AnalystTest, CellsAreEditedAndRangesCopied) {
  open_people();
  click_and_wait("Table");
  QWidget* const cells = table("Data").viewport();
  QTest::mouseClick(cells, Qt::LeftButton, {}, cell(1, 2));
  QTest::mouseDClick(cells, Qt::LeftButton, {}, cell(1, 2));
  enter("Cell", "31");
  wait_for_rest();
  EXPECT_EQ(row(1), "b|red|31|2");
  QTest::mouseClick(cells, Qt::LeftButton, {}, cell(1, 1));
  QTest::mouseClick(cells, Qt::LeftButton, Qt::ShiftModifier, cell(2, 2));
  QTest::keyClick(&table("Data"), Qt::Key_C, Qt::ControlModifier);
  EXPECT_EQ(QGuiApplication::clipboard()->text(), "red\t31\nblue\t40");
  press_and_wait(Qt::Key_Z, Qt::ControlModifier);
  EXPECT_EQ(row(1), "b|red|30|2");
}

TEST_P(AnalystTest, ColumnsAreAddedHiddenAndDeleted) {
  open_people();
  click_and_wait("Table");
  click("Add a column…");
  dynamic_cast<QLineEdit&>(widget("Name of the column")).setText("score");
  enter("Formula", "agee * degree");
  ASSERT_TRUE(
      eventually([this] { return text_in("formula_dialog").contains("did you mean 'age'"); }));
  enter("Formula", "age * degree");
  wait_for_rest();
  EXPECT_EQ(row(2), "c|blue|40|120|3");
  choose_for_column(1, "Hide");
  EXPECT_EQ(row(2), "c|40|120|3");
  choose_for_column(1, "Delete");
  choose_for_column(0, "Show team");
  EXPECT_EQ(row(2), "c|blue|120|3");
}

TEST_P(AnalystTest, FiltersAreJoinedNegatedEditedAndSwitchedOff) {
  open_people();
  click_and_wait("Filters");
  add_condition("age >= 40");
  add_condition("degree = 2");
  EXPECT_EQ(vertices(), 2);
  click_and_wait("Join filter 2");
  EXPECT_EQ(vertices(), 6);
  click_and_wait("Use filter 2");
  EXPECT_EQ(vertices(), 4);
  click_and_wait("Negate filter 1");
  EXPECT_EQ(vertices(), 2);
  click("Edit filter 1");
  enter("Condition", "age >= 70");
  wait_for_rest();
  EXPECT_EQ(vertices(), 5);
  EXPECT_EQ(document().stage().filters().size(), 2);
}

TEST_P(AnalystTest, ConditionsAreCompletedAndRangesDragged) {
  open_people();
  click_and_wait("Filters");
  pick("Filtered column", "age");
  auto& bars = dynamic_cast<RangeHistogram&>(widget("Spread of the values"));
  QTest::mouseClick(&bars, Qt::LeftButton, {}, {static_cast<int>(bars.x_of(5)) + 3, 15});
  click_and_wait("Add the filter");
  EXPECT_EQ(document().stage().filters().at(0).condition, "age between 30 and 31");
  press_and_wait(Qt::Key_Z, Qt::ControlModifier);

  pick("Kind of filter", "The vertices where…");
  auto& field = dynamic_cast<QLineEdit&>(widget("Condition"));
  field.setFocus();
  for (const char* const typed : {"te", " = 'r"}) {
    QTest::keyClicks(&field, typed);
    QWidget* const list = field.findChild<QCompleter*>()->popup();
    ASSERT_TRUE(list->isVisible()) << typed;
    QTest::keyClick(list, Qt::Key_Down);
    QTest::keyClick(list, Qt::Key_Return);
  }
  EXPECT_EQ(field.text(), "team = 'red'");
}

TEST_P(AnalystTest, ACellOfTheCrossTableSelectsItsVerticesAndDetailsDescribeThem) {
  open_people();
  run_analysis_named("communities");
  choose_from_menu("Analyse", "Compare two groupings");
  click_and_wait("Run");
  auto& cross = dynamic_cast<QTableWidget&>(widget("Cross-table"));
  QTest::mouseClick(cross.viewport(), Qt::LeftButton, {},
                    cross.visualItemRect(cross.findItems("3", Qt::MatchExactly).at(0)).center());
  EXPECT_EQ(presentation().selected_ids(), (std::vector<std::string>{"d", "e", "f"}));
  click_and_wait("Details");
  const QString profile = text_in("details_panel").simplified();
  for (const char* const fact : {"Ties inside 3", "Ties outside 1", "blue (100%)", "Mean age 60"})
    EXPECT_TRUE(profile.contains(fact)) << profile.toStdString();
}

TEST_P(AnalystTest, ATableIsJoinedOntoTheEdgesWithTheColumnsThatAreTicked) {
  open_people();
  (new JoinDialog(document(), write_file("km.csv", "source,target,km,note\nb,a,7,x\n"),
                  Element::kEdge, &window()))
      ->open();
  auto& columns = dynamic_cast<QListWidget&>(widget("Columns to take"));
  ASSERT_TRUE(eventually([&] { return columns.count() == 2; }));
  columns.item(1)->setCheckState(Qt::Unchecked);
  click_and_wait("Join");
  EXPECT_EQ(names_of(document().graph().edge_attributes), std::vector<std::string>{"km"});
}

TEST_P(AnalystTest, TwoModesHaveTwoShapesAndProjectOntoASide) {
  OpenOptions options;
  options.two_mode = true;
  document().open(write_file("clubs.csv",
                             "person,club\nAnn,chess\nBob,chess\nAnn,choir\nBob,choir\nCy,choir\n"),
                  options);
  wait_for_rest();
  const Projection view =
      document().scene().projection(canvas().navigator().camera(), canvas().viewport());
  const std::vector<Mark> marks =
      document().scene().locate({vertex("Ann"), vertex("Cy"), vertex("chess")}, view);
  EXPECT_EQ(marks[0].shape(), marks[1].shape());
  EXPECT_NE(marks[0].shape(), marks[2].shape());
  choose_from_menu("Layout", "In Two Sides");
  wait_for_rest();
  EXPECT_EQ(document().scene().position(vertex("Ann")).x,
            document().scene().position(vertex("Cy")).x);
  choose_from_menu("Edit", "Project onto");
  ASSERT_TRUE(eventually(
      [this] { return text_in("projection_dialog").contains("3 vertices and 3 edges"); }));
  enter("Least weight", "2");
  wait_for_rest();
  EXPECT_EQ(document().graph().edge_count(), 1);
  press_and_wait(Qt::Key_Backspace);
  EXPECT_EQ(vertices(), 5);
}

WEFT_TEST_ON_EACH_BACKEND(AnalystTest);

}  // namespace
}  // namespace weft::test
