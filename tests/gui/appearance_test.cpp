#include <QFile>
#include <QLineF>
#include <QScopeGuard>
#include <QUndoStack>
#include <QXmlStreamReader>
#include <atomic>
#include <thread>

#include "app/gui/canvas/legend_card.h"
#include "app/gui/figure/picture_export.h"
#include "app/gui/theme.h"
#include "tests/gui/window_test.h"

namespace weft::test {
namespace {

class AppearanceTest : public WindowTest {
 protected:
  /// Four vertices at the corners of a square, and the arcs a to b, b to c and c to d.
  void open_square() {
    open_settled(write_file("square.gml", R"(graph [ directed 1
      node [ id 1 label "a" x 0 y 0 team "red" score 1.0 ]
      node [ id 2 label "b" x 9 y 0 team "blue" score 10.5 ]
      node [ id 3 label "<c> & co" x 9 y 9 team "blue" score 1000 ]
      node [ id 4 label "d" x 0 y 9 ]
      edge [ source 1 target 2 value 1 ] edge [ source 2 target 3 value 9 ]
      edge [ source 3 target 4 value 2 ] ])"));
    window().findChild<QWidget*>("message_bar")->hide();
  }

  std::string legend_text() const {
    QStringList lines;
    for (const LegendLine& line : dynamic_cast<LegendCard&>(widget("Legend card")).legend()) {
      if (!line.text.isEmpty()) lines << (line.text + ' ' + line.value).trimmed();
    }
    return lines.join('|').toStdString();
  }

  QPointF between(std::string_view from, std::string_view to, double share = 0.5) const {
    return QLineF(canvas().screen_position(vertex(from)), canvas().screen_position(vertex(to)))
        .pointAt(share);
  }

  int ink_around(QPointF point, int reach) const {
    return count_ink(picture().copy(
        QRect(point.toPoint(), point.toPoint()).adjusted(-reach, -reach, reach, reach)));
  }

  void run(const std::string& name, const std::map<std::string, std::string>& options) {
    Request request = find_analysis(name).default_request();
    for (const auto& [option, value] : options) request.arguments.set(option, value);
    document().run(find_analysis(name), request);
    wait_for_rest();
  }
};

TEST_P(AppearanceTest, AttributesDecideColoursAndSizesAndTheLegendFollows) {
  open_square();
  EXPECT_EQ(layout().state(), LiveLayout::State::kPaused);
  EXPECT_EQ(document().scene().position(vertex("3")).y, 9);
  click("Appearance");
  pick("Colour by", "team");
  EXPECT_TRUE(turns(vertex("2"), canvas_palette().category(0)));
  EXPECT_TRUE(turns(vertex("1"), canvas_palette().category(1)));
  EXPECT_LT(brightness(pixel_of(vertex("4"))), 100);
  EXPECT_EQ(legend_text(), "Team|blue 2|red 1|No value 1|Weight of the edges");

  pick("Colour by", "score");
  const auto position_of_middle = [&](const QString& scale) {
    pick("Colour scale", scale);
    const float position = presentation().colouring().scale.position(10.5);
    EXPECT_TRUE(turns(vertex("2"), canvas_palette().heat_at(position)));
    return position;
  };
  EXPECT_NEAR(position_of_middle("Linear"), 9.5 / 999, 1e-5);
  EXPECT_NEAR(position_of_middle("Log"), std::log10(10.5) / 3, 1e-5);
  EXPECT_NEAR(position_of_middle("Rank"), 0.5, 0.02);

  pick("Size by", "score");
  wait_for_rest();
  EXPECT_EQ(legend_text(), "Score by rank|No value 1|Score|Weight of the edges");
  const QPointF beside(0, -20);
  EXPECT_LE(distance(pixel_at(canvas().screen_position(vertex("3")) + beside),
                     canvas_palette().heat.back()),
            kSameColour);
  while (document().history().canUndo()) press_key(Qt::Key_Z, Qt::ControlModifier);
  EXPECT_EQ(legend_text(), "Weight of the edges");
}

TEST_P(AppearanceTest, EdgesHaveWidthsAndArrows) {
  open_square();
  EXPECT_GT(ink_around(between("2", "3"), 6), 1.5 * ink_around(between("1", "2"), 6));
  const auto ink_before_target = [&] {
    wait_for_rest();
    return ink_around(canvas().screen_position(vertex("3")) + QPointF(0, 24), 7);
  };
  click("Appearance");
  const int with_arrow = ink_before_target();
  widget("Arrows").setFocus();
  press_key(Qt::Key_Space);
  EXPECT_EQ(layout().state(), LiveLayout::State::kPaused);
  EXPECT_GT(with_arrow, 1.3 * ink_before_target());
}

TEST_P(AppearanceTest, EdgesAreLabelledAtTheirMiddles) {
  open_square();
  click("Appearance");
  wait_for_rest();
  const QImage before = picture();
  pick("Edge label text", "edge weight");
  wait_for_rest();
  const auto changes_around = [&](QPointF point) {
    const QRect area(point.toPoint() - QPoint(10, 10), QSize(20, 20));
    return count_changes(before.copy(area), picture().copy(area));
  };
  EXPECT_GT(changes_around(between("1", "2")), 20);
  EXPECT_EQ(changes_around(between("1", "2", 0.25)) + changes_around(between("1", "4")), 0);
  QStringList texts;
  const Scene& scene = document().scene();
  for (const VertexLabel& label :
       choose_labels(presentation(), scene,
                     scene.projection(canvas().navigator().camera(), canvas().viewport()))) {
    if (label.other_end != kNoVertex)
      texts << QString("%1-%2:%3").arg(label.vertex).arg(label.other_end).arg(label.text);
  }
  texts.sort();
  EXPECT_EQ(texts.join(' ').toStdString(), "0-1:1 1-2:9 2-3:2");
}

TEST_P(AppearanceTest, LabelsNameTheTopOrComeInWithTheZoom) {
  open_settled("grid:25x25");
  const auto labels = [this] {
    wait_for_rest();
    const Scene& scene = document().scene();
    return choose_labels(presentation(), scene,
                         scene.projection(canvas().navigator().camera(), canvas().viewport()));
  };
  EXPECT_EQ(labels().size(), 12);
  scroll_at(canvas().rect().center(), 7);
  EXPECT_GT(labels().size(), 20);

  start();
  open_karate();
  run("betweenness", {});
  click("Appearance");
  pick("Labels shown", "The top");
  enter("Number of labels", "3");
  pick("Label text", "betweenness");
  QStringList texts;
  for (const VertexLabel& label : labels()) texts << label.text;
  EXPECT_EQ(texts.join(' ').toStdString(), "231.07 160.55 76.69");
}

TEST_P(AppearanceTest, EdgeBetweennessIsAHeatMapWithTopEdges) {
  open_karate();
  run("betweenness", {{"edges", "true"}});
  EXPECT_EQ(table("Top edges").row(0).cells.join(' ').toStdString(), "0 – 31 71.39");
  EXPECT_TRUE(eventually(
      [&] { return distance(pixel_at(between("0", "31")), canvas_palette().heat.back()) < 40; }));
  click_row("Top edges", 0);
  EXPECT_EQ(presentation().selected_vertices(), (std::vector{vertex("0"), vertex("31")}));
  click("Results");
  EXPECT_EQ(legend_text(), "Betweenness|Betweenness of the edges");
}

TEST_P(AppearanceTest, TheSliderStepsThroughTheLevels) {
  open_karate();
  run("communities", {{"runs", "10"}});
  const Result& result = presentation().finding()->result;
  ASSERT_GT(result.hierarchy.size(), 1);
  EXPECT_EQ(table("Legend").row_count(), 4);
  EXPECT_EQ(table("Summary").row_count(), 10);
  widget("Level of the hierarchy").setFocus();
  press_key(Qt::Key_Home);
  const HierarchyLevel& finest = result.hierarchy[0];
  EXPECT_EQ(table("Legend").row_count(), finest.column.summary().category_sizes.size());
  EXPECT_TRUE(text_in("result_panel").contains(QString::number(finest.modularity, 'f', 4)));
  const std::vector<double> groups = finest.column.numbers();
  EXPECT_TRUE(
      turns(vertex("33"), canvas_palette().category(static_cast<Vertex>(groups[vertex("33")]))));
}

TEST_P(AppearanceTest, ShortestPathsBetweenTwoPickedVerticesAreLit) {
  open_karate();
  presentation().select_vertices({vertex("16"), vertex("1")});
  press_key(Qt::Key_P);
  wait_for_rest();
  // 16, then 5 or 6, then 0, then 1.
  EXPECT_EQ(presentation().highlight().lit.size(), 5);
  EXPECT_EQ(presentation().highlight().edges.size(), 5);
  press_key(Qt::Key_Escape);
  EXPECT_TRUE(presentation().highlight().lit.empty());
  click("Light it on the canvas");
  EXPECT_EQ(presentation().highlight().ringed, (std::vector{vertex("16"), vertex("1")}));
}

std::atomic<int> estimates_wanted = 0;

/// Estimate number n has the value n at vertex 0. It never ends by itself.
Result estimate_for_ever(Context& context, const ResidentGraph& graph, const Request& request) {
  for (int given = 0;; std::this_thread::sleep_for(std::chrono::milliseconds(2))) {
    context.progress().throw_if_cancelled();
    if (given == estimates_wanted) continue;
    std::vector<double> values(graph.vertex_count());
    values[0] = ++given;
    Result estimate;
    estimate.columns = {quantity_column(context, "guess", upload(context, values))};
    request.preview(std::move(estimate));
  }
}

TEST_P(AppearanceTest, AnEstimateSharpensLiveAndOutlivesACancel) {
  static const Analysis kEndless{"endless", "Endless", "", "", {}, estimate_for_ever};
  open_karate();
  const auto shows = [this](int estimate) {
    estimates_wanted = estimate;
    return eventually([&] {
      return presentation().column() != nullptr &&
             presentation().column()->summary().maximum == estimate;
    });
  };
  estimates_wanted = 0;
  document().run(kEndless, kEndless.default_request());
  ASSERT_TRUE(shows(1));
  presentation().select_vertex(5);
  ASSERT_TRUE(shows(3));
  EXPECT_EQ(presentation().selected_vertex(), 5);
  click("Cancel Endless");
  wait_for_rest();
  EXPECT_EQ(document().findings().at(0)->marked_title(), "Endless – estimate");
  EXPECT_TRUE(text_in("result_panel").contains("An estimate"));
  EXPECT_EQ(document().history().count(), 1);
}

TEST_P(AppearanceTest, TheLightThemeReachesTheCanvas) {
  const auto back_to_dark = qScopeGuard([] { apply_theme(false); });
  open_karate();
  const Rgba dark_plain = canvas_palette().plain;
  press_key(Qt::Key_F5);
  EXPECT_TRUE(eventually([&] { return pixel_at({5, 5}) == qRgb(255, 255, 255); }));
  EXPECT_TRUE(turns(vertex("11"), canvas_palette().plain));
  EXPECT_GT(document().appearance().text_scale, 1);
  press_key(Qt::Key_F5);
  EXPECT_TRUE(turns(vertex("11"), dark_plain));
}

TEST_P(AppearanceTest, VectorPicturesHoldShapesAndRealText) {
  open_square();
  click("Appearance");
  pick("Colour by", "team");
  for (const char* const name : {"view.svg", "view.pdf"})
    export_picture(document(), canvas(), temporary_path(name));
  wait_for_rest();

  QFile svg(temporary_path("view.svg"));
  ASSERT_TRUE(svg.open(QIODevice::ReadOnly));
  QXmlStreamReader reader(&svg);
  QStringList elements;
  QStringList texts;
  while (!reader.atEnd()) {
    if (reader.readNext() != QXmlStreamReader::StartElement) continue;
    elements << reader.name().toString();
    if (elements.last() == "text") texts << reader.readElementText();
  }
  EXPECT_FALSE(reader.hasError());
  EXPECT_EQ(elements.count("polyline"), 3);
  EXPECT_EQ(elements.count("circle"), 4 + 3) << "the vertices and the legend's swatches";
  EXPECT_EQ(elements.count("image"), 0);
  for (const char* const text : {"<c> & co", "Team", "blue"})
    EXPECT_TRUE(texts.contains(text)) << text;

  QFile pdf(temporary_path("view.pdf"));
  ASSERT_TRUE(pdf.open(QIODevice::ReadOnly));
  const QByteArray content = pdf.readAll();
  EXPECT_TRUE(content.startsWith("%PDF") && content.contains("/FontFile") &&
              content.contains("/ToUnicode"));
  EXPECT_FALSE(content.contains("/Subtype /Image"));
}

WEFT_TEST_ON_EACH_BACKEND(AppearanceTest);

}  // namespace
}  // namespace weft::test
