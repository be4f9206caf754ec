#include <gmock/gmock.h>
#include <QColorDialog>
#include <QDoubleSpinBox>
#include <QInputDialog>
#include <QPainter>
#include <QSvgRenderer>
#include <QTest>
#include <QUndoStack>
#include <bit>

#include "app/gui/canvas/legend_painter.h"
#include "app/gui/figure/picture_export.h"
#include "app/gui/project/saving.h"
#include "engine/session/look.h"
#include "render/earth.h"
#include "tests/gui/window_test.h"

namespace weft::test {
namespace {

class FigureTest : public WindowTest {
 protected:
  void set(const std::vector<std::string>& settings) {
    State state = document().state();
    for (const std::string& setting : settings) set_look(state, setting);
    document().set_appearance(state.appearance, "change the look");
    wait_for_rest();
  }

  QString exported(const QString& name, QSize size = {}) {
    const std::shared_ptr<Job> job =
        export_picture(document(), canvas(), temporary_path(name), size);
    wait_for_rest();
    EXPECT_TRUE(job->succeeded()) << job->failure;
    return temporary_path(name);
  }

  void answer(const QString& text) {
    ASSERT_TRUE(eventually([this] { return window().findChild<QInputDialog*>() != nullptr; }));
    window().findChild<QInputDialog*>()->setTextValue(text);
    window().findChild<QInputDialog*>()->accept();
    wait_for_rest();
  }

  Projection view() const {
    return document().scene().projection(canvas().navigator().camera(), canvas().viewport());
  }

  std::string legend() const {
    QStringList words;
    for (const LegendLine& line :
         describe_picture(presentation(), document().scene(), view(), LegendScope::kWithFacts))
      words << line.text;
    return words.join('|').toStdString();
  }

  /// The mean difference of the pixels, once both are blurred.
  static double difference(const QImage& one, const QImage& other) {
    const auto blurred = [](const QImage& image) {
      return image.scaled(100, 75, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    };
    const QImage first = blurred(one);
    const QImage second = blurred(other);
    double sum = 0;
    for (int pixel = 0; pixel < 7500; ++pixel)
      sum += distance(first.pixel(pixel % 100, pixel / 100),
                      from_hex(second.pixel(pixel % 100, pixel / 100)));
    return sum / 7500;
  }
};

TEST_P(FigureTest, AGroupsPlaceIsThatOfItsMembers) {
  open_settled("preferential:600x2");
  run_analysis_named("communities");
  document().add_filter({.kind = Filter::Kind::kCore, .steps = 2});
  wait_for_rest();
  const std::vector<Point> positions = document().scene().positions();
  const GraphView lists = document().graph().undirected.view();
  const std::vector<GroupPlace>& places = presentation().group_places();
  ASSERT_GT(places.size(), 5);
  for (std::size_t group = 0; group < places.size(); ++group) {
    std::vector<Vertex> members = all_vertices(document().graph());
    std::erase_if(members,
                  [&](Vertex vertex) { return presentation().column()->number(vertex) != group; });
    const GroupPlace& place = places[group];
    ASSERT_EQ(place.size, members.size());
    const auto away = [&](Vertex vertex) { return norm(positions[vertex] - place.centre); };
    Point offset{0, 0};
    float radius = 0;
    for (const Vertex vertex : members) {
      offset = offset + (positions[vertex] - place.centre) / place.size;
      radius += away(vertex) / place.size;
    }
    EXPECT_LT(norm(offset), 1e-3 * radius);
    EXPECT_NEAR(place.radius, radius, 1e-3 * radius);
    EXPECT_EQ(place.middle, std::ranges::min(members, {}, away));
    EXPECT_EQ(place.top,
              std::ranges::max(members, {}, [&](Vertex vertex) { return lists.degree(vertex); }));
  }
}

TEST_P(FigureTest, NeighbouringGroupsDifferInHueAndLargeOnesAreNamed) {
  open_settled("planted:60x40");
  run_analysis_named("communities");
  const std::vector<GroupPlace>& places = presentation().group_places();
  ASSERT_GT(places.size(), 50);
  const std::vector<Rgba>& palette = canvas_palette().categories;
  const auto hue_of = [&](const GroupPlace& place) {
    const Rgba colour = group_colour(presentation().colouring(), &place - places.data());
    const auto found =
        std::ranges::find(palette, std::bit_cast<std::uint32_t>(colour),
                          [](Rgba other) { return std::bit_cast<std::uint32_t>(other); });
    return (found - palette.begin()) % (palette.size() / kShades);
  };
  for (const GroupPlace& place : places) {
    const GroupPlace& nearest = *std::ranges::min_element(places, {}, [&](const GroupPlace& other) {
      return &other == &place ? HUGE_VALF : norm(other.centre - place.centre);
    });
    EXPECT_NE(hue_of(place), hue_of(nearest));
  }
  open_settled("planted:5x100");
  run_analysis_named("communities");
  set({"group-title=2:Otters"});
  const std::vector<VertexLabel> labels = choose_labels(presentation(), document().scene(), view());
  EXPECT_EQ(std::ranges::count_if(labels, &VertexLabel::names_group), 5);
  EXPECT_EQ(labels[2].text, "Otters");
}

TEST_P(FigureTest, PickedColoursOutlastAnAnalysisAndUndoTakesThemBack) {
  open_karate();
  click_and_wait("Appearance");
  pick("Colour by", "degree");
  pick("Colour scale", "Groups");
  click("Colour 1");
  window().findChild<QColorDialog*>()->setCurrentColor(QColor(0x123456));
  window().findChild<QColorDialog*>()->accept();
  run_analysis_named("betweenness");
  // The commonest degree is 2.
  EXPECT_TRUE(turns(vertex("12"), from_hex(0x123456)));
  EXPECT_THAT(legend(), testing::AllOf(testing::StartsWith("Degree|2|"),
                                       testing::Not(testing::HasSubstr("Betweenness"))));
  document().history().undo();
  document().history().undo();
  EXPECT_TRUE(turns(vertex("12"), canvas_palette().category(0)));
}

TEST_P(FigureTest, ADivergingRampIsCentredOnZero) {
  open_karate();
  document().edit_column(parse_definition(Element::kVertex, "excess = degree - 5"));
  wait_for_rest();
  set({"color=excess", "color-scale=linear", "ramp=diverging"});
  EXPECT_FLOAT_EQ(presentation().colouring().scale.position(0), 0.5);
  EXPECT_TRUE(turns(vertex("8"), named_ramp("diverging")[128]));
}

TEST_P(FigureTest, AnEdgeIsPointedAtAndSelected) {
  open_settled(write_file("rows.csv", "source,target,kind\na,b,mail\nb,c,call\n"));
  const QPointF middle =
      (canvas().screen_position(vertex("b")) + canvas().screen_position(vertex("c"))) / 2;
  move_to(middle);
  ASSERT_TRUE(eventually([this] { return find("vertex_tip") != nullptr; }));
  EXPECT_EQ(text_in("vertex_tip").simplified(), "b – c Kind: call");
  click_at(middle);
  EXPECT_THAT(presentation().selected_ids(), testing::UnorderedElementsAre("b", "c"));
  set({"edges=curved"});
  click_at(middle);
  EXPECT_TRUE(presentation().selected_ids().empty());
}

TEST_P(FigureTest, TheTitleAndNotesAreEditedInPlaceAndSaved) {
  open_karate();
  choose_from_menu("Figure", "Title");
  answer("<b>Club</b> & co");
  presentation().select_vertex(vertex("33"));
  choose_from_menu("Figure", "Add a Note");
  answer("The officer");
  ASSERT_EQ(canvas().annotations().notes.size(), 1);
  const PlacedNote note = canvas().annotations().notes[0];
  EXPECT_EQ(note.target, canvas().screen_position(vertex("33")));
  press_at(note.box.center());
  move_to(note.box.center() + QPointF(-40, 30));
  release_at(note.box.center() + QPointF(-40, 30));
  EXPECT_NEAR(document().appearance().notes[0].right, Annotation().right - 40, 1);
  set({"size=degree", "legend-heading=degree:Friends", "page=90x60mm", "edges=bundled",
       "palette=muted"});
  EXPECT_THAT(read_file(exported("club.svg")).toStdString(),
              testing::AllOf(testing::HasSubstr("&lt;b&gt;Club&lt;/b&gt; &amp; co"),
                             testing::HasSubstr("The officer"), testing::HasSubstr("Friends")));

  const Appearance look = document().appearance();
  document().save(temporary_path("club.weft").toStdString(), camera_to_save(canvas()));
  wait_for_rest();
  start();
  open(temporary_path("club.weft").toStdString());
  EXPECT_TRUE(document().appearance() == look);
}

TEST_P(FigureTest, AFigureOfAStaleResultHasNoFactsAndNoJargon) {
  open_karate();
  run_analysis_named("communities");
  EXPECT_THAT(legend(), testing::HasSubstr("Modularity"));
  document().add_filter(where(Element::kVertex, "degree > 2"));
  wait_for_rest();
  EXPECT_EQ(legend(), "Community|0|1|2|3");
}

TEST_P(FigureTest, VectorsLookLikePixelsWithLinesAndWithDensity) {
  for (const char* const spec : {"planted:6x40", "planted:12x120"}) {
    open_settled(spec);
    run_analysis_named("communities");
    const QImage pixels(exported("view.png", {800, 600}));
    QImage shapes(pixels.size(), QImage::Format_RGB32);
    QPainter painter(&shapes);
    QSvgRenderer(exported("view.svg", pixels.size())).render(&painter);
    painter.end();
    QImage blank = shapes;
    blank.fill(pixels.pixel(0, 0));
    EXPECT_LT(difference(pixels, shapes), 0.15 * difference(pixels, blank)) << spec;
    EXPECT_FALSE(read_file(exported("view.pdf")).contains("DCTDecode"));
  }
}

TEST_P(FigureTest, AHubGrowsWithThePicture) {
  open_settled("path:2");
  set({"vertex-scale=10", "labels=none", "color=#ff0000", "edge-color=#000000"});
  const auto share = [this](QSize size) {
    return count_colour(QImage(exported("hub.png", size)), from_hex(0xFF0000)) /
           static_cast<double>(size.width() * size.height());
  };
  EXPECT_NEAR(share({5760, 3240}) / share({1920, 1080}), 1, 0.05);
}

TEST_P(FigureTest, TheDialogSetsMillimetresAndCrops) {
  open_karate();
  choose_from_menu("File", "Export Picture");
  pick("Unit", "Millimetres");
  dynamic_cast<QDoubleSpinBox&>(widget("Width")).setValue(127);
  dynamic_cast<QDoubleSpinBox&>(widget("Height")).setValue(101.6);
  QWidget& preview = widget("Preview");
  QTest::qWait(300);
  wait_for_rest();
  EXPECT_GT(count_colour(screenshot(preview), canvas_palette().plain), 100);
  QTest::mousePress(&preview, Qt::LeftButton, {}, preview.rect().center());
  QTest::mouseMove(&preview, preview.rect().center() + QPoint(200, 100));
  QTest::mouseRelease(&preview, Qt::LeftButton, {}, preview.rect().center() + QPoint(200, 100));
  click("Export…");
  enter("fileNameEdit", temporary_path("crop.png"));
  ASSERT_TRUE(eventually([this] { return QFile::exists(temporary_path("crop.png")); }));
  const QImage image(temporary_path("crop.png"));
  EXPECT_EQ(image.width(), 1500);
  EXPECT_NEAR(image.height(), 750, 10);
  EXPECT_EQ(image.dotsPerMeterX(), 11811);
  EXPECT_TRUE(document().appearance().page.crop.has_value());
}

TEST_P(FigureTest, ARouteOverThePacificLeavesTheMapAtItsEdge) {
  OpenOptions options;
  options.vertex_table =
      write_file("cities.csv",
                 "id,longitude,latitude\nTokyo,140,36\nSeattle,-122,48\nKano,8.5,12\nNowhere,,\n");
  document().open(write_file("routes.csv", "source,target\nTokyo,Seattle\nKano,Nowhere\n"),
                  options);
  wait_for_rest();
  layout().restart({.method = LayoutMethod::kMap, .centre = 0});
  set({"edge-color=#ff0000", "edge-opacity=10", "edge-scale=3", "labels=none", "legend=off"});
  click("Dismiss");
  canvas().navigator().zoom(0.6F);
  wait_for_rest();
  const QImage shown = picture();
  const auto red_between = [&](double left, double right) {
    return count_colour(shown.copy(QRectF(left, 0, right - left, shown.height()).toRect()),
                        from_hex(0xFF0000));
  };
  const double west = canvas().screen_position(vertex("Seattle")).x();
  const double east = canvas().screen_position(vertex("Tokyo")).x();
  EXPECT_EQ(red_between(west + 10, east - 10), 0);
  EXPECT_GT(red_between(0, west), 20);
  EXPECT_GT(red_between(east, shown.width()), 20);
  if (!shows_earth(document().scene())) GTEST_SKIP() << "this build has no coastlines";
  const QPainterPath land = land_in(document().scene(), view());
  const QPointF kano = canvas().screen_position(vertex("Kano"));
  EXPECT_TRUE(land.contains(kano));
  EXPECT_FALSE(land.contains({(west + 2 * kano.x()) / 3, kano.y()}));
}

WEFT_TEST_ON_EACH_BACKEND(FigureTest);

}  // namespace
}  // namespace weft::test
