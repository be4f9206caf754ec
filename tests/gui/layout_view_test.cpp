#include <QFile>
#include <QTest>
#include <QUndoStack>
#include <cmath>

#include "app/gui/figure/picture_export.h"
#include "app/gui/model/data_files.h"
#include "tests/gui/window_test.h"

namespace weft::test {
namespace {

class LayoutViewTest : public WindowTest {
 protected:
  void open_unpaced_karate() {
    open_karate();
    layout().set_paced(false);
  }

  void choose_layout(const QString& entry) {
    choose_from_menu("Layout", entry);
    wait_for_rest();
  }

  void drag(QPointF from, QPointF by) {
    press_at(from);
    move_to(from + by / 2);
    move_to(from + by);
    release_at(from + by);
    wait_for_rest();
  }

  Point place_of(Vertex placed) { return layout().positions().at(placed); }

  /// How many pairs of discs overlap on screen.
  int overlaps() {
    const Scene& scene = document().scene();
    const std::vector<Mark> marks =
        scene.locate(all_vertices(document().graph()),
                     scene.projection(canvas().navigator().camera(), canvas().viewport()));
    int count = 0;
    for (std::size_t first = 0; first < marks.size(); ++first) {
      for (std::size_t second = 0; second < first; ++second) {
        count +=
            norm(marks[first].at - marks[second].at) < marks[first].radius + marks[second].radius
                ? 1
                : 0;
      }
    }
    return count;
  }
};

TEST_P(LayoutViewTest, APinIsShownHoldsThroughARestartAndIsUndone) {
  open_unpaced_karate();
  const Vertex pinned = vertex("11");
  const auto pin_pixels = [&] {
    const QPoint at = canvas().screen_position(pinned).toPoint();
    return count_colour(picture().copy(at.x() + 4, at.y() - 16, 12, 10), from_hex(0xDDE2EB));
  };
  Appearance unlabelled = document().appearance();
  unlabelled.labels = LabelRule::kNone;
  document().set_appearance(unlabelled, "hide the labels");
  presentation().select_vertex(pinned);
  press_key(Qt::Key_P, Qt::ShiftModifier);
  press_and_wait(Qt::Key_Escape);
  EXPECT_GT(pin_pixels(), 20);

  drag(canvas().screen_position(pinned), {60, 25});
  const Point dropped = place_of(pinned);
  layout().restart({.seed = 9});
  wait_for_rest();
  EXPECT_EQ(norm(place_of(pinned) - dropped), 0);
  document().add_filter({.kind = Filter::Kind::kNeighbourhood, .names = {"11"}, .steps = 2});
  wait_for_rest();
  press_and_wait(Qt::Key_Space);
  EXPECT_EQ(norm(place_of(vertex("11")) - dropped), 0);

  while (!document().appearance().pinned.empty()) document().history().undo();
  wait_for_rest();
  EXPECT_EQ(pin_pixels(), 0);
  layout().restart({.seed = 9});
  wait_for_rest();
  EXPECT_GT(norm(place_of(pinned) - dropped), 1);
}

TEST_P(LayoutViewTest, RulesPlaceTheVerticesUntilTheForcesResume) {
  open_unpaced_karate();
  const Point before = place_of(0);
  choose_layout("Around a Circle");
  for (const Point place : layout().positions()) EXPECT_NEAR(norm(place), norm(place_of(0)), 0.01);

  choose_layout("On a Map");
  EXPECT_TRUE(text_in("message_bar").contains("longitude"));
  EXPECT_EQ(layout().plan().method, LayoutMethod::kCircle);

  press_and_wait(Qt::Key_Space);
  EXPECT_EQ(layout().state(), LiveLayout::State::kSettled);
  EXPECT_GT(std::abs(norm(place_of(vertex("16"))) - norm(place_of(vertex("2")))), 20);
  while (document().history().canUndo()) document().history().undo();
  EXPECT_EQ(norm(place_of(0) - before), 0);
  EXPECT_EQ(layout().plan(), LayoutPlan());
}

TEST_P(LayoutViewTest, TheFormOffersWhatTheMethodTakesAndResultsAsColumns) {
  open_unpaced_karate();
  document().run(find_analysis("betweenness"), find_analysis("betweenness").default_request());
  wait_for_rest();
  choose_from_menu("Layout", "Options");
  EXPECT_TRUE(widget("gravity").isVisible() && find("x-column") == nullptr);
  pick("method", "columns");
  EXPECT_EQ(find("gravity"), nullptr);
  pick("x-column", "betweenness");
  pick("y-column", "degree");
  click("Run");
  wait_for_rest();
  EXPECT_NEAR(place_of(vertex("0")).x, 231.07, 0.01);
  EXPECT_GT(place_of(vertex("33")).y, place_of(vertex("0")).y);
}

TEST_P(LayoutViewTest, OverlapsAreRemovedAtTheSizesOnScreen) {
  open_settled("planted:4x60");
  Arrangement crowded = layout().arrangement();
  for (std::size_t index = 0; index < 240; ++index) {
    crowded.positions[index] =
        crowded.positions[index] / 4 + crowded.positions[index / 60 * 60 + 59];
  }
  layout().place(crowded);
  Appearance large = document().appearance();
  large.vertex_scale = 1.4F;
  document().set_appearance(large, "enlarge");
  wait_for_rest();
  EXPECT_GT(overlaps(), 50);
  choose_layout("Remove Overlaps");
  EXPECT_EQ(overlaps(), 0);
}

TEST_P(LayoutViewTest, ALayoutInSpaceTurnsAndCanBePickedDraggedAndExported) {
  open_unpaced_karate();
  press_and_wait(Qt::Key_3);
  const Arrangement placed = layout().arrangement();
  ASSERT_EQ(placed.depths.size(), 34);
  const auto nearest =
      static_cast<Vertex>(std::ranges::max_element(placed.depths) - placed.depths.begin());
  const auto farthest =
      static_cast<Vertex>(std::ranges::min_element(placed.depths) - placed.depths.begin());
  Appearance equal = document().appearance();
  equal.equal_sizes = true;
  document().set_appearance(equal, "even out");
  wait_for_rest();
  const std::vector<Mark> ends = document().scene().locate({nearest, farthest}, {});
  EXPECT_GT(ends[0].radius, ends[1].radius);
  EXPECT_GT(ends[0].colour.blue, ends[1].colour.blue + 40);

  // A quarter of a turn brings the near side to the right.
  drag({8, 8}, {240, 0});
  for (Vertex other = 0; other < 34; ++other) {
    if (placed.depths[other] > (placed.depths[nearest] + 2 * placed.depths[farthest]) / 3) continue;
    EXPECT_GT(canvas().screen_position(nearest).x(), canvas().screen_position(other).x() + 50);
  }
  press_and_wait(Qt::Key_F);
  export_picture(document(), canvas(), temporary_path("turned.png"));
  wait_for_rest();
  const QImage exported(temporary_path("turned.png"));
  EXPECT_LE(distance(exported.pixel(canvas().screen_position(nearest).toPoint()),
                     from_hex(pixel_of(nearest))),
            kSameColour);

  move_to(canvas().screen_position(nearest));
  EXPECT_TRUE(
      text_in("vertex_tip")
          .startsWith(QString::fromStdString(std::string(document().graph().ids[nearest])) + '\n'));
  click_at(canvas().screen_position(nearest));
  EXPECT_EQ(presentation().selected_vertex(), nearest);

  layout().place(placed);
  const QPointF from = canvas().screen_position(nearest);
  drag(from, {-40, 30});
  canvas().navigator().turn({1, 0});  // which projects it anew
  wait_for_rest();
  EXPECT_LT((canvas().screen_position(nearest) - from - QPointF(-40, 30)).manhattanLength(), 6);
  EXPECT_LT(layout().arrangement().depths[nearest], placed.depths[nearest]);
}

TEST_P(LayoutViewTest, DepthsOutliveFiltersAndUndoAndAreExported) {
  open_unpaced_karate();
  press_and_wait(Qt::Key_3);
  const float depth = layout().arrangement().depths[vertex("33")];
  document().add_filter({.kind = Filter::Kind::kCore, .steps = 4});
  wait_for_rest();
  EXPECT_EQ(layout().arrangement().depths.at(vertex("33")), depth);
  export_data(document(), temporary_path("table.csv").toStdString(), TableContent::kVertices);
  wait_for_rest();
  QFile table(temporary_path("table.csv"));
  ASSERT_TRUE(table.open(QIODevice::ReadOnly));
  EXPECT_TRUE(table.readLine().trimmed().endsWith(",x,y,z"));

  document().history().setIndex(0);
  EXPECT_FALSE(document().scene().in_space());
  document().history().setIndex(1);
  EXPECT_EQ(layout().arrangement().depths.at(vertex("33")), depth);
}

TEST_P(LayoutViewTest, FramesShowEveryThirdIterationAndOverwriteNothing) {
  open_unpaced_karate();
  const auto frame = [this](const char* name) {
    return QImage(temporary_path(name)).convertToFormat(QImage::Format_RGB32);
  };
  export_picture(document(), canvas(), temporary_path("settled.png"));
  wait_for_rest();
  export_frames(document(), canvas(), temporary_path(""), 3);
  wait_for_rest();
  EXPECT_EQ(count_changes(frame("frame-003.png"), frame("settled.png")), 0);
  EXPECT_GT(count_changes(frame("frame-001.png"), frame("frame-002.png")), 1000);
  layout().restart({.iterations = 6});
  wait_for_rest();
  export_picture(document(), canvas(), temporary_path("sixth.png"));
  wait_for_rest();
  EXPECT_EQ(count_changes(frame("frame-002.png"), frame("sixth.png")), 0);

  export_frames(document(), canvas(), temporary_path(""), 3);
  EXPECT_TRUE(text_in("message_bar").contains("frame-000.png"));
}

TEST_P(LayoutViewTest, WhatAFilterLeavesComesIntoView) {
  open_settled(write_file("parts.txt", "a b\nb c\nc a\nd e\n"));
  EXPECT_TRUE(text_in("graph_status").contains("2 components"));
  canvas().navigator().pan({3000, 0});
  choose_from_menu("Select", "Show Only the Largest");
  wait_for_rest();
  EXPECT_TRUE(canvas().rect().contains(canvas().screen_position(vertex("a")).toPoint()));
  EXPECT_TRUE(text_in("graph_status").contains("Connected"));
}

WEFT_TEST_ON_EACH_BACKEND(LayoutViewTest);

}  // namespace
}  // namespace weft::test
