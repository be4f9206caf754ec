// Times the real window: its frames, what it costs while idle, and how long each action keeps the
// GUI thread from its events.
//
//   weft_window_bench [GRAPH [WxH [PART]...]]      rmat:20, 1920x1080 and all parts unless given

#include <sys/timerfd.h>
#include <unistd.h>

#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QMouseEvent>
#include <QScopeGuard>
#include <QSettings>
#include <QSocketNotifier>
#include <QTemporaryDir>
#include <QUndoStack>
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <functional>
#include <vector>

#include "app/gui/canvas/canvas.h"
#include "app/gui/figure/picture_export.h"
#include "app/gui/main_window.h"
#include "app/gui/model/data_files.h"
#include "app/gui/model/document.h"
#include "app/gui/panels/finder.h"
#include "app/gui/theme.h"
#include "app/gui/widgets/lazy_table.h"
#include "render/gl_format.h"

namespace weft {
namespace {

using Action = std::function<void()>;

void report(const char* what, std::vector<double> seconds, const std::string& remark = {}) {
  if (seconds.empty()) throw InputError(std::string("nothing was timed for ") + what);
  std::ranges::sort(seconds);
  std::printf("%-36s %8.1f %8.1f %8.1f %6zu  %s\n", what, 1000 * seconds[seconds.size() / 2],
              1000 * seconds[seconds.size() * 95 / 100], 1000 * seconds.back(), seconds.size(),
              remark.c_str());
}

void pass_time(int milliseconds) {
  QEventLoop loop;
  QTimer::singleShot(milliseconds, &loop, &QEventLoop::quit);
  loop.exec();
}

class Bench {
 public:
  explicit Bench(QSize size) : document_({}), window_(document_, {}), size_(size) {
    QObject::connect(&canvas(), &Canvas::frame_timed, &window_, [this](double time, double share) {
      frames_.push_back(time);
      shares_.push_back(share);
    });
    QObject::connect(&document_.jobs(), &JobList::ended, &window_, [this](const Job& job) {
      if (job.failed()) failure_ = job.title + ": " + job.failure;
    });
    window_.show();
    window_.activateWindow();
    pass_time(100);
    window_.resize(window_.size() - window_.centralWidget()->size() + size);
    pass_time(100);
  }

  void run(const std::string& graph, const QStringList& parts) {
    begin_stalls();
    stall(
        "open, until the first frame", [&] { document_.open(graph); },
        [this] { return document_.scene().ready() && frames_.size() > 1; });
    const DisplayPath path = canvas().path().value_or(DisplayPath());
    std::printf("\n%s: %u vertices, %zu edges, canvas %dx%d, %s on %s\n", graph.c_str(),
                document_.graph().vertex_count(), std::size_t{document_.graph().edge_count()},
                canvas().width(), canvas().height(), path.interop ? "interop" : "copy",
                path.gl_renderer.c_str());
    const auto wanted = [&](const char* part) { return parts.empty() || parts.contains(part); };
    begin_reports();
    time_frames();
    if (wanted("colours")) time_recolouring();
    if (wanted("idle")) time_idling();
    begin_stalls();
    time_analyses_and_looks();
    if (wanted("selections")) time_selections();
    if (wanted("panels")) time_panels();
    if (wanted("changes")) time_changes();
    if (wanted("exports")) time_exports();
    if (wanted("space")) time_space();
  }

 private:
  Canvas& canvas() { return window_.canvas(); }
  Navigator& navigator() { return canvas().navigator(); }
  Presentation& presentation() { return document_.presentation(); }
  bool resting() { return document_.jobs().active().empty() && canvas().at_rest(); }

  /// Returns the longest time for which no event could be handled.
  double wait_until(const std::function<bool()>& done, const Action& first = [] {}) {
    QEventLoop loop;
    // Input comes through a file descriptor too. A QTimer would also wait for the next repaint.
    const int clock = timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK);
    const auto closing = qScopeGuard([clock] { close(clock); });
    const itimerspec each_millisecond{{0, 1'000'000}, {0, 1'000'000}};
    timerfd_settime(clock, 0, &each_millisecond, nullptr);
    const QSocketNotifier pulse(clock, QSocketNotifier::Read);
    Stopwatch gap;
    double longest = 0;
    QObject::connect(&pulse, &QSocketNotifier::activated, &loop, [&] {
      std::uint64_t ticks = 0;
      if (read(clock, &ticks, sizeof ticks) < 0) return;
      longest = std::max(longest, std::exchange(gap, {}).seconds());
      if (!failure_.empty() || done()) loop.quit();
    });
    first();
    loop.exec();
    if (!failure_.empty()) throw ResourceError(failure_);
    return longest;
  }

  void rest() {
    wait_until([this] { return resting(); });
  }

  void show_frame() {
    const std::size_t before = frames_.size();
    canvas().update();
    wait_until([&] { return frames_.size() > before; });
  }

  void time_motion(const char* what, const std::function<void(float)>& move) {
    constexpr int kFrames = 60;
    frames_.clear();
    shares_.clear();
    for (int frame = 0; frame < kFrames; ++frame) {
      move(frame < kFrames / 2 ? 1 : -1);
      show_frame();
    }
    std::ranges::sort(shares_);
    report(what, frames_,
           std::to_string(std::lround(100 * shares_[shares_.size() / 2])) + "% of the graph");
  }

  void time_pan_and_zoom(const std::string& when) {
    time_motion(("pan, " + when).c_str(), [this](float way) { navigator().pan({8 * way, 0}); });
    time_motion(("zoom, " + when).c_str(),
                [this](float way) { navigator().zoom(std::pow(1.08F, way)); });
    navigator().reset();
  }

  void time_frames() {
    LiveLayout& layout = document_.layout();
    layout.restart({.iterations = 1'000'000});
    time_pan_and_zoom("layout running");
    layout.set_paced(false);
    layout.restart({});
    const Stopwatch settling;
    wait_until([this] { return document_.jobs().active().empty(); });
    report("layout, at full speed", {settling.seconds()},
           std::to_string(layout.iterations()) + " iterations");
    rest();
    time_pan_and_zoom("layout at rest");

    std::vector<double> completions;
    for (int round = 0; round < 5; ++round) {
      navigator().pan({3, 0});
      show_frame();
      const Stopwatch completing;
      rest();
      completions.push_back(completing.seconds());
    }
    report("all edges, after the last move", completions);
    navigator().reset();
    pass_time(300);
    rest();

    std::vector<double> hovers;
    for (const Vertex vertex : document_.scene().foremost(30)) {
      const QPointF point = canvas().screen_position(vertex);
      QMouseEvent move(QEvent::MouseMove, point, canvas().mapToGlobal(point), {}, {}, {});
      const Stopwatch picking;
      QCoreApplication::sendEvent(&canvas(), &move);
      const double picked = picking.seconds();
      show_frame();
      hovers.push_back(picked + frames_.back());
    }
    report("hover: pick, tip and frame", hovers);
    QEvent leave(QEvent::Leave);
    QCoreApplication::sendEvent(&canvas(), &leave);
  }

  void restyle(const std::function<void(Appearance&)>& change) {
    Appearance appearance = document_.appearance();
    change(appearance);
    document_.set_appearance(appearance, "restyle");
  }

  void time_recolouring() {
    std::vector<double> times;
    for (int round = 0; round < 12; ++round) {
      const Stopwatch colouring;
      restyle([&](Appearance& look) {
        look.colour = {round % 2 == 0 ? kDegreeColumn : "", static_cast<Scale>(round / 2 % 4)};
      });
      times.push_back(colouring.seconds());
      show_frame();
    }
    report("recolouring, on each scale", times);
  }

  void time_idling() {
    constexpr int kMilliseconds = 2000;
    rest();
    pass_time(400);
    frames_.clear();
    const std::clock_t before = std::clock();
    pass_time(kMilliseconds);
    std::printf("idle for %d ms: %.1f ms of CPU time, %zu frames\n", kMilliseconds,
                1000.0 * static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC,
                frames_.size());
  }

  static void begin_reports() {
    std::printf("\n%-36s %8s %8s %8s %6s\n", "ms", "median", "95%", "most", "count");
  }

  static void begin_stalls() {
    std::printf("\n%-36s %8s %8s %8s %8s %8s\n", "ms", "stall", "call", "frame", "shown", "in all");
  }

  /// The longest stall, and two of its usual causes: the call itself, and the longest frame. Then
  /// the times until the first frame of the new state, and until all is drawn.
  void stall(const char* what, const Action& action, std::function<bool()> done = {}) {
    constexpr int kQuietPulses = 10;  // a panel may start its job only after some events
    if (!done) {
      done = [this, quiet = 0]() mutable {
        return (quiet = resting() ? quiet + 1 : 0) > kQuietPulses;
      };
    }
    frames_.clear();
    const Stopwatch whole;
    double call = 0;
    double shown = 0;
    const QObject listener;
    QObject::connect(&canvas(), &Canvas::frame_timed, &listener,
                     [&, before = document_.scene().revision()] {
                       if (shown == 0 && document_.scene().revision() != before)
                         shown = whole.seconds();
                     });
    const double longest = wait_until(done, [&] {
      action();
      call = whole.seconds();
    });
    std::printf("%-36s %8.1f %8.1f %8.1f %8.0f %8.0f\n", what, 1000 * longest, 1000 * call,
                frames_.empty() ? 0 : 1000 * std::ranges::max(frames_), 1000 * shown,
                1000 * whole.seconds());
  }

  /// Of the action with that name or text.
  void stall_of(const char* what, const QString& name) {
    for (QAction* const action : window_.findChildren<QAction*>()) {
      if (action->isEnabled() && (action->objectName() == name || action->text() == name)) {
        return stall(what, [action] { action->trigger(); });
      }
    }
    throw UsageError("no action " + name.toStdString());
  }

  template <class Widget>
  Widget& widget(const QString& name) {
    for (QWidget* const child : window_.findChildren<QWidget*>()) {
      if (child->accessibleName() == name) return dynamic_cast<Widget&>(*child);
    }
    throw UsageError("no widget " + name.toStdString());
  }

  void time_analyses_and_looks() {
    for (const char* const name : {"pagerank", "communities"}) {
      const Analysis& analysis = find_analysis(name);
      stall(("result of " + analysis.name).c_str(),
            [&] { document_.run(analysis, analysis.default_request()); });
    }
    stall("size by a column",
          [this] { restyle([](Appearance& look) { look.size = {"pagerank", Scale::kRank}; }); });
    stall_of("change of theme", "light");
  }

  void time_selections() {
    const Vertex hub = document_.scene().foremost(1).at(0);
    stall("select the top vertex", [&] { presentation().select_vertex(hub); });
    stall_of("add its neighbours", "grow");
    stall_of("add theirs", "grow");
    stall_of("select all", "all");
    stall("select the largest group", [this] { presentation().select_category(0); });
    stall_of("select none", "none");
    stall("search", [this] { widget<Finder>("Find").begin("12"); });
    widget<Finder>("Find").clear();
    canvas().setFocus();
  }

  void time_panels() {
    stall_of("table of vertices", "Table");
    stall("sort it", [this] { emit widget<LazyTable>("Data").title_clicked(1); });
    stall("table of edges", [this] { widget<QComboBox>("Rows of the table").setCurrentIndex(1); });
    stall_of("plot", "Plot");
    stall_of("close the plot", "Plot");
  }

  void time_changes() {
    stall_of("overview of the groups", "overview");
    stall_of("undo it", "undo");
    stall("filter to the 2-core",
          [this] { document_.add_filter({.kind = Filter::Kind::kCore, .steps = 2}); });
    stall_of("undo it", "undo");
    presentation().select_vertex(0);
    stall_of("delete a vertex", "delete");
    stall_of("undo it", "undo");
  }

  void time_exports() {
    stall("export a PNG",
          [this] { export_picture(document_, canvas(), folder_.filePath("view.png"), size_); });
    stall("export an SVG",
          [this] { export_picture(document_, canvas(), folder_.filePath("view.svg"), size_); });
    stall("export the vertices", [this] {
      export_data(document_, folder_.filePath("table.csv").toStdString(), TableContent::kVertices);
    });
  }

  void time_space() {
    stall("60 iterations in three dimensions",
          [this] { document_.layout().restart({.iterations = 60, .dimensions = 3}); });
    begin_reports();
    time_motion("turn, in three dimensions", [this](float way) { navigator().turn({4 * way, 0}); });
  }

  QTemporaryDir folder_;
  std::vector<double> frames_;
  std::vector<double> shares_;
  std::string failure_;
  Document document_;
  MainWindow window_;
  QSize size_;
};

}  // namespace
}  // namespace weft

int main(int argc, char** argv) {
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  QSurfaceFormat::setDefaultFormat(weft::required_gl_format());
  const QApplication application(argc, argv);
  const QTemporaryDir settings;
  QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, settings.path());
  weft::set_up_application();
  try {
    QSize size(1920, 1080);
    if (argc > 2) {
      const QString text = argv[2];
      size = {text.section('x', 0, 0).toInt(), text.section('x', 1).toInt()};
    }
    if (size.isEmpty()) {
      throw weft::UsageError(
          "the arguments are [GRAPH [WxH [PART]...]]; the parts are colours, idle, selections, "
          "panels, changes, exports and space");
    }
    weft::Bench(size).run(argc > 1 ? argv[1] : "rmat:20", QApplication::arguments().mid(3));
  } catch (const std::exception& error) {
    std::fprintf(stderr, "weft_window_bench: %s\n", error.what());
    return 1;
  }
}
