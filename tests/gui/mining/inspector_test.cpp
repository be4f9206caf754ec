#include <gmock/gmock.h>

#include <QAbstractItemView>
#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QContextMenuEvent>
#include <QFile>
#include <QFileDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QTabBar>
#include <QTest>
#include <set>

#include "tests/gui/window_test.h"
#include "tests/support/reference_data.h"

namespace weft::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class InspectorTest : public WindowTest {
 protected:
  void run(const std::string& name, const std::map<std::string, std::string>& options = {}) {
    const Analysis& analysis = find_analysis(name);
    Request request = analysis.default_request();
    for (const auto& [option, text] : options) request.arguments.set(option, text);
    document().run(analysis, request);
    wait_for_rest();
  }

  /// One column of a table, or one row of it, with spaces between the cells.
  std::string column(const QString& name, int index) const {
    QStringList cells;
    for (Offset row = 0; row < table(name).row_count(); ++row)
      cells << table(name).row(row).cells.at(index);
    return cells.join(' ').toStdString();
  }
  std::string line(const QString& name, Offset row) const {
    return table(name).row(row).cells.join(' ').toStdString();
  }
  std::string text(const QString& name) const { return text_in(name).toStdString(); }

  std::string lit_ids() const {
    std::string ids;
    for (const Vertex lit : presentation().highlight().ringed)
      (ids += document().graph().ids[lit]) += ' ';
    return ids;
  }

  void open_tab(int index) {
    auto& tabs = dynamic_cast<QTabBar&>(widget("Views of the list"));
    QTest::mouseClick(&tabs, Qt::LeftButton, {}, tabs.tabRect(index).center());
  }

  void choose_more(const QString& entry) {
    for (QAction* action : widget("More…").findChildren<QAction*>()) {
      if (!action->text().startsWith(entry)) continue;
      ASSERT_TRUE(action->isEnabled());
      return action->trigger();
    }
    FAIL() << "no such entry";
  }

  void choose_file(const QString& entry, const QString& path) {
    choose_more(entry);
    answer_file_dialog(path);
  }

  void answer_file_dialog(const QString& path) {
    QDialog* const dialog = window().findChild<QFileDialog*>();
    ASSERT_NE(dialog, nullptr);
    dialog->findChild<QLineEdit*>("fileNameEdit")->setText(path);
    dialog->accept();
    QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    wait_for_rest();
  }

  QAbstractItemView& gallery() const { return dynamic_cast<QAbstractItemView&>(widget("Gallery")); }
  void click_tile(int index) {
    QTest::mouseClick(gallery().viewport(), Qt::LeftButton, {},
                      gallery().visualRect(gallery().model()->index(index, 0)).center());
    wait_for_rest();
  }
  std::string pattern_typed() const {
    return dynamic_cast<QLineEdit&>(widget("Pattern text")).text().toStdString();
  }
};

TEST_P(InspectorTest, WalksTheFiveCliquesOfKarate) {
  open_karate();
  run("cliques", {{"size", "5"}});
  EXPECT_EQ(column("Levels", 2), "34 78 45 11 2");
  click_row("Levels", 2);
  EXPECT_EQ(text("level_summary"), "45 embeddings, on 32 of 34 vertices.");
  EXPECT_THAT(text("reasons"), HasSubstr("adjacency"));
  EXPECT_TRUE(presentation().shows_coverage());

  click_row("Embeddings", 1);
  press_key(Qt::Key_Up);
  EXPECT_EQ(lit_ids(), "0 1 2 ");
  EXPECT_THAT(presentation().highlight().badges, ElementsAre("1", "2", "3"));
  EXPECT_EQ(presentation().highlight().edges.size(), 3);
  press_key(Qt::Key_Left);
  EXPECT_EQ(lit_ids(), "0 1 ");
  EXPECT_EQ(table("Embeddings").row_count(), 78);
  click("Children (7)");
  EXPECT_EQ(lit_ids(), "0 1 2 ");

  open_tab(2);
  EXPECT_EQ(text("candidate_summary"), "Extending 0, 1, 2 keeps 3 of 10 candidates.");
  EXPECT_EQ(line("Candidates of the row", 4), "8 adjacency is not joined to 1");
  click_row("Candidates of the row", 2);
  EXPECT_EQ(presentation().highlight().badges.back(), "✓");
  press_key(Qt::Key_Right);
  press_key(Qt::Key_Right);
  EXPECT_EQ(lit_ids(), "0 1 2 3 7 ");
  open_tab(0);
  EXPECT_EQ(table("Embeddings").current(), 0);
}

TEST_P(InspectorTest, StepsThroughTheLevelsAndOpensTheTree) {
  open_karate();
  run("cliques");
  click("Step");
  EXPECT_EQ(column("Levels", 2), "34");
  click("Extend");
  EXPECT_EQ(column("Levels", 2), "34 78");

  open_tab(1);
  EXPECT_EQ(table("Prefix tree").row_count(), 34);
  click_row("Prefix tree", 1);
  EXPECT_EQ(table("Prefix tree").row_count(), 34 + 8);
  click_row("Prefix tree", 2);
  EXPECT_EQ(lit_ids(), "1 2 ");
  EXPECT_EQ(table("Prefix tree").current(), 2);
  EXPECT_THAT(line("Prefix tree", 3), testing::EndsWith("▸ 3 1, 2, 3"));
  EXPECT_THAT(line("Prefix tree", 6), testing::EndsWith("▸ 3 1, 3"));
  EXPECT_EQ(line("Prefix tree", 2 + 8 + 3), "▸ 2 2");
}

TEST_P(InspectorTest, SelectionNarrowsTheRows) {
  open_karate();
  run("cliques", {{"size", "3"}});
  presentation().select_vertex(vertex("0"));
  wait_for_rest();
  EXPECT_EQ(text("level_summary"), "18 embeddings through 0.");
  click_row("Embeddings", 0);
  EXPECT_EQ(table("Embeddings").row_count(), 18);
  presentation().select_vertices({vertex("3"), vertex("2"), vertex("1"), vertex("0")});
  wait_for_rest();
  EXPECT_EQ(text("level_summary"), "4 embeddings within the selection.");
  presentation().clear_selection();
  EXPECT_EQ(table("Embeddings").row_count(), 45);
}

TEST_P(InspectorTest, ASampleSaysSoAndOnePrefixIsListedWhole) {
  open_settled("complete:30");
  run("cliques", {{"max-rows", "5000"}});
  EXPECT_EQ(column("Levels", 2), "30 435 4,060 27,405");
  EXPECT_THAT(text("level_summary"), testing::MatchesRegex(".*sample of 6,85[12] of 27,405."));
  click_row("Levels", 1);
  click_row("Embeddings", 0);
  choose_more("List only");
  wait_for_rest();
  EXPECT_EQ(text("list_scope"), "Under 0, 1");
  EXPECT_EQ(column("Levels", 2), "1 1 28 378");
  click("Back");
  EXPECT_EQ(column("Levels", 2), "30 435 4,060 27,405");
}

TEST_P(InspectorTest, GalleryListsAMotifOrAFrequentPattern) {
  open_karate();
  run("motifs");
  EXPECT_EQ(gallery().model()->index(2, 0).data().toString(), "tailed-triangle: 452");
  click_tile(3);
  EXPECT_EQ(text("list_scope"), "4-cycle");
  EXPECT_EQ(table("Embeddings").row_count(), 36);
  open_tab(3);
  EXPECT_THAT(text("plan_summary"),
              testing::AllOf(HasSubstr("Induced"), HasSubstr("8 symmetries")));
  click("Back");
  click("List them all together");
  wait_for_rest();
  EXPECT_EQ(line("Embeddings", 0), "1 0 1 2 3 4-clique");

  run("frequent", {{"support", "30"}});
  click("List them all together");
  wait_for_rest();
  EXPECT_EQ(line("Embeddings", 0), "1 0–1 0–2 1–2 a-b-c-a");
  EXPECT_THAT(text("reasons"), HasSubstr("support"));
}

TEST_P(InspectorTest, DirectedMotifsAreSearchedSortedExportedAndListedWithArrows) {
  open(write_file("g.dot", "digraph { b -> a; b -> c; c -> a; c -> d; d -> e; e -> f }"));
  run("motifs", {{"size", "3"}, {"rewirings", "20"}});
  pick("Order of the patterns", "Count");
  EXPECT_EQ(gallery().model()->index(0, 0).data().toString(), "021C 3-chain: 3");
  click("Export…");
  answer_file_dialog(temporary_path("motifs.csv"));
  QFile saved(temporary_path("motifs.csv"));
  ASSERT_TRUE(saved.open(QFile::ReadOnly));
  EXPECT_THAT(saved.readAll().toStdString(), HasSubstr("\n030T,feed-forward-loop,a->b->c<-a,1,"));

  QTest::keyClicks(&widget("Search the patterns"), "forward");
  ASSERT_EQ(gallery().model()->rowCount(), 1);
  click_tile(0);
  click_row("Embeddings", 0);
  std::set<std::string> arcs;
  for (const auto& [from, to] : presentation().highlight().edges) {
    arcs.insert(document().graph().ids.text(from) + document().graph().ids.text(to));
  }
  EXPECT_THAT(arcs, ElementsAre("ba", "bc", "ca"));
  EXPECT_TRUE(presentation().highlight().directed);
}

TEST_P(InspectorTest, ArrowsAndGapsAreDrawnAndEachRuleHasItsCount) {
  open(write_file("g.dot", "digraph { b -> a; b -> c; c -> a; c -> d; d -> e; e -> f }"));
  choose_from_menu("Analyse", "Match");
  click("Clear");
  QWidget* const sketch = &widget("Pattern sketch");
  const QPoint corners[] = {{40, 30}, {140, 30}, {140, 110}};
  for (const auto& [from, to] : {std::pair(0, 1), {1, 2}, {0, 2}}) {
    const Qt::KeyboardModifiers keys = to - from == 2 ? Qt::ControlModifier : Qt::NoModifier;
    QTest::mousePress(sketch, Qt::LeftButton, keys, corners[from]);
    QTest::mouseRelease(sketch, Qt::LeftButton, keys, corners[to]);
  }
  EXPECT_EQ(pattern_typed(), "a->b->c, a!-c");
  for (const auto& [entry, typed] :
       {std::pair("Join a ← b", "a<-b->c, a!-c"), {"Join a → b", "a->b->c, a!-c"}}) {
    QContextMenuEvent right_click(QContextMenuEvent::Mouse, (corners[0] + corners[1]) / 2, {});
    QApplication::sendEvent(sketch, &right_click);
    auto* const menu = sketch->findChild<QMenu*>();
    ASSERT_NE(menu, nullptr);
    for (QAction* const action : menu->actions()) {
      if (action->text() == entry) action->trigger();
    }
    delete menu;
    EXPECT_EQ(pattern_typed(), typed);
  }
  QTest::keyClicks(&widget("having"), "a.degree < c.degree or c = '<f>'");
  click("Run");
  wait_for_rest();
  EXPECT_THAT(text("reasons"), testing::AllOf(HasSubstr("forbidden"), HasSubstr("direction"),
                                              HasSubstr("&lt;f&gt;")));
}

TEST_P(InspectorTest, ExportsChecksAndJoinsTheEmbeddings) {
  open_karate();
  run("cliques", {{"size", "5"}});
  choose_file("Export", temporary_path("cliques.csv"));
  QFile saved(temporary_path("cliques.csv"));
  ASSERT_TRUE(saved.open(QFile::ReadOnly));
  EXPECT_EQ(saved.readAll().toStdString(), "v1,v2,v3,v4,v5\n0,1,2,3,7\n0,1,2,3,13\n");

  choose_file("Check", QString::fromStdString(
                           write_file("theirs.txt", "0 1 2 3 7\n7 3 2 1 0\n0 1 2 3 <b>\n")));
  EXPECT_EQ(text("check_summary"), "3 rows: 1 valid, 1 invalid, 1 repeated; 1 missing.");
  EXPECT_EQ(column("Faults", 0), "repeated invalid missing");
  click_row("Faults", 2);
  EXPECT_EQ(lit_ids(), "0 1 2 3 13 ");

  choose_more("Open");
  ASSERT_TRUE(eventually([&] { return document().graph().vertex_count() == 6; }));
  EXPECT_EQ(document().graph().edge_count(), 14);
}

TEST_P(InspectorTest, MaximalCliquesAreListedBySizeCheckedAndExported) {
  open_karate();
  run("cliques", {{"maximal", "true"}});
  EXPECT_EQ(column("Sizes of the cliques", 1), "2 2 21 11");
  click_row("Cliques of that size", 1);
  EXPECT_EQ(lit_ids(), "0 1 2 3 13 ");
  EXPECT_EQ(presentation().highlight().edges.size(), 10);
  click_row("Sizes of the cliques", 1);
  EXPECT_EQ(table("Cliques of that size").row_count(), 2);

  click("Export…");
  answer_file_dialog(temporary_path("maximal.csv"));
  click("Check another miner's…");
  answer_file_dialog(temporary_path("maximal.csv"));
  EXPECT_EQ(table("Faults").row_count(), 0);
  const int narrow = table("Faults").width();
  click("Check another miner's…");
  answer_file_dialog(QString::fromStdString(write_file("theirs.txt", "0 1 2 3\n")));
  EXPECT_THAT(line("Faults", 0), HasSubstr("7 is joined to them all"));
  EXPECT_EQ(table("Faults").row_count(), 1 + 36);
  EXPECT_TRUE(eventually([&] { return table("Faults").width() > narrow; }));
}

TEST_P(InspectorTest, AnOrbitsCardColoursByItsColumn) {
  open_karate();
  run("orbits");
  auto& cards = dynamic_cast<QListWidget&>(widget("Orbits"));
  EXPECT_FALSE(cards.item(14)->isHidden());
  EXPECT_TRUE(cards.item(15)->isHidden());
  QTest::mouseClick(cards.viewport(), Qt::LeftButton, {},
                    cards.visualItemRect(cards.item(3)).center());
  EXPECT_EQ(presentation().caption(), "o3");
}

TEST_P(InspectorTest, APatternIsDrawnTypedOrTakenFromTheSelection) {
  open_karate();
  run("components");
  presentation().select_vertices({vertex("0"), vertex("4"), vertex("1")});
  choose_from_menu("Analyse", "Match");
  auto& labels = dynamic_cast<QComboBox&>(widget("label"));
  labels.setCurrentText("component");
  click("From selection");
  EXPECT_EQ(pattern_typed(), "a:0-b:0, a-c:0");
  labels.setCurrentIndex(0);

  click("Clear");
  QTest::keyClicks(&widget("Pattern text"), "a-b,c-d");
  EXPECT_THAT(text("pattern_note"), HasSubstr("several pieces"));
  click("Clear");
  QWidget* const sketch = &widget("Pattern sketch");
  const QPoint corners[] = {{40, 30}, {140, 30}, {140, 110}, {40, 110}};
  for (const auto& [from, to] : {std::pair(0, 1), {1, 2}, {2, 0}, {2, 3}, {3, 0}, {0, 2}}) {
    QTest::mousePress(sketch, Qt::LeftButton, {}, corners[from]);
    QTest::mouseRelease(sketch, Qt::LeftButton, {}, corners[to]);
  }
  EXPECT_EQ(pattern_typed(), "a-b-c-d-a");
  EXPECT_EQ(text("pattern_note"), "4 vertices, 4 edges, 8 symmetries.");
  click("Run");
  wait_for_rest();
  EXPECT_THAT(text("result_panel"),
              testing::AllOf(HasSubstr("154"), HasSubstr("1,232"), HasSubstr("not induced")));
}

TEST_P(InspectorTest, ThirtyMillionCliquesCanBeWalkedToTheEnd) {
  WEFT_SKIP_WITHOUT_REFERENCE_DATA();
  open(reference_path("graphs/facebook_combined.txt.gz"));
  press_key(Qt::Key_Space);
  run("cliques");
  EXPECT_EQ(column("Levels", 2), "4,039 88,234 1,612,010 30,004,668");
  click_row("Embeddings", 0);
  press_key(Qt::Key_End);
  EXPECT_EQ(table("Embeddings").current(), 30'004'667);
  EXPECT_EQ(presentation().highlight().edges.size(), 6);
  press_key(Qt::Key_Left);
  EXPECT_EQ(table("Embeddings").row_count(), 1'612'010);
  EXPECT_GT(table("Embeddings").current(), 1'600'000);
}

WEFT_TEST_ON_EACH_BACKEND(InspectorTest);

}  // namespace
}  // namespace weft::test
