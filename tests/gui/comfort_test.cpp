// What makes the window fit its user: names, keys, remembered docks, scripts and large pictures.

#include <QAbstractButton>
#include <QAccessible>
#include <QDialog>
#include <QDockWidget>
#include <QFile>
#include <QInputDialog>
#include <QMenuBar>
#include <QSettings>
#include <QTest>
#include <QToolBar>
#include <QUndoStack>

#include "app/gui/figure/picture_export.h"
#include "app/gui/panels/analysis_dialog.h"
#include "tests/gui/window_test.h"

namespace weft::test {
namespace {

class ComfortTest : public WindowTest {
 protected:
  void run(const std::string& name) {
    document().run(find_analysis(name), find_analysis(name).default_request());
    wait_for_rest();
  }

  void answer(const QString& text) {
    ASSERT_TRUE(eventually([this] { return window().findChild<QInputDialog*>() != nullptr; }));
    auto* const dialog = window().findChild<QInputDialog*>();
    dialog->setTextValue(text);
    dialog->accept();
    ASSERT_TRUE(eventually([this] { return window().findChild<QInputDialog*>() == nullptr; }));
  }

  QByteArray exported(const QString& name, QSize size = {}) {
    export_picture(document(), canvas(), temporary_path(name), size);
    wait_for_rest();
    QFile file(temporary_path(name));
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
  }
};

/// The controls within `root` that a screen reader could not name, or that Tab does not reach.
std::string faulty_controls(const QWidget& root) {
  QStringList faults;
  for (QWidget* const control : root.findChildren<QWidget*>()) {
    const QWidget* const parent = control->parentWidget();
    const bool is_control = control->inherits("QAbstractButton") ||
                            control->inherits("QLineEdit") || control->inherits("QComboBox") ||
                            control->inherits("QSlider") || control->inherits("QAbstractSpinBox") ||
                            control->inherits("QAbstractItemView") ||
                            control->inherits("weft::LazyTable");
    // Parts of other controls, and Qt's own buttons for what does not fit.
    if (!is_control || control->objectName().startsWith("qt_") || parent->inherits("QLineEdit") ||
        parent->inherits("QTabBar") || parent->inherits("QComboBoxPrivateContainer") ||
        control->inherits("QHeaderView") || control->inherits("QTableCornerButton")) {
      continue;
    }
    // On X11 a list's name is its choice, so the one that was given to it is asked for.
    const QString name =
        control->inherits("QComboBox")
            ? control->accessibleName()
            : QAccessible::queryAccessibleInterface(control)->text(QAccessible::Name);
    const QString about = QString(control->metaObject()->className()) + " '" + name + "' in " +
                          parent->metaObject()->className();
    if (name.isEmpty()) faults << about + " has no name (" + control->toolTip() + ')';
    // The tool bars repeat the menus, and the matches are steered from the search field.
    const bool reached = (control->focusPolicy() & Qt::TabFocus) != 0 ||
                         parent->inherits("QToolBar") || control->focusProxy() != nullptr;
    if (!reached) faults << about + " takes no focus";
  }
  return faults.join('\n').toStdString();
}

TEST_P(ComfortTest, EveryControlHasANameAndTakesTheFocus) {
  open_karate();
  for (const char* const name : {"communities", "betweenness", "motifs", "cliques"}) {
    run(name);
    EXPECT_EQ(faulty_controls(window()), "") << name;
  }
  presentation().select_vertex(0);
  document().add_filter({Filter::Kind::kGiant});
  for (const char* const panel :
       {"Details", "Appearance", "Filters", "Table", "Plot", "Steps", "Profile"}) {
    click(panel);
    wait_for_rest();
    EXPECT_EQ(faulty_controls(window()), "") << panel;
  }
  for (const Analysis& analysis : catalogue()) {
    EXPECT_EQ(
        faulty_controls(AnalysisDialog(document(), analysis, analysis.default_request(), nullptr)),
        "")
        << analysis.name;
  }
}

TEST_P(ComfortTest, NoShortcutOrMenuLetterIsUsedTwice) {
  QSet<QString> used;
  for (const QAction* const action : window().findChildren<QAction*>()) {
    for (const QKeySequence& key : action->shortcuts()) {
      EXPECT_FALSE(used.contains(key.toString())) << key.toString().toStdString();
      used << key.toString();
    }
  }
  for (const QAction* const title : window().menuBar()->actions()) {
    used.clear();
    for (const QAction* const action : title->menu()->actions()) {
      const QString letter = QKeySequence::mnemonic(action->text()).toString();
      EXPECT_FALSE(used.contains(letter)) << action->text().toStdString();
      if (!letter.isEmpty()) used << letter;
    }
  }
}

TEST_P(ComfortTest, KeysAloneRunACommandSortTheTableAndMoveAVertex) {
  open_karate();
  press_key(Qt::Key_K, Qt::ControlModifier);
  QTest::keyClicks(&widget("Find"), "view table");
  press_key(Qt::Key_Return);
  wait_for_rest();
  for (int tabs = 0; tabs < 30 && !table("Data").hasFocus(); ++tabs) press_key(Qt::Key_Tab);
  for (const Qt::Key key : {Qt::Key_Right, Qt::Key_Right, Qt::Key_Return}) press_key(key);
  wait_for_rest();
  press_key(Qt::Key_Home);
  ASSERT_EQ(presentation().selected_vertex(), vertex("33"));
  EXPECT_EQ(table("Data").accessibleDescription(), "33, 17");

  for (int tabs = 0; tabs < 30 && !canvas().hasFocus(); ++tabs) press_key(Qt::Key_Tab);
  layout().place(layout().arrangement());
  const QPointF before = canvas().screen_position(vertex("33"));
  press_key(Qt::Key_Up, Qt::ControlModifier);
  wait_for_rest();
  EXPECT_NEAR(canvas().screen_position(vertex("33")).y(), before.y() - 20, 0.1);
}

TEST_P(ComfortTest, AGroupsNameReachesLegendsTablesAndTheOverview) {
  open_karate();
  run("communities");
  click_row("Legend", 1);
  press_key(Qt::Key_F2);
  answer("<Staff> & co");
  EXPECT_EQ(table("Legend").row(1).cells[0], "<Staff> & co");
  EXPECT_TRUE(exported("view.svg").contains("&lt;Staff&gt; &amp; co"));
  const ListedColumn& column =
      *find_column(presentation().columns(), Element::kVertex, "community");
  EXPECT_EQ(cell_text(column, presentation().selected_vertices().at(0)), "<Staff> & co");

  click_row("Legend", 0);
  press_key(Qt::Key_F2);
  answer("<Staff> & co");
  EXPECT_TRUE(text_in("message_bar").contains("already has that name"));

  press_key(Qt::Key_G, Qt::ControlModifier);
  wait_for_rest();
  EXPECT_EQ(document().graph().display_name(vertex("community <Staff> & co")), "<Staff> & co");
  document().history().undo();
  document().history().undo();
  EXPECT_EQ(table("Legend").row(1).cells[0], "1");
  document().history().redo();
  run("communities");
  EXPECT_EQ(table("Legend").row(1).cells[0], "<Staff> & co") << "the same run has the same groups";
  document().edit({Edit::Kind::kRemoveVertices, {"0"}});
  wait_for_rest();
  run("communities");
  EXPECT_EQ(table("Legend").row(1).cells[0], "1") << "another graph has other groups";
}

TEST_P(ComfortTest, TheNextWindowHasTheSameDocks) {
  const auto forget = qScopeGuard([] { QSettings().remove("window"); });
  const auto side = [this] { return window().findChild<QDockWidget*>("side_dock"); };
  window().remember_docks();
  open_karate();
  click("Filters");
  window().addDockWidget(Qt::LeftDockWidgetArea, side());
  window().resizeDocks({side()}, {520}, Qt::Horizontal);
  ASSERT_TRUE(eventually([&] { return side()->width() == 520; }));
  window().close();

  start();
  window().remember_docks();
  EXPECT_FALSE(side()->isVisible());
  open_karate();
  EXPECT_TRUE(side()->isVisible());
  EXPECT_EQ(side()->windowTitle(), "Filters");
  EXPECT_EQ(window().dockWidgetArea(side()), Qt::LeftDockWidgetArea);
  EXPECT_EQ(side()->width(), 520);
}

TEST_P(ComfortTest, LabelsInAnyScriptStayText) {
  const QByteArrayList names{"Ελένη", "Дмитрий", "東京", "مريم", "שרה"};
  open_settled(write_file("names.txt", names.join(" 0\n") + " 0\n"));
  const QByteArray svg = exported("names.svg");
  for (const QByteArray& name : names) EXPECT_TRUE(svg.contains(name)) << name.toStdString();
}

TEST_P(ComfortTest, ALargeGraphGetsArrowsAndWidthsFromNearby) {
  QByteArray text = "source,target,weight\n";
  for (int index = 0; index < 4500; ++index) {
    text += QByteArray::number(index) + ',' + QByteArray::number(index + 1) +
            (index == 70 ? ",9\n" : ",1\n");
  }
  LoadOptions directed;
  directed.directed = true;
  document().open(write_file("chain.csv", text), directed);
  ASSERT_TRUE(eventually([this] { return document().scene().ready(); }));
  Arrangement row;
  for (Vertex index = 0; index <= 4500; ++index)
    row.positions.push_back({static_cast<float>(index), 0});
  layout().place(row);
  Appearance look = document().appearance();
  look.labels = LabelRule::kNone;
  look.edge_width = {kWeightColumn, Scale::kLinear};
  document().set_appearance(look, "widen");
  canvas().navigator().set_view({{{70, 0}, 200}, {}, false});
  wait_for_rest();

  const auto thickness = [this](Vertex target, int before) {
    const QPoint at = canvas().screen_position(target).toPoint();
    return count_ink(picture().copy(at.x() - before, at.y() - 20, 1, 40));
  };
  EXPECT_GT(thickness(71, 100), thickness(70, 100) + 1);
  EXPECT_GT(thickness(70, 17), thickness(70, 100) + 2) << "the head of an arrow";
}

TEST_P(ComfortTest, AWholeNameIsFoundBeforeLongerOnes) {
  open_settled(write_file(
      "people.gml", R"(graph [ node [ id 1 nick "Ann" ] node [ id 2 nick "Anna" ] node [ id 3 ]
      edge [ source 1 target 2 ] edge [ source 2 target 3 ] ])"));
  press_key(Qt::Key_F, Qt::ControlModifier);
  QTest::keyClicks(&widget("Find"), "ann");
  wait_for_rest();
  EXPECT_EQ(table("Matches").row(0).cells[1], "nick: Ann");
  EXPECT_EQ(table("Matches").row(1).cells[1], "nick: Anna");
}

TEST_P(ComfortTest, APictureCanBe16384PixelsWide) {
  open_karate();
  const QImage image = QImage::fromData(exported("wide.png", {16384, 200}));
  ASSERT_EQ(image.size(), QSize(16384, 200));
  EXPECT_GT(count_ink(image.copy(7900, 0, 600, 200)), 1000);
}

// CTest runs this at 200% too.
TEST_P(ComfortTest, DiscsAreSharpAndClicksLandAtAnyScale) {
  open_karate();
  const double ratio = std::max(1, qEnvironmentVariableIntValue("QT_SCALE_FACTOR"));
  const QImage frame = canvas().grabFramebuffer();
  ASSERT_EQ(frame.size(), canvas().size() * ratio);
  const Vertex leaf = vertex("11");
  const Scene& scene = document().scene();
  const Mark mark =
      scene.locate({leaf}, scene.projection(canvas().navigator().camera(), canvas().viewport()))[0];
  // In device pixels, the colour is whole up to the rim, and gone one pixel past the radius.
  int whole = 0;
  int clear = 0;
  for (const Point way : {Point{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
    const auto pixel = [&](double reach) {
      const Point at = mark.at + static_cast<float>(reach) * way;
      return frame.pixel(static_cast<int>(at.x), static_cast<int>(at.y));
    };
    whole += distance(pixel(mark.radius - 0.7 * ratio - 1), mark.colour) <= kSameColour ? 1 : 0;
    clear += distance(pixel(mark.radius + 1), canvas_palette().background) <= kSameColour ? 1 : 0;
  }
  EXPECT_EQ(whole, 4);
  EXPECT_GE(clear, 2) << "its edge and its label may each take a side";
  click_at(canvas().screen_position(leaf));
  EXPECT_EQ(presentation().selected_vertex(), leaf);
}

WEFT_TEST_ON_EACH_BACKEND(ComfortTest);

}  // namespace
}  // namespace weft::test
