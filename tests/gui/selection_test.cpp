#include <gmock/gmock.h>

#include <QComboBox>
#include <QLineEdit>
#include <QTest>

#include "app/gui/panels/analysis_dialog.h"
#include "tests/gui/window_test.h"

namespace weft::test {
namespace {

using testing::ElementsAre;

class SelectionTest : public WindowTest {
 protected:
  QPoint place_of(std::string_view id) const {
    return canvas().screen_position(vertex(id)).toPoint();
  }

  void drag_along(const QPolygon& path, Qt::KeyboardModifiers modifiers) {
    const auto in_window = [this](QPoint point) { return canvas().mapTo(&window(), point); };
    QTest::mousePress(window().windowHandle(), Qt::LeftButton, modifiers, in_window(path.first()));
    for (const QPoint point : path) move_to(point);
    release_at(path.last());
  }

  std::vector<Vertex> vertices_in(const QPolygonF& outline) const {
    std::vector<Vertex> inside;
    for (Vertex index = 0; index < document().graph().vertex_count(); ++index) {
      if (outline.containsPoint(canvas().screen_position(index), Qt::OddEvenFill)) {
        inside.push_back(index);
      }
    }
    return inside;
  }
};

TEST_P(SelectionTest, ClicksBoxesAndLassosSelectSeveralVertices) {
  open_karate();
  click_at(place_of("33"));
  drag_along({place_of("0")}, Qt::ShiftModifier);
  drag_along({place_of("1")}, Qt::ControlModifier);
  EXPECT_THAT(presentation().selected_vertices(),
              ElementsAre(vertex("33"), vertex("0"), vertex("1")));
  EXPECT_EQ(presentation().highlight().edges.size(), 1);
  drag_along({place_of("0")}, Qt::ControlModifier);
  EXPECT_THAT(presentation().selected_vertices(), ElementsAre(vertex("33"), vertex("1")));

  press_key(Qt::Key_Escape);
  drag_along({{600, 5}, {5, 600}}, Qt::ShiftModifier);
  EXPECT_GT(presentation().selected_vertices().size(), 5);
  EXPECT_EQ(presentation().selected_vertices(), vertices_in(QRectF(5, 5, 595, 595)));

  press_key(Qt::Key_Escape);
  const QPolygon triangle{{5, 5}, {1100, 5}, {600, 400}};
  drag_along(triangle, Qt::ControlModifier);
  EXPECT_GT(presentation().selected_vertices().size(), 5);
  EXPECT_EQ(presentation().selected_vertices(), vertices_in(triangle));
}

TEST_P(SelectionTest, BadgesCoverTheirVertices) {
  open_karate();
  const auto bright_around = [this](std::string_view id) {
    return count_colour(picture().copy(QRect(place_of(id) - QPoint(7, 7), QSize(15, 15))),
                        canvas_palette().highlight);
  };
  const std::vector<Vertex> pair{vertex("11"), vertex("16")};
  presentation().light({.ringed = pair, .lit = pair, .edges = {}, .badges = {"1"}});
  EXPECT_TRUE(eventually([&] { return bright_around("11") > 120; }));
  EXPECT_LT(bright_around("11"), 215) << "the digit is dark";
  EXPECT_LT(bright_around("16"), 80);
}

TEST_P(SelectionTest, FormsOfferTheSelectionAndEarlierCategories) {
  open_karate();
  click("Communities");
  wait_for_rest();
  const Analysis probe{
      "probe",
      "Probe",
      "",
      "",
      {{.name = "from", .label = "From", .help = "", .kind = ParameterKind::kVertex},
       {.name = "to", .label = "To", .help = "", .kind = ParameterKind::kVertex},
       {.name = "label", .label = "Label", .help = "", .kind = ParameterKind::kLabels}},
      [](Context&, const ResidentGraph&, const Request& request) {
        Result result;
        result.definition = request.arguments.text("label") + request.known_columns.at(0).name;
        return result;
      }};
  presentation().select_vertices({vertex("33"), vertex("5"), vertex("7")});
  (new AnalysisDialog(document(), probe, request_for_selection(probe, presentation()), &window()))
      ->open();
  const auto text = [this](const char* name) {
    return dynamic_cast<QLineEdit&>(widget(name)).text().toStdString();
  };
  EXPECT_EQ(text("from") + ' ' + text("to"), "33 5");
  dynamic_cast<QComboBox&>(widget("label")).setCurrentText("community");
  click("Run");
  wait_for_rest();
  EXPECT_EQ(presentation().finding()->result.definition, "communitycommunity");
  start();  // the document must not outlive the analysis
}

TEST_P(SelectionTest, PartOpensAsAGraphOfItsOwn) {
  open_karate();
  document().open_part({{vertex("2"), vertex("0"), vertex("1"), vertex("33")}}, "Part");
  wait_for_rest();
  EXPECT_TRUE(text_in("graph_status").startsWith("4 vertices, 3 edges"));
  document().open_part({{vertex("33")}, std::vector{std::pair(vertex("2"), vertex("0"))}},
                       "Smaller part");
  wait_for_rest();
  EXPECT_TRUE(text_in("graph_status").startsWith("3 vertices, 1 edge"));
  EXPECT_EQ(document().graph().undirected.view().degree(vertex("33")), 0);
}

WEFT_TEST_ON_EACH_BACKEND(SelectionTest);

}  // namespace
}  // namespace weft::test
