#include <QBuffer>
#include <QDir>
#include <QFileInfo>
#include <QImageReader>
#include <QPainter>
#include <QSlider>
#include <QSvgGenerator>
#include <QToolBar>
#include <QUndoStack>

#include "app/gui/figure/picture_export.h"
#include "app/gui/teaching/board.h"
#include "app/gui/teaching/run_export.h"
#include "app/gui/teaching/slide_table.h"
#include "app/gui/theme.h"
#include "app/gui/widgets/timeline_view.h"
#include "engine/explore/edit.h"
#include "render/palette.h"
#include "tests/gui/teaching/teaching_test.h"

namespace weft::test {
namespace {

using testing::HasSubstr;

class SteppingTest : public TeachingTest {
 protected:
  void stroke(QPointF from, QPointF to) {
    press_at(from);
    move_to((from + to) / 2);
    move_to(to);
    release_at(to);
    wait_for_rest();
  }
};

TEST_P(SteppingTest, EveryAlgorithmStartsFromThePanelAndDrawsItsSteps) {
  open_karate();
  for (const Algorithm& algorithm : traceable_algorithms()) {
    SCOPED_TRACE(algorithm.title);
    step_through(QString::fromStdString(algorithm.title));
    if (algorithm.analysis->name == "match") {
      click("Step Through");
      wait_for_class();
    }
    const std::optional<Command> begun = playback().command();
    ASSERT_TRUE(begun && begun->analysis == algorithm.analysis);
    const QImage first = picture();
    const QImage code = screenshot(widget("Pseudocode"));
    press_key(Qt::Key_PageDown);
    wait_for_class();
    EXPECT_EQ(text_of("sentence"), playback().trace()->steps[1].sentence);
    EXPECT_GT(count_changes(code, screenshot(widget("Pseudocode"))), 500);
    QTest::keyClick(&widget("Step"), Qt::Key_End);
    wait_for_class();
    EXPECT_TRUE(playback().at_end());
    if (algorithm.analysis->name != "frequent") {
      EXPECT_GT(count_changes(first, picture()), 2000);
    }
  }
  click("Close the Steps or Lesson");
  EXPECT_TRUE(turns(vertex("11"), canvas_palette().plain));
  EXPECT_EQ(find("caption_bar"), nullptr);
}

TEST_P(SteppingTest, PlayingRunsToTheEndAndAnEditStartsOver) {
  open_karate();
  presentation().select_vertex(vertex("16"));
  step_through("Breadth-first search");
  EXPECT_THAT(text_of("sentence"), HasSubstr("starts from 16"));
  pick("Speed", "16×");
  click("Play the Steps");
  ASSERT_TRUE(eventually([this] { return playback().at_end() && !playback().is_playing(); }));
  EXPECT_THAT(text_of("sentence"),
              HasSubstr("reached 34 of 34 vertices, the farthest at distance 5"));
  click("Previous Step");
  EXPECT_THAT(text_of("sentence"), HasSubstr("frontier is empty"));

  pick("Speed", "0.5×");
  playback().go_to(0);
  click("Play the Steps");
  document().edit({Edit::Kind::kRemoveVertices, {"0"}});
  wait_for_class();
  EXPECT_EQ(playback().index(), 0);
  EXPECT_THAT(playback().trace()->steps.back().sentence,
              HasSubstr("From 16 the search reached 5 of 33"));
  document().edit({Edit::Kind::kRemoveVertices, {"16"}});
  wait_for_class();
  EXPECT_THAT(playback().trace()->steps.back().sentence,
              HasSubstr("From 1 the search reached 27 of 32"));
  open("path:3");
  EXPECT_FALSE(classroom().is_active());
}

TEST_P(SteppingTest, ALargeGraphStepsByLevelsAndSaysSo) {
  open_settled("grid:20x20");
  step_through("Breadth-first search");
  EXPECT_THAT(text_of("step_panel"), HasSubstr("whole level or phase"));
  const Vertex far = vertex("399");
  EXPECT_GT(distance(pixel_of(far), canvas_palette().heat.back()), 60);
  QTest::keyClick(&widget("Step"), Qt::Key_End);
  EXPECT_TRUE(turns(far, canvas_palette().heat.back()));
  step_through("Louvain's communities");
  const QString folder = temporary_path("slides");
  QDir().mkpath(folder);
  export_run(document(), canvas(), playback(), folder, {640, 360});
  wait_for_rest();
  const QFileInfoList slides = QDir(folder).entryInfoList(QDir::Files, QDir::Name);
  ASSERT_EQ(slides.size(), playback().trace()->steps.size());
  EXPECT_GT(count_colour(QImage(slides.back().filePath()), canvas_palette().category(0)), 50);
  export_run(document(), canvas(), playback(), folder);
  EXPECT_THAT(text_of("message"), HasSubstr("it exists"));
  classroom().close();
  EXPECT_TRUE(turns(far, canvas_palette().plain));
}

TEST_P(SteppingTest, ARunIsSavedAsAGif) {
  open_settled("barbell:4x0");
  step_through("Louvain's communities");
  choose_from_menu("Teach", "Save as a GIF");
  enter("fileNameEdit", temporary_path("run.gif"));
  ASSERT_TRUE(eventually([this] { return QFile::exists(temporary_path("run.gif")); }));
  QImageReader reader(temporary_path("run.gif"));
  EXPECT_GT(reader.imageCount(), playback().trace()->steps.size());  // merging takes several
  QImage last;
  while (reader.canRead()) last = reader.read().convertToFormat(QImage::Format_RGB32);
  ASSERT_EQ(last.size(), QSize(960, 540));
  for (const Vertex group : {0, 1})
    EXPECT_GT(count_colour(last, canvas_palette().category(group)), 3000);
}

TEST_P(SteppingTest, AnExportedPictureHoldsTheStepOnShow) {
  open_karate();
  step_through("Core peeling");
  for (const char* const name : {"step.png", "step.svg"}) {
    export_picture(document(), canvas(), temporary_path(name), {});
    wait_for_rest();
  }
  const QImage saved = QImage(temporary_path("step.png")).convertToFormat(QImage::Format_RGB32);
  EXPECT_LT(count_changes(saved, canvas().grabFramebuffer()), 200);
  EXPECT_GT(QFileInfo(temporary_path("step.svg")).size(), 5000);
}

TEST_P(SteppingTest, NoArrowIsDrawnOverTheWeightOfAMergedEdge) {
  open_karate();
  step_through("Louvain's communities");
  const std::vector<TraceStep>& steps = playback().trace()->steps;
  const auto move = std::ranges::find_if(
      steps, [](const TraceStep& step) { return step.merged_into && !step.links.empty(); });
  ASSERT_NE(move, steps.end());
  playback().go_to(move - steps.begin());
  wait_for_class();
  export_picture(document(), canvas(), temporary_path("move.svg"), {});
  wait_for_rest();
  QFile file(temporary_path("move.svg"));
  ASSERT_TRUE(file.open(QIODevice::ReadOnly));
  const QByteArray drawing = file.readAll();
  ASSERT_TRUE(drawing.contains("<polyline"));
  EXPECT_LT(drawing.lastIndexOf("<polyline"), drawing.indexOf("<text"));
}

TEST_P(SteppingTest, NoVertexReachesIntoTheCaption) {
  open_karate();
  step_through("Breadth-first search");
  const Scene& scene = document().scene();
  const Viewport viewport{500, 200, 1};
  const Board board(playback().trace(), presentation(), scene,
                    scene.projection(Camera::fitting(scene.bounds(), viewport), viewport));
  const auto meets_a_vertex = [&board](int y) {
    for (int x = 0; x < 500; ++x) {
      if (board.vertex_at(0, QPointF(x, y)) != kNoVertex) return true;
    }
    return false;
  };
  int top = 0;
  while (top < 200 && !meets_a_vertex(top)) ++top;
  EXPECT_GT(top, 6 + canvas().fontMetrics().height());
  EXPECT_LT(top, 40);
}

TEST_P(SteppingTest, AWideTableOnASlideIsSetSmallerAndWhole) {
  TraceStep step;
  step.table = {{"Vertex", "Distance", "Paths", "Dependency"}, {"Lamberteschi", "3", "1", "0"}};
  QBuffer drawing;
  QSvgGenerator svg;
  svg.setOutputDevice(&drawing);
  QPainter painter(&svg);
  QFont font = canvas().font();
  font.setPixelSize(13);
  painter.setFont(font);
  const int unspaced =
      painter.fontMetrics().horizontalAdvance("LamberteschiDistancePathsDependency");
  paint_table(painter, {0, 0, unspaced + 20, 100}, step);
  painter.end();
  EXPECT_THAT(drawing.data().toStdString(), HasSubstr(">Dependency<"));
}

TEST_P(SteppingTest, ResultsFollowASketch) {
  click("Sketch one");
  wait_for_rest();
  const std::array<QPointF, 3> corners{QPointF(300, 300), {600, 300}, {450, 500}};
  click_at(corners[0]);
  wait_for_rest();
  stroke(corners[0], corners[1]);
  stroke(corners[1], corners[2]);
  EXPECT_LT(QLineF(canvas().screen_position(vertex("2")), corners[2]).length(), 2);
  document().run(find_analysis("triangles"), find_analysis("triangles").default_request());
  wait_for_rest();
  const auto triangles = [this] {
    return presentation().facts().at(0).value + (presentation().finding()->stale ? " stale" : "");
  };
  const auto join_ends = [this] {
    stroke(canvas().screen_position(vertex("0")), canvas().screen_position(vertex("2")));
  };
  EXPECT_EQ(triangles(), "0");
  join_ends();
  EXPECT_EQ(triangles(), "1");
  join_ends();
  EXPECT_EQ(triangles(), "0");
  press_key(Qt::Key_Z, Qt::ControlModifier);
  EXPECT_EQ(triangles(), "1");
  while (document().history().canUndo()) document().history().undo();
  wait_for_rest();
  EXPECT_EQ(document().graph().vertex_count(), 0);
  EXPECT_EQ(count_ink(picture().copy(0, 200, 900, 300)), 0);
}

TEST_P(SteppingTest, TheDialogGeneratesEveryKind) {
  layout().set_paced(false);
  for (const auto& [kind, vertices] : {std::pair{"Random", 30},
                                       {"Small world", 30},
                                       {"Preferential attachment", 40},
                                       {"Planted communities", 32},
                                       {"Grid", 30},
                                       {"Tree", 31},
                                       {"Barbell", 15}}) {
    choose_from_menu("File", "Generate");
    pick("Kind of graph", kind);
    click("Generate");
    wait_for_rest();
    EXPECT_EQ(document().graph().vertex_count(), vertices) << kind;
  }
  EXPECT_EQ(document().name(), "barbell:6x3");
}

TEST_P(SteppingTest, PresenterModeTakesAClickersKeys) {
  const auto back_to_dark = qScopeGuard([] { apply_theme(false); });
  open_karate();
  Appearance chosen = document().appearance();
  chosen.edge_scale = 0.5;
  document().set_appearance(chosen, "thin the edges");
  document().history().setClean();
  step_through("Core peeling");
  const int usual_type = widget("sentence").fontMetrics().height();
  const int usual_rows =
      widget("step_panel").findChild<QAbstractScrollArea*>()->fontMetrics().height();
  press_key(Qt::Key_F5);
  EXPECT_TRUE(window().isFullScreen());
  EXPECT_EQ(find("tools"), nullptr);
  EXPECT_GT(widget("sentence").fontMetrics().height(), 1.3 * usual_type);
  for (const Qt::Key key : {Qt::Key_Right, Qt::Key_PageDown, Qt::Key_Space, Qt::Key_Left})
    press_key(key);
  EXPECT_EQ(playback().index(), 2);
  press_key(Qt::Key_B);
  EXPECT_TRUE(eventually([this] { return pixel_at({50, 50}) == qRgb(0, 0, 0); }));
  press_key(Qt::Key_B);
  EXPECT_TRUE(eventually([this] { return pixel_at({5, 5}) == qRgb(255, 255, 255); }));
  press_key(Qt::Key_Escape);
  EXPECT_FALSE(window().isFullScreen());
  EXPECT_NE(find("tools"), nullptr);
  EXPECT_EQ(document().appearance(), chosen);
  EXPECT_EQ(widget("step_panel").findChild<QAbstractScrollArea*>()->fontMetrics().height(),
            usual_rows);
  EXPECT_FALSE(document().is_modified());
}

TEST_P(SteppingTest, TheTimelineShowsAJobAndComparesItWithTheCpu) {
  const bool on_gpu = context().kind() == BackendKind::kCuda;
  const QString compare = on_gpu ? "Compare with the CPU" : "Compare with one thread";
  open_settled("planted:6x40");
  click("Communities");
  wait_for_rest();
  click("Profile");
  auto& view = dynamic_cast<TimelineView&>(widget("Timeline of the job"));
  QStringList told;
  for (int y = 0; y < view.height(); y += 8) {
    for (int x = 0; x < view.width(); x += 2)
      told << view.describe({x, y}).section(':', 0, 0).section(',', 0, 0);
  }
  for (const char* const part : {"Level 1", "Memory", "Vertices awake"})
    EXPECT_TRUE(told.contains(part)) << part;
  EXPECT_GT(table("Time by kernel").row_count(), 10);
  click(compare);
  widget("Timeline of the comparison");
  EXPECT_THAT(text_of("timeline_panel"), HasSubstr("The answers agree."));
  pick("Job", "The layout");
  click("Run it");
  widget("Timeline of the job");
  EXPECT_THAT(text_of("timeline_panel"), HasSubstr("iterations of the layout"));
}

WEFT_TEST_ON_EACH_BACKEND(SteppingTest);

}  // namespace
}  // namespace weft::test
