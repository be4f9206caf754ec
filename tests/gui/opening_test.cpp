#include <QClipboard>
#include <QComboBox>
#include <QDropEvent>
#include <QGuiApplication>
#include <QLabel>
#include <QMenu>
#include <QMimeData>
#include <QUrl>
#include <QWindow>

#include "app/gui/model/data_files.h"
#include "app/gui/model/samples.h"
#include "tests/gui/window_test.h"

namespace weft::test {
namespace {

class OpeningTest : public WindowTest {
 protected:
  void drop(const std::string& path) {
    QMimeData files;
    files.setUrls({QUrl::fromLocalFile(QString::fromStdString(path))});
    QDragEnterEvent entering({600, 300}, Qt::CopyAction, &files, Qt::LeftButton, {});
    QCoreApplication::sendEvent(window().windowHandle(), &entering);
    QDropEvent dropping({600, 300}, Qt::CopyAction, &files, Qt::LeftButton, {});
    QCoreApplication::sendEvent(window().windowHandle(), &dropping);
  }
};

TEST_P(OpeningTest, EverySampleOpensFromTheWelcomeView) {
  for (const Sample& sample : samples()) {
    start();
    EXPECT_FALSE(widget("Communities").isEnabled());
    click(sample.name);
    ASSERT_TRUE(eventually([&] { return document().scene().ready(); })) << sample.name;
    EXPECT_TRUE(eventually([&] { return count_colour(picture(), canvas_palette().plain) > 500; }));
    EXPECT_TRUE(window().windowTitle().startsWith(sample.name));
    EXPECT_TRUE(widget("Communities").isEnabled());
  }
}

TEST_P(OpeningTest, OpensByDialogAndByDrop) {
  click("Open");
  enter("fileNameEdit", QString::fromStdString(write_file("triangle.txt", "a b\nb c\nc a\n")));
  wait_for_rest();
  EXPECT_TRUE(text_in("graph_status").startsWith("3 vertices, 3 edges"));
  EXPECT_TRUE(turns(vertex("a"), canvas_palette().plain));

  drop(write_file("pair.txt", "x y\n"));
  wait_for_rest();
  EXPECT_TRUE(text_in("graph_status").startsWith("2 vertices, 1 edge"));
  EXPECT_TRUE(turns(vertex("y"), canvas_palette().plain));
}

TEST_P(OpeningTest, ATableIsPreviewedAndItsGuessesCanBeChanged) {
  drop(write_file("trade.csv",
                  "\xEF\xBB\xBF"
                  "from;to;year;weight\na;b;1990;1,5\nb;c;1991;2\nb;a;1992;4,5\n"));
  const auto guess = [this](const char* name) {
    return dynamic_cast<QComboBox&>(widget(name)).currentText().toStdString();
  };
  EXPECT_EQ(
      guess("Separator") + guess("Decimal mark") + guess("Role of year") + guess("Role of weight"),
      "SemicolonComma: 1,5TimeWeight");
  EXPECT_TRUE(text_in("First rows").contains("1990\n1991\n1992"));
  pick("Role of year", "Weight");
  pick("Repeated edges", "Greatest");
  ASSERT_TRUE(eventually([&] { return document().jobs().active().empty(); }));
  click("Import");
  wait_for_rest();
  EXPECT_EQ(document().graph().undirected.weights, (std::vector<double>{1992, 1992, 1991, 1991}));

  open_settled("path:2");
  const QList<QMenu*> menus = window().findChildren<QMenu*>();
  const QMenu* const recent = *std::ranges::find(menus, "Open &Recent", &QMenu::title);
  EXPECT_EQ(recent->actions().first()->text(), temporary_path("trade.csv"));
}

TEST_P(OpeningTest, ThePreviewAsksWhatItCannotTell) {
  const auto asks = [this](const char* question) {
    return eventually([&] { return text_in("problem").contains(question); }) &&
           !text_in("import_dialog").contains("--") && !widget("Import").isEnabled();
  };
  drop(write_file("calls.csv", "desk,foo,bar\nx,\xC0\xED\xED\xE0,b\ny,c,d\nz,e,f\n"));
  ASSERT_TRUE(asks("another encoding"));
  pick("Encoding", "Cyrillic (Windows)");
  ASSERT_TRUE(asks("first row may name the columns"));
  pick("First row", "Column names");
  ASSERT_TRUE(asks("which two columns"));
  pick("Role of bar", "Source");
  pick("Role of foo", "Target");
  pick("Direction", "Directed");
  ASSERT_TRUE(eventually([&] { return widget("Import").isEnabled(); }));
  click("Import");
  wait_for_rest();
  EXPECT_EQ(document().graph().outgoing.view().neighbours(vertex("b"))[0], vertex("Анна"));
  EXPECT_EQ(names_of(document().graph().edge_attributes), std::vector<std::string>{"desk"});
}

TEST_P(OpeningTest, GexfHasTheColoursOnShow) {
  open_karate();
  click("Communities");
  wait_for_rest();
  export_data(document(), temporary_path("club.gexf").toStdString(), TableContent::kGraph);
  wait_for_rest();
  const auto copy =
      load_graph(*create_host_context(1), temporary_path("club.gexf").toStdString()).graph;
  const Column* const colours = find_column(copy->attributes, "color");
  const Column* const groups = find_column(copy->attributes, "community");
  ASSERT_TRUE(colours != nullptr && groups != nullptr &&
              find_column(copy->attributes, "z") != nullptr);
  for (Vertex member = 0; member < copy->vertex_count(); ++member) {
    const Rgba shown = canvas_palette().category(static_cast<Vertex>(groups->integer(member)));
    EXPECT_EQ(QColor(colours->text(member).c_str()), QColor(shown.red, shown.green, shown.blue));
  }
}

TEST_P(OpeningTest, AnExportHoldsTheVisibleGraphWithItsColumnsAndPositions) {
  open_karate();
  click("Communities");
  wait_for_rest();
  document().add_filter(where(Element::kVertex, "community = 0"));
  wait_for_rest();
  click("Betweenness");
  wait_for_rest();
  const std::shared_ptr<const Graph> visible = presentation().shared_graph();
  const std::vector<double> betweenness = presentation().column()->numbers();
  const Point first = document().scene().position(0);
  choose_from_menu("File", "Export Graph");
  enter("fileNameEdit", temporary_path("part"));
  wait_for_rest();
  EXPECT_EQ(text_in("message"), "The column community is stale");

  open_settled(temporary_path("part.graphml").toStdString());
  EXPECT_EQ(document().graph().undirected.targets, visible->undirected.targets);
  const ListedColumn* const read =
      find_column(presentation().columns(), Element::kVertex, "betweenness");
  ASSERT_NE(read, nullptr);
  EXPECT_EQ(read->numbers(), betweenness);
  EXPECT_EQ(document().scene().position(0).y, first.y);
}

TEST_P(OpeningTest, BadFileLeavesTheOpenGraphAsItWas) {
  open_karate();
  click("Communities");
  wait_for_rest();
  const QImage before = picture();

  const std::string malformed = write_file("malformed.txt", "1 2 0.5\n2 3 1.5\n3 4 heavy\n");
  const std::string cut_off =
      write_file("cut.txt.gz", QByteArray::fromHex("1f8b080000000000000333"));
  for (const std::string& path :
       {malformed + ".missing", write_file("empty.txt", ""), cut_off, malformed}) {
    drop(path);
    EXPECT_TRUE(text_in("message").contains(QString::fromStdString(path)));
    click("Copy the message");
    click("Dismiss");
  }
  EXPECT_TRUE(QGuiApplication::clipboard()->text().contains("malformed.txt, line 3"));
  EXPECT_EQ(document().findings().size(), 1);
  EXPECT_TRUE(eventually([&] { return count_changes(before, picture()) == 0; }));
}

TEST_P(OpeningTest, CancelledLoadLeavesTheOpenGraph) {
  open_karate();
  const std::shared_ptr<Job> job = document().open("rmat:21");
  click("Cancel Opening rmat:21");
  wait_for_rest();
  EXPECT_TRUE(eventually([&] { return job->outcome == ExitCode::kInterrupted; }));
  EXPECT_EQ(document().graph().vertex_count(), 34);
  EXPECT_TRUE(turns(vertex("0"), canvas_palette().plain));
}

TEST_P(OpeningTest, LoneVertexCanBeShownAndAnalysed) {
  open_settled(write_file("loop.txt", "7 7\n"));
  ASSERT_EQ(document().graph().vertex_count(), 1);
  EXPECT_TRUE(turns(0, canvas_palette().plain));
  for (const char* const button : {"Communities", "Cliques", "Betweenness"}) {
    click(button);
    wait_for_rest();
  }
  EXPECT_EQ(document().findings().size(), 3);
  EXPECT_TRUE(turns(0, canvas_palette().heat.front()));
}

TEST_P(OpeningTest, MarkupInAFileStaysText) {
  open_settled(write_file("<b>.txt", "<h1>big</h1> plain\n"));
  move_to(canvas().screen_position(vertex("<h1>big</h1>")));
  EXPECT_TRUE(text_in("vertex_tip").startsWith("<h1>big</h1>"));
  for (const QLabel* const label : window().findChildren<QLabel*>()) {
    EXPECT_TRUE(label->text().isEmpty() || label->textFormat() == Qt::PlainText);
  }
  EXPECT_TRUE(widget("graph_status").toolTip().contains("&lt;b&gt;.txt"));
}

WEFT_TEST_ON_EACH_BACKEND(OpeningTest);

}  // namespace
}  // namespace weft::test
