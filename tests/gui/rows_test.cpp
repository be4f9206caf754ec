#include <gmock/gmock.h>

#include <QFile>
#include <QTest>
#include <QUndoStack>

#include "tests/gui/window_test.h"

namespace weft::test {
namespace {

using testing::HasSubstr;

class RowsTest : public WindowTest {
 protected:
  void open_trips() {
    open_settled(write_file("trips.csv",
                            "from,to,weight,mode\nAsh,Elm,5,bus\nAsh,Elm,2,train\nElm,Ash,7,"
                            "bus\nElm,Oak,4,bus\nOak,Ash,9,ferry\n"));
  }
  std::string row(const QString& name, Offset index) const {
    return table(name).row(index).cells.join('|').toStdString();
  }
  std::string status() const { return text_in("graph_status").toStdString(); }
};

TEST_P(RowsTest, ATypedConditionFiltersRowsAndAWrongOneChangesNothing) {
  open_trips();
  EXPECT_THAT(status(), HasSubstr("3 edges from 5 rows"));
  press_key(Qt::Key_4, Qt::AltModifier);
  pick("Kind of filter", "The edge rows where…");
  enter("Condition", "mod = 'train'");
  EXPECT_TRUE(eventually([&] { return text_in("message_bar").contains("did you mean 'mode'"); }));
  EXPECT_EQ(document().graph().row_count(), 5);
  enter("Condition", "mode = 'train'");
  wait_for_rest();
  EXPECT_THAT(status(), HasSubstr("3 vertices, 1 edge,"));
  EXPECT_THAT(text_in("filter_panel").toStdString(), HasSubstr("Edges where mode = 'train'"));
}

TEST_P(RowsTest, DetailsListAnEdgesRowsAndEditOne) {
  open_trips();
  press_key(Qt::Key_2, Qt::AltModifier);
  presentation().select_vertices({vertex("Ash"), vertex("Elm")});
  ASSERT_EQ(table("Rows of the edge").row_count(), 3);
  click_row("Rows of the edge", 2);
  wait_for_rest();
  enter("Value of weight", "70");
  wait_for_rest();
  EXPECT_EQ(row("Rows of the edge", 0), "1|bus|5");
  EXPECT_EQ(row("Rows of the edge", 2), "3|bus|70");
  EXPECT_EQ(document().graph().undirected.weights[0], 77);
}

TEST_P(RowsTest, TheTableExportsWhatItLists) {
  open_trips();
  press_key(Qt::Key_5, Qt::AltModifier);
  pick("Rows of the table", "Edges");
  presentation().select_vertices({vertex("Ash"), vertex("Elm")});
  click("Only the selection");
  wait_for_rest();
  QTest::mouseClick(table("Data").viewport(), Qt::LeftButton, {},
                    table("Data").title_rect(3).center());
  wait_for_rest();
  EXPECT_EQ(row("Data", 0), "Elm|Ash|bus|7");
  click("Export…");
  enter("fileNameEdit", temporary_path("listed.csv"));
  QFile file(temporary_path("listed.csv"));
  ASSERT_TRUE(eventually([&] { return file.exists(); }) && file.open(QFile::ReadOnly));
  EXPECT_EQ(file.readAll().toStdString(),
            "Source,Target,Weight,Type,mode\nElm,Ash,7,Undirected,bus\nAsh,Elm,5,Undirected,"
            "bus\nAsh,Elm,2,Undirected,train\n");
}

TEST_P(RowsTest, TheWindowAsksOnceWhatWeightsMean) {
  open_trips();
  press_key(Qt::Key_2, Qt::ControlModifier);
  click("A longer way");
  click("Run");
  ASSERT_TRUE(eventually([&] { return !document().findings().empty(); }));
  wait_for_rest();
  // 2 and 4 by way of Elm are shorter than 9.
  EXPECT_EQ(presentation().column()->number(vertex("Elm")), 1);
  const int steps = document().history().count();
  press_key(Qt::Key_2, Qt::ControlModifier);
  wait_for_rest();
  EXPECT_EQ(find("weights_dialog"), nullptr);
  EXPECT_EQ(document().history().count(), steps + 1);

  choose_from_menu("Edit", "Weights");
  click("A closer tie");
  click("Apply");
  wait_for_rest();
  EXPECT_TRUE(document().findings().at(0)->stale);
}

WEFT_TEST_ON_EACH_BACKEND(RowsTest);

}  // namespace
}  // namespace weft::test
