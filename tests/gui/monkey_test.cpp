// Random actions in the window. WEFT_MONKEY_ACTIONS and WEFT_MONKEY_SEED make a longer or another
// run.

#include <gtest/gtest.h>
#include <malloc.h>

#include <QAction>
#include <QDialog>
#include <QMenu>
#include <QUndoStack>

#include "app/gui/teaching/classroom.h"
#include "app/gui/theme.h"
#include "engine/core/hash.h"
#include "engine/explore/edit.h"
#include "tests/gui/window_test.h"

#ifdef __SANITIZE_ADDRESS__
// NOLINTNEXTLINE: g++ has no header for it.
extern "C" std::size_t __sanitizer_get_current_allocated_bytes();
#endif

namespace weft::test {
namespace {

int setting(const char* name, int usual) {
  return qEnvironmentVariableIsSet(name) ? qEnvironmentVariableIntValue(name) : usual;
}

std::size_t heap_bytes() {
#ifdef __SANITIZE_ADDRESS__
  return __sanitizer_get_current_allocated_bytes();
#else
  return mallinfo2().uordblks;
#endif
}

class MonkeyTest : public WindowTest {
 protected:
  std::uint64_t draw(std::uint64_t count) { return random_bits(seed_, draws_++) % count; }
  template <class List>
  const auto& one_of(const List& list) {
    return list[static_cast<int>(draw(list.size()))];
  }
  QPointF somewhere() {
    return {static_cast<double>(draw(canvas().width())),
            static_cast<double>(draw(canvas().height()))};
  }

  void open_something() {
    const std::array<std::string, 7> sources{"barbell:5x2", "planted:4x12", "random:40x30",
                                             "grid:15x15",  "path:1",       "absent.txt",
                                             project()};
    document().open(one_of(sources));
  }

  void analyse() {
    const Analysis& analysis = one_of(catalogue());
    Request request = analysis.default_request();
    if (analysis.name == "match") request.arguments.set("pattern", "a-b-c-d");
    request.seed = draw(3);
    document().run(analysis, request);
  }

  void edit() {
    const Graph& graph = document().graph();
    if (graph.vertex_count() == 0) return;
    const auto id = [&] { return std::string(graph.ids[draw(graph.vertex_count())]); };
    const std::array<Edit, 5> edits{Edit{Edit::Kind::kAddVertex},
                                    {Edit::Kind::kRemoveVertices, {id()}},
                                    {Edit::Kind::kAddEdge, {id(), id()}},
                                    {Edit::Kind::kRemoveEdge, {id(), id()}},
                                    {Edit::Kind::kSetAttribute, {id()}, "kind", "x"}};
    document().edit(one_of(edits));
  }

  /// Any command of the menus that opens no dialog.
  void command() {
    QAction* const action = one_of(window().findChildren<QAction*>());
    const bool is_slow = action->objectName() == "light" || action->objectName() == "presenter";
    if (!action->isEnabled() || action->menu() != nullptr || action->text().contains("…") ||
        action->objectName() == "quit" || action->objectName() == "about" ||
        (is_slow && draw(4) != 0)) {
      return;
    }
    action->trigger();
  }

  void drag() {
    const Vertex count = document().graph().vertex_count();
    const bool on_vertex = count != 0 && document().scene().ready() && draw(2) == 0;
    const QPointF from =
        on_vertex ? canvas().screen_position(static_cast<Vertex>(draw(count))) : somewhere();
    if (!QRectF(canvas().rect()).contains(from)) return;
    const QPointF to = draw(2) == 0 ? from : somewhere();
    press_at(from);
    move_to(to);
    release_at(to);
  }

  void act() {
    const std::array<std::pair<int, std::function<void()>>, 11> habits{
        {{3, [this] { open_something(); }},
         {14, [this] { analyse(); }},
         {4, [this] { document().jobs().cancel_all(); }},
         {4,
          [this] {
            document().add_filter({draw(2) == 0 ? Filter::Kind::kGiant : Filter::Kind::kCore});
          }},
         {10, [this] { edit(); }},
         {10, [this] { document().history().undo(); }},
         {4, [this] { document().history().redo(); }},
         {3, [this] { document().save(project(), {}); }},
         {6, [this] { window().classroom().next(); }},
         {12, [this] { drag(); }},
         {30, [this] { command(); }}}};
    auto left = static_cast<int>(draw(100));
    for (const auto& [share, habit] : habits) {
      left -= share;
      if (left < 0) return habit();
    }
  }

  void romp(int actions) {
    for (int done = 0; done < actions; ++done) {
      act();
      QTest::qWait(static_cast<int>(draw(8)));
      for (QDialog* const dialog : window().findChildren<QDialog*>()) dialog->reject();
      while (QWidget* const popup = QApplication::activePopupWidget()) popup->close();
    }
  }

  /// What the back end holds once the same small graph is all there is.
  std::size_t bytes_at_rest() {
    document().jobs().cancel_all();
    window().classroom().close();
    open_settled("path:5");
    QTest::qWait(200);  // for the janitor
    return document().backend().meter().used();
  }

 private:
  std::string project() const { return temporary_path("work.weft").toStdString(); }

  std::uint64_t seed_ = setting("WEFT_MONKEY_SEED", 1);
  std::uint64_t draws_ = 0;
};

TEST_P(MonkeyTest, NothingBreaksAndMemoryStaysFlat) {
  constexpr int kRounds = 5;
  const auto back_to_dark = qScopeGuard([] { apply_theme(false); });
  QObject::connect(&document().jobs(), &JobList::ended, &window(), [](const Job& job) {
    EXPECT_NE(job.outcome, ExitCode::kResource) << job.title << ": " << job.failure;
  });
  const std::size_t usual = bytes_at_rest();
  std::size_t first_heap = 0;
  for (int round = 0; round < kRounds; ++round) {
    romp(setting("WEFT_MONKEY_ACTIONS", 300) / kRounds);
    const std::size_t held = bytes_at_rest();
    const std::size_t heap = heap_bytes();
    std::printf("round %d: %zu bytes in buffers, %zu on the heap\n", round + 1, held, heap);
    std::fflush(stdout);
    EXPECT_LT(held, usual + (64 << 10));
    if (round == 0) first_heap = heap;
    EXPECT_LT(heap, first_heap + (100 << 20));
  }
}

WEFT_TEST_ON_EACH_BACKEND(MonkeyTest);

}  // namespace
}  // namespace weft::test
