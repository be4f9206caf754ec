#include <QLineF>
#include <QOpenGLContext>
#include <QSignalSpy>
#include <QTest>

#include "tests/gui/window_test.h"

namespace weft::test {
namespace {

using State = LiveLayout::State;

const LayoutPlan kEndless{.iterations = 1'000'000'000};
constexpr QPointF kEmptyCorner(1100, 20);

double gap(QPointF first, QPointF second) { return QLineF(first, second).length(); }

class CanvasTest : public WindowTest {
 protected:
  /// The karate club in good shape, with a layout that goes on and on.
  void open_running() {
    open_karate();
    const std::uint64_t settling = layout().iterations();
    layout().restart(kEndless);
    ASSERT_TRUE(eventually([&] { return layout().iterations() > settling; }));
  }

  QPointF place_of(std::string_view id) const { return canvas().screen_position(vertex(id)); }
  bool is_dim(std::string_view id) const { return brightness(pixel_of(vertex(id))) < 110; }
};

TEST_P(CanvasTest, LayoutUnfoldsPausesAndResumes) {
  open("grid:40x40");
  layout().restart(kEndless);
  const QImage early = picture();
  EXPECT_TRUE(eventually([&] { return count_changes(early, picture()) > 20'000; }));
  EXPECT_TRUE(text_in("job_panel").contains("Layout"));

  click("Pause");
  wait_for_rest();
  const std::uint64_t iterations = layout().iterations();
  const QImage paused = picture();
  QTest::qWait(200);
  EXPECT_GT(count_ink(paused), 5000);
  EXPECT_EQ(count_changes(paused, picture()), 0);
  EXPECT_EQ(layout().iterations(), iterations);
  EXPECT_TRUE(text_in("graph_status").contains("paused"));

  press_key(Qt::Key_Space);
  EXPECT_TRUE(eventually([&] { return layout().iterations() > iterations; }));
  click("Cancel Layout");
  EXPECT_TRUE(eventually([&] { return layout().state() == State::kPaused; }));
}

TEST_P(CanvasTest, SettledGraphFillsTheViewAndIsNotRedrawn) {
  open_karate();
  EXPECT_TRUE(text_in("graph_status").contains("34 vertices, 78 edges"));
  EXPECT_TRUE(text_in("graph_status").contains("settled"));
  QPolygonF places;
  for (Vertex index = 0; index < 34; ++index) places << canvas().screen_position(index);
  const QRectF box = places.boundingRect();
  EXPECT_TRUE(QRectF(canvas().rect()).contains(box));
  EXPECT_GT(std::max(box.width() / canvas().width(), box.height() / canvas().height()), 0.8);
  EXPECT_TRUE(turns(vertex("0"), canvas_palette().plain));

  QTest::qWait(300);
  const QSignalSpy frames(&canvas(), &QOpenGLWidget::frameSwapped);
  QTest::qWait(300);
  EXPECT_EQ(frames.count(), 0);
}

TEST_P(CanvasTest, PansZoomsAndFitsWhileTheLayoutRuns) {
  open_running();
  const QPointF start = place_of("0");
  press_at(kEmptyCorner);
  move_to(kEmptyCorner + QPointF(-120, 40));
  release_at(kEmptyCorner + QPointF(-120, 40));
  EXPECT_TRUE(eventually([&] { return gap(place_of("0"), start + QPointF(-120, 40)) < 15; }));
  EXPECT_TRUE(turns(vertex("0"), canvas_palette().plain));

  const QPointF anchor = place_of("0");
  const double apart = gap(anchor, place_of("33"));
  scroll_at(anchor, 3);
  EXPECT_TRUE(eventually([&] { return gap(place_of("0"), place_of("33")) > 1.8 * apart; }));
  EXPECT_LT(gap(place_of("0"), anchor), 30);

  press_key(Qt::Key_F);
  EXPECT_TRUE(eventually([&] { return gap(place_of("0"), place_of("33")) < 1.2 * apart; }));
  EXPECT_EQ(layout().state(), State::kRunning);
}

TEST_P(CanvasTest, HoversAndSelectsWhileTheLayoutRuns) {
  open_running();
  move_to(place_of("33"));
  EXPECT_EQ(text_in("vertex_tip"), "33\n17 neighbours");
  move_to(kEmptyCorner);
  EXPECT_EQ(find("vertex_tip"), nullptr);

  click_at(place_of("0"));
  move_to(kEmptyCorner);
  EXPECT_EQ(presentation().selected_vertex(), vertex("0"));
  EXPECT_TRUE(eventually([&] { return is_dim("33") && !is_dim("0") && !is_dim("31"); }));

  press_key(Qt::Key_Escape);
  EXPECT_TRUE(turns(vertex("33"), canvas_palette().plain));
  EXPECT_EQ(layout().state(), State::kRunning);
}

TEST_P(CanvasTest, DraggedVertexStaysUnderThePointerAndPullsItsNeighbour) {
  open_running();
  const QPointF target(1120, 80);
  const double neighbour_gap = gap(place_of("11"), target);
  press_at(place_of("0"));
  move_to(target);
  const std::uint64_t iterations = layout().iterations();
  ASSERT_TRUE(eventually([&] { return layout().iterations() > iterations + 50; }));
  EXPECT_LT(gap(place_of("0"), target), 1);
  EXPECT_LE(distance(pixel_at(target), canvas_palette().plain), kSameColour);
  EXPECT_TRUE(eventually([&] { return gap(place_of("11"), target) < 0.8 * neighbour_gap; }));

  release_at(target);
  EXPECT_TRUE(eventually([&] { return gap(place_of("0"), target) > 3; }));
}

TEST_P(CanvasTest, DraggingMovesOneVertexOfAPausedLayoutAndWakesASettledOne) {
  open_karate();
  const QPointF target(1120, 80);
  press_at(place_of("0"));
  move_to(place_of("0") + QPointF(20, 0));
  EXPECT_EQ(layout().state(), State::kRunning);
  release_at(place_of("0"));
  layout().pause();
  wait_for_rest();

  const QPointF other = place_of("0");
  press_at(place_of("33"));
  move_to(target);
  release_at(target);
  wait_for_rest();
  EXPECT_EQ(layout().state(), State::kPaused);
  EXPECT_EQ(place_of("0"), other);
  EXPECT_LE(distance(pixel_at(target), canvas_palette().plain), kSameColour);
}

TEST_P(CanvasTest, StatusBarNamesTheBackEndAndThePath) {
  open_karate();
  const bool cuda = GetParam() == BackendChoice::kCuda;
  const DisplayPath path = canvas().path().value_or(DisplayPath());
  const bool shared = cuda && path.gl_renderer.find("NVIDIA") != std::string::npos;
  EXPECT_TRUE(text_in("backend_status").startsWith(cuda ? "CUDA" : "CPU"));
  EXPECT_EQ(text_in("path_status").toStdString(),
            shared ? "Display: CUDA-GL interop" : "Display: copy")
      << path.why_copy;
}

TEST_P(CanvasTest, SurvivesANewGlContext) {
  open_settled("planted:8x100");
  const QImage before = canvas().grabFramebuffer();
  const QSignalSpy destroyed(canvas().context(), &QOpenGLContext::aboutToBeDestroyed);

  QWidget* const home = canvas().parentWidget();
  const QSize size = canvas().size();
  QWidget elsewhere;
  elsewhere.resize(size);
  canvas().setParent(&elsewhere);
  canvas().show();
  elsewhere.show();
  EXPECT_TRUE(
      eventually([&] { return canvas().isValid() && canvas().grabFramebuffer() == before; }));
  EXPECT_EQ(destroyed.count(), 1);
  EXPECT_GT(count_ink(before.convertToFormat(QImage::Format_RGB32)), 5000);
  canvas().setParent(home);
}

WEFT_TEST_ON_EACH_BACKEND(CanvasTest);

}  // namespace
}  // namespace weft::test
