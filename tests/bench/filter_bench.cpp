// Times a changed filter and an edited cell in the real window, on a table of events that it makes
// up: R-MAT's draws, with a kind, an amount and a time for each.
//
//   weft_filter_bench [SPEC]      rmat:20 unless given, which is 16.8 million rows

#include <malloc.h>

#include <QApplication>
#include <QSettings>
#include <QTemporaryDir>
#include <QUndoStack>
#include <array>
#include <cstdio>
#include <fstream>

#include "app/gui/canvas/canvas.h"
#include "app/gui/main_window.h"
#include "app/gui/model/document.h"
#include "app/gui/model/time_range.h"
#include "app/gui/theme.h"
#include "engine/core/hash.h"
#include "engine/graph/generators.h"
#include "render/gl_format.h"

namespace weft {
namespace {

void write_events(const std::string& spec, const std::string& path) {
  const EdgeList edges = generate_edges(*create_host_context(), spec, 1);
  std::ofstream file(path);
  file << "source,target,kind,amount,time\n";
  for (std::size_t row = 0; row < edges.sources.size(); ++row) {
    const auto draw = [row](unsigned column, unsigned least, unsigned count) {
      return least + static_cast<unsigned>(random_bits(column, row) % count);
    };
    std::array<char, 96> line{};
    file.write(line.data(),
               std::snprintf(line.data(), line.size(),
                             "%u,%u,k%u,%u.%02u,2024-%02u-%02u %02u:%02u:00\n", edges.sources[row],
                             edges.targets[row], draw(1, 0, 20), draw(2, 0, 1000), draw(3, 0, 100),
                             draw(4, 1, 12), draw(5, 1, 28), draw(6, 0, 24), draw(7, 0, 60)));
  }
}

/// What the process has asked of the heap and still holds.
double host_bytes() {
  const auto heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd);
}

class Bench {
 public:
  Bench() : document_({}), window_(document_, {}) {
    QObject::connect(&window_.canvas(), &Canvas::frame_timed, &window_, [this] { ++frames_; });
    window_.resize(1600, 1000);
    window_.show();
  }

  void run(const std::string& path) {
    std::printf("%-44s %10s %8s %8s %10s\n", "", "rows", "step ms", "shown ms", "bytes/row");
    idle_bytes_ = host_bytes();
    time("open", [&] { return document_.open(path); });
    for (const char* const condition :
         {"kind = 'k1'", "kind = 'k2'", "amount < 500", "kind != 'k3'",
          "time >= '2024-07-01' and amount > 900", "kind in ('k1', 'k5') or month(time) = 2",
          "amount < 500"}) {
      time(condition, [&] {
        return document_.revise("change the filter", [=](const Stage&) {
          return FilterStep{{where(Element::kEdge, condition)}};
        });
      });
    }
    const Graph& graph = document_.graph();
    const EdgeRow row = rows_of(graph)[0];
    const Edit edit{Edit::Kind::kSetEdgeAttribute,
                    {graph.ids.text(row.source), graph.ids.text(row.target)},
                    "kind",
                    "k7",
                    rows_of(graph).key(0)};
    time("edit a cell", [&] { return document_.edit(edit); });
    time("show all", [&] {
      return document_.revise("clear the filters", [](const Stage&) { return FilterStep{}; });
    });
    drag_through_time();
  }

 private:
  static void wait_until(const std::function<bool()>& done) {
    while (!done()) QApplication::processEvents(QEventLoop::WaitForMoreEvents);
  }

  void time(const char* what, const std::function<std::shared_ptr<Job>()>& start) {
    const Stopwatch watch;
    const std::shared_ptr<Job> job = start();
    wait_until([&] { return std::ranges::count(document_.jobs().active(), job) == 0; });
    if (!job->succeeded()) throw InputError(job->failure);
    const double taken = watch.seconds();
    wait_until([this] { return document_.scene().ready(); });
    frames_ = 0;
    window_.canvas().update();
    wait_until([this] { return frames_ != 0; });
    const double shown = watch.seconds();

    // The memory is that of this state alone, without those that undo would bring back.
    document_.layout().pause();
    document_.history().clear();
    const Stopwatch freeing;
    wait_until([&] { return freeing.seconds() > 1 && document_.jobs().active().empty(); });
    std::printf("%-44s %10zu %8.0f %8.0f %10.1f\n", what,
                std::size_t{document_.graph().row_count()}, 1000 * taken, 1000 * shown,
                (host_bytes() - idle_bytes_) /
                    static_cast<double>(document_.stage().whole.version->graph->row_count()));
  }

  /// Moves a range of a tenth of the time bar along it, and draws each place.
  void drag_through_time() {
    TimeRange& range = window_.time_range();
    wait_until([&] { return !range.is_busy() && !range.activity().counts.empty(); });
    const std::size_t steps = range.activity().counts.size();
    const std::size_t width = (steps + 9) / 10;
    const std::size_t moves = std::min<std::size_t>(20, steps - width);
    const auto show = [&](std::size_t first) {
      range.set_range({first, first + width});
      wait_until([&] { return !range.is_busy() && document_.scene().ready(); });
      frames_ = 0;
      window_.canvas().update();
      wait_until([this] { return frames_ != 0; });
    };
    show(0);
    const Stopwatch watch;
    for (std::size_t first = 1; first <= moves; ++first) show(first);
    std::printf("dragging the time bar: %.1f ranges a second\n",
                static_cast<double>(moves) / watch.seconds());
  }

  Document document_;
  MainWindow window_;
  int frames_ = 0;
  double idle_bytes_ = 0;
};

}  // namespace
}  // namespace weft

int main(int argc, char** argv) {
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  QSurfaceFormat::setDefaultFormat(weft::required_gl_format());
  const QApplication application(argc, argv);
  const QTemporaryDir folder;
  QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, folder.path());
  weft::set_up_application();
  QTimer pulse;  // so that no wait depends on an event to come
  pulse.start(1);
  try {
    const std::string path = folder.filePath("events.csv").toStdString();
    weft::write_events(argc > 1 ? argv[1] : "rmat:20", path);
    weft::Bench().run(path);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "weft_filter_bench: %s\n", error.what());
    return 1;
  }
}
