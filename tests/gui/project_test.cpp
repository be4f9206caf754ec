#include <gmock/gmock.h>

#include <QFile>
#include <QMenu>
#include <QProcess>
#include <QTest>
#include <QUndoStack>

#include "app/gui/model/data_files.h"
#include "app/gui/project/autosave.h"
#include "app/gui/project/unsaved_work.h"
#include "tests/gui/window_test.h"
#include "tests/support/full_disk.h"

namespace weft::test {
namespace {

using testing::HasSubstr;

class ProjectTest : public WindowTest {
 protected:
  void run(const char* command, const std::map<std::string, std::string>& arguments = {}) {
    const Analysis& analysis = find_analysis(command);
    Request request = analysis.default_request();
    for (const auto& [name, value] : arguments) request.arguments.set(name, value);
    document().run(analysis, request);
    wait_for_rest();
  }

  std::string path(const char* name = "work.weft") { return temporary_path(name).toStdString(); }

  std::string content(const char* name) {
    QFile file(temporary_path(name));
    return file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : "no file";
  }

  void save_and_reopen() {
    press_key(Qt::Key_S, Qt::ControlModifier);
    enter("fileNameEdit", temporary_path("work"));
    ASSERT_TRUE(eventually([this] { return !window().isWindowModified(); }));
    start();
    open(path());
    wait_for_rest();
  }

  std::string vertex_table() {
    export_data(document(), path("table.csv"), TableContent::kVertices);
    wait_for_rest();
    return content("table.csv");
  }

  /// Runs a command of `weft-cli` on the project.
  void run_outside(const QString& command, const QString& out) {
    QProcess program;
    program.start(QCoreApplication::applicationDirPath() + "/weft-cli",
                  {command, temporary_path("work.weft"), "--out", temporary_path(out), "--backend",
                   QString::fromStdString(context().backend().name())});
    EXPECT_TRUE(program.waitForFinished(120'000));
    EXPECT_EQ(program.exitCode(), 0) << program.readAllStandardError().toStdString();
  }

  std::string replayed_table() {
    run_outside("replay", "replayed.csv");
    return content("replayed.csv");
  }

  void save() {
    press_key(Qt::Key_S, Qt::ControlModifier);
    wait_for_rest();
  }

  /// Opens a saved project whose vertex `a` is on show in Details.
  void open_details() {
    open_settled(write_file("g.dot", "graph { a [town=Oslo]; a -- b }"));
    save_and_reopen();
    presentation().select_vertex(vertex("a"));
    click("Details");
  }

  /// Leaves the cursor in the field.
  void type(const QString& field, const QString& text) {
    widget(field).setFocus();
    QTest::keyClick(&widget(field), Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(&widget(field), text);
  }

  void choose_kept_part(const QString& entry) {
    for (const QMenu* const menu : window().findChildren<QMenu*>()) {
      for (QAction* const action : menu->actions()) {
        if (menu->title() != "&Return to a Part" || !action->text().contains(entry)) continue;
        action->trigger();
        return wait_for_rest();
      }
    }
    FAIL() << "no entry " << entry.toStdString();
  }
};

TEST_P(ProjectTest, ReopensAsItWasAndReplaysToTheSameTable) {
  open_settled(
      write_file("g.txt", "a b 1\nb c 2\nc a 4\nc d 1\nd e 1\ne f 2\nf d 2\nf g 1\ng d 1\n"));
  join_table(document(), write_file("people.csv", "id,town\na,Oslo\ne,Bern\n"));
  document().edit({Edit::Kind::kRemoveVertices, {"e"}});
  wait_for_rest();
  document().history().undo();
  document().edit({Edit::Kind::kAddEdge, {"e", "g"}});
  wait_for_rest();
  run("layout", {{"dimensions", "3"}, {"gravity", "2"}});
  run("communities");
  run("cores");
  document().add_filter(where(Element::kVertex, "community = 0"));
  wait_for_rest();
  run("communities");
  run("distances", {{"source", "d"}, {"weight-as", "strength"}});
  document().show(document().findings()[1]);
  Appearance look = document().appearance();
  look.size = {"distance", Scale::kRank};
  look.label_text = "town";
  look.pinned = {3};
  look.group_titles["community"]["0"] = "North";
  document().set_appearance(look, "restyle");
  wait_for_rest();
  canvas().navigator().zoom(0.7F, {100, 100});
  canvas().navigator().turn({40, 30});
  wait_for_rest();
  const std::string table = vertex_table();
  ASSERT_THAT(table, HasSubstr("community_2"));
  const QPointF place = canvas().screen_position(vertex("d"));
  const QString report = text_in("side_dock");
  ASSERT_THAT(report.toStdString(), HasSubstr("Stale"));
  EXPECT_TRUE(window().isWindowModified());

  save_and_reopen();
  EXPECT_TRUE(window().windowTitle().startsWith("work.weft"));
  EXPECT_FALSE(window().isWindowModified());
  EXPECT_EQ(document().appearance(), look);
  EXPECT_EQ(layout().plan().gravity, 2);
  EXPECT_EQ(text_in("side_dock"), report);
  EXPECT_LT((canvas().screen_position(vertex("d")) - place).manhattanLength(), 1);
  EXPECT_EQ(vertex_table(), table);
  EXPECT_EQ(replayed_table(), table);

  document().remove_filters(document().stage().filters());
  wait_for_rest();
  EXPECT_EQ(document().graph().vertex_count(), 7U);
  EXPECT_FALSE(document().findings()[0]->stale);
}

TEST_P(ProjectTest, TheInspectorWorksAgainEvenWithoutThePatternsFile) {
  open_karate();
  run("match",
      {{"pattern", write_file("square.txt", "a b\nb c\nc d\nd a\n")}, {"induced", "true"}});
  const std::string table = vertex_table();
  QFile::remove(temporary_path("square.txt"));
  save_and_reopen();
  EXPECT_EQ(WindowTest::table("Embeddings").row_count(), 36U);
  EXPECT_FALSE(window().isWindowModified());
  EXPECT_EQ(replayed_table(), table);
}

TEST_P(ProjectTest, SavingAnOverviewKeepsTheGraphBehindIt) {
  open_karate();
  run("communities");
  choose_from_menu("View", "Overview");
  wait_for_rest();
  const Vertex groups = document().graph().vertex_count();
  ASSERT_LT(groups, 10U);
  save_and_reopen();
  EXPECT_EQ(document().graph().vertex_count(), groups);
  emit canvas().vertex_double_clicked(0);
  wait_for_rest();
  EXPECT_GT(document().graph().vertex_count(), groups);
  document().history().setIndex(0);
  EXPECT_EQ(document().graph().vertex_count(), 34U);
  EXPECT_EQ(document().findings().size(), 1U);
}

TEST_P(ProjectTest, AsksBeforeUnsavedWorkIsLost) {
  const UnsavedWorkPrompt prompt(document(), canvas());
  open_karate();
  run("triangles");
  window().close();
  click("Cancel");
  EXPECT_TRUE(window().isVisible());

  window().activateWindow();
  choose_from_menu("File", "Quit");
  click("Save");
  enter("fileNameEdit", temporary_path("work"));
  EXPECT_TRUE(eventually([this] { return !window().isVisible(); }));
  EXPECT_THAT(content("work.weft"), HasSubstr("triangles"));
}

TEST_P(ProjectTest, AsksBeforeAnExportIsCutShort) {
  const UnsavedWorkPrompt prompt(document(), canvas());
  open_karate();
  document().jobs().start_in_steps("Exporting for ever", [](Progress&) { return false; });
  window().close();
  click("Wait");
  EXPECT_TRUE(window().isVisible());
  window().close();
  click("Close");
  EXPECT_TRUE(eventually([this] { return !window().isVisible(); }));
}

TEST_P(ProjectTest, AFullDiskLeavesTheOldFileAndTheWork) {
  open_karate();
  save_and_reopen();
  const std::string before = content("work.weft");
  run("triangles");
  {
    const FullDisk disk(500);
    press_key(Qt::Key_S, Qt::ControlModifier);
    ASSERT_TRUE(eventually([this] { return find("message") != nullptr; }));
    EXPECT_THAT(text_in("message").toStdString(), HasSubstr("work.weft: cannot be written"));
  }
  EXPECT_EQ(content("work.weft"), before);
  EXPECT_TRUE(window().isWindowModified());

  press_key(Qt::Key_S, Qt::ControlModifier);
  ASSERT_TRUE(eventually([this] { return !window().isWindowModified(); }));
  EXPECT_THAT(content("work.weft"), HasSubstr("triangles"));
}

TEST_P(ProjectTest, AutosavedWorkIsOfferedAfterACrashOnly) {
  const QDir home(temporary_path("recovery"));
  const auto windows = [&] { return home.entryList(QDir::Dirs | QDir::NoDotAndDotDot); };
  open_karate();
  {
    Autosave autosave(document(), canvas(), home.path(), std::chrono::milliseconds(1));
    run("triangles");
    ASSERT_TRUE(eventually([&] { return home.exists(windows().value(0) + "/work.weft"); }));
    Autosave(document(), canvas(), home.path()).offer_recovery();
    EXPECT_EQ(find("question"), nullptr);
    const QString own = windows()[0];
    home.mkdir("crashed");
    for (const char* file : {"/work.weft", "/name"}) {
      QFile::copy(home.filePath(own + file), home.filePath("crashed") + file);
    }
  }
  EXPECT_EQ(windows(), QStringList{"crashed"});

  start();
  Autosave autosave(document(), canvas(), home.path());
  autosave.offer_recovery();
  EXPECT_TRUE(text_in("question").contains("Karate club"));
  click("Recover");
  ASSERT_TRUE(eventually([&] { return !home.exists("crashed"); }));
  EXPECT_EQ(document().findings().size(), 1U);
  EXPECT_TRUE(window().isWindowModified());
  EXPECT_EQ(document().project_path(), "");
  EXPECT_TRUE(home.exists(windows().value(0) + "/work.weft"));
}

TEST_P(ProjectTest, NoExportReplacesAnInput) {
  open_settled(write_file("g.csv", "a,b\nb,c\nb,c\n"));
  join_table(document(), write_file("people.csv", "id,town\na,Oslo\nz,Bern\n"));
  wait_for_rest();
  for (const bool reopened : {false, true}) {
    if (reopened) save_and_reopen();
    for (const char* name : {"g.csv", "people.csv"}) {
      const std::string before = content(name);
      const std::shared_ptr<Job> job = export_data(document(), path(name), TableContent::kGraph);
      wait_for_rest();
      EXPECT_THAT(job->failure, HasSubstr("will not replace"));
      EXPECT_EQ(content(name), before);
    }
  }
}

TEST_P(ProjectTest, AsksBeforeSavingOverChangesOnDisk) {
  open_karate();
  save_and_reopen();
  run("triangles");
  document().save(path(), {});
  const std::shared_ptr<Job> second = document().save(path(), {});
  wait_for_rest();
  EXPECT_EQ(second->failure, "");

  run_outside("cores", "work.weft");
  const std::string theirs = content("work.weft");
  run("pagerank");
  const std::shared_ptr<Job> unasked = document().save(path(), {});
  wait_for_rest();
  EXPECT_THAT(unasked->failure, HasSubstr("changed on disk"));
  save();
  click("Cancel");
  EXPECT_TRUE(window().isWindowModified());
  EXPECT_EQ(content("work.weft"), theirs);

  save();
  click("Replace");
  wait_for_rest();
  EXPECT_THAT(content("work.weft"), HasSubstr("pagerank"));
  EXPECT_EQ(content("work.weft.bak"), theirs);

  run_outside("cores", "work.weft");
  save();
  click("Save As…");
  enter("fileNameEdit", temporary_path("mine"));
  ASSERT_TRUE(eventually([this] { return document().project_path() == path("mine.weft"); }));
  EXPECT_THAT(content("work.weft"), HasSubstr("max_core"));
}

TEST_P(ProjectTest, RecoveredWorkKnowsWhetherItsFileHasChanged) {
  open_karate();
  save_and_reopen();
  for (const bool changed : {false, true}) {
    run("triangles");
    document().save_copy(path("copy.weft"), {});
    wait_for_rest();
    if (changed) run_outside("cores", "work.weft");
    start();
    open_settled(path("copy.weft"));
    save();
    EXPECT_EQ(find("question") != nullptr, changed);
    EXPECT_EQ(window().isWindowModified(), changed);
  }
  EXPECT_THAT(content("work.weft"), HasSubstr("max_core"));
}

TEST_P(ProjectTest, WhatIsStillBeingTypedIsSavedAndExported) {
  open_details();
  type("Value of town", "Bergen");
  save();
  EXPECT_THAT(content("work.weft"), HasSubstr("Bergen"));
  EXPECT_FALSE(window().isWindowModified());

  type("Attribute to set", "river");
  type("Its value", "Akerselva");
  save();
  EXPECT_THAT(content("work.weft"), HasSubstr("Akerselva"));

  type("Attribute to set", "hill");
  type("Its value", "Ulriken");
  press_key(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier);
  enter("fileNameEdit", temporary_path("out"));
  wait_for_rest();
  EXPECT_THAT(content("out.graphml"), HasSubstr("Ulriken"));
}

TEST_P(ProjectTest, ClosingAsksAboutWhatIsStillBeingTyped) {
  open_details();
  const UnsavedWorkPrompt prompt(document(), canvas());
  type("Value of town", "Bergen");
  window().close();
  ASSERT_TRUE(window().isVisible());
  click("Save");
  EXPECT_TRUE(eventually([this] { return !window().isVisible(); }));
  EXPECT_THAT(content("work.weft"), HasSubstr("Bergen"));
}

TEST_P(ProjectTest, ClosingWaitsForASave) {
  const UnsavedWorkPrompt prompt(document(), canvas());
  open_karate();
  document().save(path(), {});
  window().close();
  EXPECT_TRUE(window().isVisible());
  EXPECT_TRUE(eventually([this] { return !window().isVisible(); }));
  EXPECT_THAT(content("work.weft"), HasSubstr("Karate"));
}

TEST_P(ProjectTest, APartThatWasLeftKeepsItsResults) {
  open_karate();
  const auto open_part = [this](const char* name) {
    document().open_part({{vertex("0"), vertex("1"), vertex("2")}}, name);
    wait_for_rest();
  };
  open_part("Untouched");
  press_key(Qt::Key_Backspace);
  open_part("Trio");
  run("triangles");
  const std::string table = vertex_table();
  press_key(Qt::Key_Backspace);
  document().edit({Edit::Kind::kRemoveVertices, {"33"}});
  wait_for_rest();
  save_and_reopen();
  run_outside("cores", "work.weft");
  open_settled(path());
  ASSERT_EQ(document().kept_parts().size(), 1U);
  choose_kept_part("Trio (3 vertices, 1 result)");
  EXPECT_EQ(vertex_table(), table);

  // In a project that was saved with the part on show, Undo leaves it too.
  save();
  open_settled(path());
  document().history().undo();
  EXPECT_EQ(document().graph().vertex_count(), 33U);
  ASSERT_EQ(document().kept_parts().size(), 1U);
  choose_kept_part("Discard");
  save();
  EXPECT_THAT(content("work.weft"), testing::Not(HasSubstr("Trio")));
}

TEST_P(ProjectTest, OpeningAGroupKeepsTheResultsOfTheOverview) {
  open_karate();
  run("communities");
  choose_from_menu("View", "Overview");
  wait_for_rest();
  run("pagerank");
  emit canvas().vertex_double_clicked(0);
  wait_for_rest();
  press_key(Qt::Key_Backspace);
  choose_kept_part("Overview");
  EXPECT_EQ(document().findings().at(0)->analysis->name, "pagerank");
}

TEST_P(ProjectTest, ATableJoinsOnTheChosenKeys) {
  open_settled(
      write_file("g.gml", R"(graph [ node [ id 1 label "Ann" ] node [ id 2 label "Bo" ] ])"));
  choose_from_menu("File", "Join");
  write_file("ages.csv", "id,name,age\n2,Ann,31\n1,Bo,45\n3,Cy,9\n");
  enter("fileNameEdit", temporary_path("ages.csv"));
  ASSERT_TRUE(eventually([&] { return text_in("join_dialog").contains("'3' (line 4)"); }));
  pick("Key in the table", "name");
  ASSERT_TRUE(eventually([&] { return !widget("Join").isEnabled(); }));
  pick("Key in the graph", "label");
  ASSERT_TRUE(eventually([&] { return text_in("join_dialog").contains("'Cy' (line 4)"); }));
  pick("Show", "The unmatched rows");
  ASSERT_TRUE(eventually([&] { return table("First rows").row_count() == 1; }));
  click("Join");
  wait_for_rest();
  EXPECT_EQ(document().graph().attributes.back().text(vertex("1")), "31");
}

WEFT_TEST_ON_EACH_BACKEND(ProjectTest);

}  // namespace
}  // namespace weft::test
