#include <QImageReader>
#include <QTest>
#include <QUndoStack>

#include "app/gui/figure/playback_export.h"
#include "app/gui/model/time_range.h"
#include "app/gui/widgets/range_histogram.h"
#include "tests/gui/window_test.h"
#include "tests/support/reference_data.h"

namespace weft::test {
namespace {

class TimeTest : public WindowTest {
 protected:
  TimeRange& range() const { return window().time_range(); }

  /// Two cliques in each of three years. The second grows from 4 to 6 to 8, past the first's 5.
  void open_years() {
    QByteArray text = "source,target,year\n";
    for (const int year : {0, 1, 2}) {
      for (const auto& [prefix, size] : {std::pair('a', 5), {'b', 4 + 2 * year}}) {
        for (int one = 0; one < size; ++one) {
          for (int other = 0; other < one; ++other)
            text += QString::asprintf("%c%d,%c%d,%d\n", prefix, one, prefix, other, 2001 + year)
                        .toUtf8();
        }
      }
    }
    open_settled(write_file("years.csv", text));
    wait_for_rest();
  }

  void drag_over(const QString& name, std::size_t first, std::size_t last) {
    auto& bars = dynamic_cast<RangeHistogram&>(widget(name));
    const auto middle = [&](std::size_t bar) {
      return QPoint(static_cast<int>((bars.x_of(bar) + bars.x_of(bar + 1)) / 2), 15);
    };
    QTest::mousePress(&bars, Qt::LeftButton, {}, middle(first));
    if (last != first) QTest::mouseMove(&bars, middle(last));
    QTest::mouseRelease(&bars, Qt::LeftButton, {}, middle(last));
    wait_for_rest();
  }

  Offset edges() const { return document().graph().edge_count(); }
  Rgba colour_of(std::string_view id) const { return document().scene().colours()[vertex(id)]; }
};

TEST_P(TimeTest, TheBarIsThereOnlyWithTimesAndMovesNothingButTheFilter) {
  open_karate();
  EXPECT_EQ(find("time_bar"), nullptr);
  open_years();
  EXPECT_EQ(range().activity().counts, (std::vector<Offset>{16, 25, 38}));
  const QPointF place = canvas().screen_position(vertex("b7"));
  drag_over("Time bar", 0, 1);
  EXPECT_EQ(edges(), 25);
  EXPECT_TRUE(text_in("time_bar").contains("From 2001 until 2003"));
  drag_over("Time bar", 0, 0);
  EXPECT_EQ(edges(), 16);
  EXPECT_EQ(canvas().screen_position(vertex("b7")), place);
  click("Play through time");
  ASSERT_TRUE(eventually([this] { return !range().is_playing() && !range().is_busy(); }));
  EXPECT_EQ(range().range(), (StepRange{2, 3}));
  document().history().undo();
  EXPECT_TRUE(document().stage().filters().empty());
}

TEST_P(TimeTest, AResultFollowsTheRangeInItsColoursAndTheUsersOwnStays) {
  open_years();
  drag_over("Time bar", 0, 0);
  run_analysis_named("communities");
  const std::shared_ptr<const Finding> own = document().findings()[0];
  const Rgba first = colour_of("a0");
  for (const std::size_t year : {1, 2}) {
    drag_over("Time bar", year, year);
    EXPECT_FALSE(presentation().finding()->stale);
    EXPECT_EQ(presentation().column()->summary().category_sizes[0], 4 + 2 * year);
    EXPECT_TRUE(turns(vertex("a0"), first));
    ASSERT_EQ(document().findings().size(), 2);
    EXPECT_EQ(as_computed(document().findings()[0]), own);
  }
  drag_over("Time bar", 0, 0);
  EXPECT_EQ(as_computed(presentation().shared_finding()), own);
}

TEST_P(TimeTest, AnAnalysisForEachPeriodGivesAPlotAndATable) {
  open_years();
  choose_from_menu("Analyse", "Triangles");
  pick("Periods", "Every 1");
  click_and_wait("Run");
  ASSERT_EQ(table("Periods").row_count(), 3);
  EXPECT_TRUE(table("Periods").row(2).cells.contains("66"));
  drag_over("Plot over time", 1, 1);
  EXPECT_EQ(edges(), 25);
  EXPECT_EQ(presentation().caption(), "triangles 2002");
  EXPECT_FALSE(text_in("result_panel").contains("Stale"));
  click("Export the result's table");
  enter("fileNameEdit", temporary_path("periods.csv"));
  ASSERT_TRUE(eventually([this] { return QFile::exists(temporary_path("periods.csv")); }));
  EXPECT_TRUE(read_file(temporary_path("periods.csv")).contains("\n2003,2004,38,38,13,66"));
}

TEST_P(TimeTest, PlaybackIsSavedWithAFrameForEachStep) {
  open_years();
  EXPECT_TRUE(
      export_playback(document(), canvas(), range(), temporary_path("years.gif"), {400, 300}));
  wait_for_rest();
  QImageReader film(temporary_path("years.gif"));
  ASSERT_EQ(film.imageCount(), 3);
  const QImage first = film.read();
  EXPECT_GT(count_changes(first, film.read()), 200);
  EXPECT_TRUE(document().stage().filters().empty());
}

TEST_P(TimeTest, DatesThatCouldBeReadInTwoWaysAreAskedAbout) {
  open_settled(write_file("dates.csv", "source,target,date\na,b,01/02/2024\nb,c,01/03/2024\n"));
  click_and_wait("The month is first");
  EXPECT_EQ(range().activity().counts.size(), 2);
  document().history().undo();
  click_and_wait("The day is first");
  EXPECT_EQ(range().activity().counts.size(), 30);
}

TEST_P(TimeTest, TheHospitalsThursdayHas422Pairs) {
  WEFT_SKIP_WITHOUT_REFERENCE_DATA();
  open_settled(reference_path("graphs/hospital-contacts.csv.gz"));
  pick("Step of time", "By day");
  wait_for_rest();
  drag_over("Time bar", 3, 3);
  EXPECT_TRUE(text_in("time_bar").contains("From 2010-12-09 until 2010-12-10"));
  EXPECT_EQ(edges(), 422);
}

WEFT_TEST_ON_EACH_BACKEND(TimeTest);

}  // namespace
}  // namespace weft::test
