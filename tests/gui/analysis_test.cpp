#include <QLineF>
#include <QProgressBar>
#include <QTest>

#include "tests/gui/window_test.h"
#include "tests/support/reference_data.h"

namespace weft::test {
namespace {

class AnalysisViewTest : public WindowTest {
 protected:
  void run(const QString& button) {
    click(button);
    wait_for_rest();
  }

  std::vector<double> shown_values() const { return presentation().column()->numbers(); }

  /// One column of a table, top to bottom.
  std::string cells(const QString& table_name, int column) const {
    QStringList texts;
    const LazyTable& rows = table(table_name);
    for (Offset row = 0; row < rows.row_count(); ++row) texts << rows.row(row).cells[column];
    return texts.join(' ').toStdString();
  }

  /// Waits for a job to show progress, cancels it, and expects it to leave an estimate at most.
  void cancel_midway(const QString& title) {
    const auto& bar = dynamic_cast<QProgressBar&>(widget("Progress of " + title));
    ASSERT_TRUE(eventually([&] { return bar.value() > 0; }));
    const std::shared_ptr<Job> job = document().jobs().active().back();
    click("Cancel " + title);
    wait_for_rest();
    EXPECT_EQ(job->outcome, ExitCode::kInterrupted);
    for (const auto& finding : document().findings()) EXPECT_TRUE(finding->result.is_estimate);
    EXPECT_EQ(find("message_bar"), nullptr);
    EXPECT_EQ(find("job_panel"), nullptr);
  }

  void open_paused(const std::string& source) {
    open(source);
    layout().pause();
    wait_for_rest();
  }
};

TEST_P(AnalysisViewTest, CommunitiesColourTheGraphAndTheLegendLightsOne) {
  open_karate();
  run("Communities");
  EXPECT_TRUE(text_in("result_panel").contains("Modularity"));
  const std::vector<double> groups = shown_values();
  const auto colour_of = [&](std::string_view id) {
    return canvas_palette().category(static_cast<Vertex>(groups[vertex(id)]));
  };
  ASSERT_NE(groups[vertex("0")], groups[vertex("33")]);
  EXPECT_TRUE(turns(vertex("0"), colour_of("0")));
  EXPECT_TRUE(turns(vertex("33"), colour_of("33")));

  const LazyTable& legend = table("Legend");
  ASSERT_EQ(legend.row_count(), presentation().column()->summary().category_sizes.size());
  for (Vertex group = 0; group < legend.row_count(); ++group) {
    EXPECT_GT(count_colour(screenshot(legend), canvas_palette().category(group)), 40);
  }

  click_row("Legend", static_cast<Offset>(groups[vertex("0")]));
  EXPECT_TRUE(eventually([&] { return count_colour(picture(), colour_of("33")) == 0; }));
  EXPECT_TRUE(turns(vertex("0"), colour_of("0")));
  press_key(Qt::Key_Escape);
  EXPECT_TRUE(turns(vertex("33"), colour_of("33")));
}

TEST_P(AnalysisViewTest, BetweennessIsAHeatMapWithABarAndTopVertices) {
  open_karate();
  run("Betweenness");
  const std::vector<Rgba>& heat = canvas_palette().heat;
  EXPECT_TRUE(turns(vertex("0"), heat.back()));
  EXPECT_TRUE(turns(vertex("11"), heat.front()));
  const QImage bar = screenshot(widget("Colour bar"));
  EXPECT_LE(distance(bar.pixel(0, 4), heat.front()), kSameColour);
  EXPECT_LE(distance(bar.pixel(bar.width() - 1, 4), heat.back()), kSameColour);
  EXPECT_TRUE(cells("Top vertices", 0).starts_with("0 33 32 "));
  EXPECT_TRUE(cells("Top vertices", 1).starts_with("231.07 160.55 76.69 "));

  click_row("Top vertices", 1);
  wait_for_rest();
  EXPECT_EQ(presentation().selected_vertex(), vertex("33"));
  EXPECT_LT(QLineF(canvas().screen_position(vertex("33")), canvas().rect().center()).length(), 3);
  move_to(canvas().rect().center());
  EXPECT_TRUE(text_in("vertex_tip").contains("Betweenness: 160.55"));
}

TEST_P(AnalysisViewTest, FormChecksItsValuesAndResultsCanBeSwitched) {
  open_karate();
  run("Betweenness");
  choose_from_menu("Analyse", "Cliques");
  enter("size", "many");
  EXPECT_NE(find("size"), nullptr);
  EXPECT_TRUE(document().jobs().active().empty());
  enter("size", "5");
  wait_for_rest();
  EXPECT_EQ(cells("Levels", 2), "34 78 45 11 2");
  EXPECT_TRUE(eventually([&] { return brightness(pixel_of(vertex("11"))) < 100; }));

  widget("Result").setFocus();
  press_key(Qt::Key_Up);
  EXPECT_TRUE(turns(vertex("11"), canvas_palette().heat.front()));
  EXPECT_NE(find("Top vertices"), nullptr);
  click("Discard this result");
  EXPECT_NE(find("Levels"), nullptr);
  click("Discard this result");
  EXPECT_TRUE(turns(vertex("11"), canvas_palette().plain));
  EXPECT_EQ(find("result_panel"), nullptr);
}

TEST_P(AnalysisViewTest, EveryAnalysisRunsFromItsMenuEntryAndFitsASmallScreen) {
  open_karate();
  for (const Analysis& analysis : catalogue()) {
    if (analysis.name == "layout") {
      choose_from_menu("Layout", "Options");
    } else {
      choose_from_menu("Analyse", QString::fromStdString(analysis.title));
    }
    if (analysis.uses_seed) {
      enter("seed", "2");
    } else {
      EXPECT_EQ(find("seed"), nullptr) << analysis.name;
      click("Run");
    }
    wait_for_rest();
    if (analysis.name == "layout") {
      EXPECT_EQ(layout().plan().seed, 2);
    } else {
      EXPECT_EQ(presentation().finding()->analysis, &analysis);
    }
    EXPECT_LE(window().minimumSizeHint().width(), 1200);
    EXPECT_LE(window().minimumSizeHint().height(), 700);
  }
}

TEST_P(AnalysisViewTest, ExportedPictureIsTheViewWithALegend) {
  open_karate();
  run("Betweenness");
  scroll_at(canvas().rect().center(), -3);
  wait_for_rest();
  const QString path = temporary_path("view.png");
  click("Export");
  click("Export…");
  enter("fileNameEdit", path);
  wait_for_rest();

  const QImage image = QImage(path).convertToFormat(QImage::Format_RGB32);
  ASSERT_EQ(image.size(), picture().size());
  const QPointF top_vertex = canvas().screen_position(vertex("0")) * canvas().devicePixelRatioF();
  const Rgba hottest = canvas_palette().heat.back();
  EXPECT_LE(distance(image.pixel(top_vertex.toPoint()), hottest), kSameColour);
  const QRect corner(image.width() * 3 / 4, 0, image.width() / 4, image.height() / 5);
  EXPECT_GT(count_colour(image.copy(corner), hottest), 20);
  EXPECT_EQ(count_colour(picture().copy(corner), hottest), 0);
}

TEST_P(AnalysisViewTest, LongJobsShowProgressAndCancel) {
  open_paused("grid:400x400");
  click("Betweenness");
  click("Communities");
  EXPECT_TRUE(text_in("job_panel").contains("Waiting"));
  click("Cancel Communities");
  const QImage before = picture().copy(500, 0, 400, 400);
  scroll_at({600, 300}, 2);
  EXPECT_TRUE(eventually([&] { return picture().copy(500, 0, 400, 400) != before; }));
  cancel_midway("Betweenness");

  start(std::size_t{256} << 20);
  open_paused("random:1500x560000");
  choose_from_menu("Analyse", "Cliques");
  enter("size", "7");
  cancel_midway("Cliques (size 7)");
  run("Communities");
  EXPECT_EQ(document().findings().size(), 1);
}

TEST_P(AnalysisViewTest, ResultOfAClosedGraphIsDropped) {
  open_paused("grid:400x400");
  click("Betweenness");
  open_settled("path:5");
  EXPECT_TRUE(document().findings().empty());
  EXPECT_EQ(find("message_bar"), nullptr);
}

TEST_P(AnalysisViewTest, FailedJobShowsAMessageAndLeavesTheWindowWorking) {
  open_karate();
  const Analysis broken{
      "broken", "Broken", "", "", {}, [](Context& context, const ResidentGraph&, const Request&) {
        const Buffer<double> too_large(context, std::size_t{1} << 50);
        return Result();
      }};
  document().run(broken, broken.default_request());
  EXPECT_TRUE(text_in("message_bar").contains("Broken failed"));
  EXPECT_TRUE(text_in("message").contains("memory"));
  click("Dismiss");
  run("Betweenness");
  EXPECT_TRUE(turns(vertex("0"), canvas_palette().heat.back()));
}

WEFT_TEST_ON_EACH_BACKEND(AnalysisViewTest);

}  // namespace
}  // namespace weft::test
