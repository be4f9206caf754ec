// Faults that the window must outlive with the user's work.

#include <gmock/gmock.h>

#include <QLabel>
#include <QOpenGLContext>
#include <QPointer>
#include <QPushButton>

#include "app/gui/workspace.h"
#include "engine/explore/edit.h"
#include "engine/traversal/degrees.h"
#include "render/palette.h"
#include "tests/gui/pixels.h"
#include "tests/gui/window_test.h"

namespace weft::test {
namespace {

using testing::HasSubstr;

class RescueTest : public BackendTest {
 protected:
  void SetUp() override {
    BackendTest::SetUp();
    if (IsSkipped() || HasFatalFailure()) return;
    workspace_ = std::make_unique<Workspace>(BackendOptions{GetParam()}, RenderOptions{}, true);
    document().layout().set_paced(false);
    workspace_->window().show();
    document().open("planted:3x20");
    rest();
    document().edit({Edit::Kind::kRemoveVertices, {"7"}});
    rest();
    for (const char* const name : {"betweenness", "cliques", "communities"}) run(name);
    QTest::qWait(500);  // until the places are remembered
    before_ = state();
  }

  Document& document() const { return workspace_->document(); }
  void rest() {
    ASSERT_TRUE(eventually([this] {
      return document().has_graph() && document().scene().ready() &&
             document().jobs().active().empty();
    }));
  }
  void run(const std::string& name) {
    document().run(find_analysis(name), find_analysis(name).default_request());
    rest();
  }
  void start_triangles() {
    document().run(find_analysis("triangles"), find_analysis("triangles").default_request());
  }
  template <class Widget>
  Widget& child(const QString& name = {}) const {
    return *workspace_->window().findChild<Widget*>(name);
  }

  void expect_the_work_on_the_processor(const std::string& reason) {
    ASSERT_TRUE(eventually(
        [this] { return !document().why_no_gpu().empty() && document().findings().size() == 4; }));
    rest();
    EXPECT_EQ(document().backend().kind(), BackendKind::kCpu);
    EXPECT_THAT(child<QLabel>("backend_status").text().toStdString(), HasSubstr(reason));
    EXPECT_THAT(child<QLabel>("message").text().toStdString(), HasSubstr("work is kept"));
    EXPECT_EQ(state(), before_);
    EXPECT_EQ(document().findings().back()->analysis->name, "triangles");
    EXPECT_TRUE(document().is_modified());
    EXPECT_GT(count_ink(workspace_->window().canvas().grabFramebuffer()), 1000);
  }

 private:
  std::vector<std::vector<double>> state() const {
    std::vector<std::vector<double>> all(1);
    for (const Point place : document().layout().positions())
      all[0].insert(all[0].end(), {place.x, place.y});
    for (std::size_t index = 0; index < 3; ++index) {
      all.push_back(document().findings().at(index)->result.columns[0].numbers());
    }
    return all;
  }

  std::unique_ptr<Workspace> workspace_;
  std::vector<std::vector<double>> before_;
};

TEST_P(RescueTest, ALostDeviceLeavesTheWorkToTheProcessor) {
  document().backend().give_up();
  start_triangles();
  expect_the_work_on_the_processor("the GPU failed");
}

TEST_P(RescueTest, SoDoesAFaultInAKernel) {
  if (GetParam() != BackendChoice::kCuda || std::getenv("WEFT_TEST_GPU_FAULT") == nullptr) {
    GTEST_SKIP() << "needs a GPU, and WEFT_TEST_GPU_FAULT; it spoils CUDA for the tests after it";
  }
  const Buffer<double> faulty = degrees(context(), GraphView{.vertex_count = 1});
  EXPECT_THROW(context().synchronize(), ResourceError);
  start_triangles();
  expect_the_work_on_the_processor("the GPU failed");
}

TEST_P(RescueTest, AGpuWithNoMemoryLeftOffersTheProcessor) {
  if (GetParam() != BackendChoice::kCuda) GTEST_SKIP() << "the processor has nothing to offer";
  static const Analysis greedy{
      "triangles",
      "Triangles",
      "",
      "",
      find_analysis("triangles").parameters,
      [](Context& context, const ResidentGraph& graph, const Request& request) {
        const Buffer<char> too_much(
            context, context.kind() == BackendKind::kCuda ? std::size_t{1} << 45 : 0);
        return find_analysis("triangles").compute(context, graph, request);
      }};
  document().run(greedy, greedy.default_request());
  rest();
  auto* const offer = child<QWidget>("message_bar").findChild<QPushButton*>();
  ASSERT_TRUE(offer->isVisible());
  offer->click();
  expect_the_work_on_the_processor("you left the GPU");
}

WEFT_TEST_ON_EACH_BACKEND(RescueTest);

class FaultTest : public WindowTest {};

TEST_P(FaultTest, ThePictureOutlivesItsGlContext) {
  open_karate();
  click("Communities");
  wait_for_rest();
  const QImage before = canvas().grabFramebuffer();
  const QPointer<QOpenGLContext> old = canvas().context();
  QWidget* const home = canvas().parentWidget();
  QWidget other;
  other.resize(canvas().size());
  canvas().setParent(&other);
  canvas().show();
  other.show();
  ASSERT_TRUE(eventually([&] { return old.isNull() && canvas().isValid(); }));
  EXPECT_LT(count_changes(before, canvas().grabFramebuffer()), 50);
  canvas().setParent(home);
}

TEST_P(FaultTest, TheStatusBarSaysWhatIsWrongWithTheDriver) {
  const char* const expected = std::getenv("WEFT_TEST_DRIVER_FAULT");
  if (expected == nullptr) GTEST_SKIP() << "ctest runs this beside stand-ins for the driver";
  Workspace workspace({}, {}, false);
  EXPECT_EQ(workspace.document().backend().kind(), BackendKind::kCpu);
  EXPECT_THAT(workspace.window().findChild<QLabel*>("backend_status")->text().toStdString(),
              HasSubstr(expected));
}

TEST_P(FaultTest, AnotherFileOrTheEndCanComeInMidJob) {
  for (const bool closes : {false, true}) {
    open("grid:400x400");
    const auto job = document().run(find_analysis("betweenness"),
                                    find_analysis("betweenness").default_request());
    ASSERT_TRUE(eventually([&] { return job->started.load(); }));
    if (closes) start();
    open_settled("path:5");
    EXPECT_TRUE(job->progress->cancelled());
    EXPECT_TRUE(document().findings().empty());
    EXPECT_TRUE(turns(2, canvas_palette().plain));
  }
}

WEFT_TEST_ON_EACH_BACKEND(FaultTest);

}  // namespace
}  // namespace weft::test
