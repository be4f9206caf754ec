// The `weft` program, which lies beside this one.

#include <sys/resource.h>

#include <QCoreApplication>
#include <QImageReader>
#include <QProcess>
#include <QTemporaryDir>
#include <csignal>

#include "render/palette.h"
#include "tests/gui/pixels.h"
#include "tests/support/backend_test.h"

namespace weft::test {
namespace {

class ProgramTest : public BackendTest {
 protected:
  /// Returns the exit code, or -1 after a crash or a hang. No file may grow beyond `room` bytes.
  int run(QStringList arguments, rlim_t room = 0) {
    if (!arguments.contains("--backend")) {
      arguments << "--backend" << QString::fromStdString(context().backend().name());
    }
    QProcess program;
    program.setWorkingDirectory(folder_.path());
    program.setChildProcessModifier([room] {
      const rlimit limit{room, room};
      if (room != 0) setrlimit(RLIMIT_FSIZE, &limit);
    });
    program.start(QCoreApplication::applicationDirPath() + "/weft", arguments << "--quit");
    const bool ended = program.waitForFinished(120'000);
    errors_ = program.readAllStandardError().toStdString();
    return ended && program.exitStatus() == QProcess::NormalExit ? program.exitCode() : -1;
  }

  QImage exported(QStringList arguments) {
    EXPECT_EQ(run(arguments << "--export" << "view.png"), 0) << errors_;
    return QImage(folder_.filePath("view.png")).convertToFormat(QImage::Format_RGB32);
  }

  QString path_of(const QString& name) const { return folder_.filePath(name); }

  void write(const QString& name, const QByteArray& text) const {
    QFile file(path_of(name));
    ASSERT_TRUE(file.open(QIODevice::WriteOnly) && file.write(text) == text.size());
  }

  QByteArray content(const QString& name) const {
    QFile file(path_of(name));
    return file.open(QIODevice::ReadOnly) ? file.readAll() : "no file";
  }

  bool complained_of(const std::string& text) const {
    return errors_.find(text) != std::string::npos;
  }

 private:
  QTemporaryDir folder_;
  std::string errors_;
};

TEST_P(ProgramTest, ExportsTheLastResultWithItsLegend) {
  const QImage image = exported(
      {"--run", "betweenness", "--run", "communities", "planted:4x60", "--size", "900x500"});
  ASSERT_EQ(image.size(), QSize(900, 500));
  for (Vertex group = 0; group < 4; ++group) {
    const Rgba colour = canvas_palette().category(group);
    EXPECT_GT(count_colour(image.copy(0, 0, 650, 500), colour), 200);
    EXPECT_GT(count_colour(image.copy(650, 0, 250, 250), colour), 40);
  }
}

TEST_P(ProgramTest, SeedAndIterationsDecideThePicture) {
  const auto laid_out = [this](const QString& command, const QStringList& more = {}) {
    return exported(QStringList{"grid:9x9", "--run", command, "--size", "400x300"} + more);
  };
  const QImage first = laid_out("layout --iterations 30 --seed 5");
  EXPECT_GT(count_ink(first), 2000);
  EXPECT_LT(count_changes(first, laid_out("layout --iterations 30 --seed 5", {"--no-interop"})),
            200);
  EXPECT_GT(count_changes(first, laid_out("layout --iterations 30 --seed 6")), 2000);
  EXPECT_LT(count_changes(laid_out("layout"), exported({"grid:9x9", "--size", "400x300"})), 200);
}

TEST_P(ProgramTest, AnExportedProjectGivesTheSamePicture) {
  const QStringList work{"planted:3x20", "--run", "communities", "--run", "cliques --size 3"};
  const QStringList size{"--size", "700x400"};
  ASSERT_EQ(run(work + size + QStringList{"--export", "work.weft"}), 0);
  EXPECT_LT(count_changes(exported(work + size), exported(size + QStringList{"work.weft"})), 200);
}

TEST_P(ProgramTest, SavesStepsAsAnAnimation) {
  ASSERT_EQ(run({"path:4", "--steps", "distances", "--speed", "4", "--size", "480x270", "--export",
                 "run.gif"}),
            0);
  QImageReader reader(path_of("run.gif"));
  EXPECT_EQ(reader.imageCount(), 10);
  EXPECT_EQ(reader.read().size(), QSize(480, 270));
  EXPECT_EQ(reader.nextImageDelay(), 500);
  EXPECT_EQ(run({"path:4", "--export", "run.gif"}), 2);
  EXPECT_EQ(run({"path:4", "--steps", "closeness"}), 2);
  EXPECT_EQ(run({"absent.lesson"}), 1);
}

TEST_P(ProgramTest, AFullDiskIsNamedAndLeavesTheOldFile) {
  for (const QString name : {"old.svg", "old.pdf", "old.png", "old.gif", "old.weft"}) {
    write(name, "old");
    QStringList arguments{"grid:9x9", "--size", "480x270", "--export", name};
    if (name.endsWith("gif")) arguments << "--steps" << "distances";
    EXPECT_EQ(run(arguments, 4096), 1) << name.toStdString();
    EXPECT_TRUE(complained_of(name.toStdString() + ": cannot be written: File too large"));
    EXPECT_EQ(content(name), "old");
  }
}

TEST_P(ProgramTest, NoExportReplacesAnInput) {
  write("edges.svg", "a b\nb c\n");
  EXPECT_EQ(run({"edges.svg", "--export", "./edges.svg"}), 2);
  EXPECT_EQ(run({"path:3", "--run", "match --pattern edges.svg", "--export", "edges.svg"}), 2);
  EXPECT_TRUE(complained_of("will not replace the file given to --pattern"));
  EXPECT_EQ(content("edges.svg"), "a b\nb c\n");

  ASSERT_EQ(run({"path:3", "--run", "cores", "--export", "work.weft"}), 0);
  const QByteArray saved = content("work.weft");
  EXPECT_EQ(run({"work.weft", "--unweighted", "--export", "work.weft"}), 2);
  EXPECT_EQ(content("work.weft"), saved);
  EXPECT_EQ(run({"work.weft", "--run", "triangles", "--export", "work.weft"}), 0);
}

TEST_P(ProgramTest, ASignalLeavesUnsavedWorkToRecover) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    const QString home = "home" + QString::number(signal);
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("XDG_DATA_HOME", path_of(home));
    environment.insert("QT_LOGGING_RULES", "weft.jobs.debug=true");
    environment.insert("QT_FORCE_STDERR_LOGGING", "1");
    QProcess program;
    program.setProcessEnvironment(environment);
    program.setChildProcessModifier([] { std::signal(SIGHUP, SIG_DFL); });
    program.setReadChannel(QProcess::StandardError);
    program.start(QCoreApplication::applicationDirPath() + "/weft",
                  {"complete:5", "--run", "triangles", "--backend",
                   QString::fromStdString(context().backend().name())});
    for (QByteArray log; !log.contains("Triangles: done"); log += program.readAll()) {
      ASSERT_TRUE(program.waitForReadyRead(120'000)) << log.toStdString();
    }
    kill(static_cast<pid_t>(program.processId()), signal);
    ASSERT_TRUE(program.waitForFinished(120'000));
    EXPECT_EQ(program.exitCode(), 130);

    const QString recovery = home + "/Weft/Weft/recovery/";
    const QString window =
        QDir(path_of(recovery)).entryList(QDir::Dirs | QDir::NoDotAndDotDot).value(0);
    EXPECT_TRUE(content(recovery + window + "/work.weft").contains("triangles")) << signal;
  }
}

TEST_P(ProgramTest, SaysIfOpenGlIsTooOld) {
  if (GetParam() != BackendChoice::kCpu || qEnvironmentVariableIsSet("__GLX_VENDOR_LIBRARY_NAME")) {
    GTEST_SKIP() << "only Mesa can be told to pass for an older version";
  }
  qputenv("MESA_GL_VERSION_OVERRIDE", "2.1");
  EXPECT_EQ(run({"path:3"}), 3);
  qunsetenv("MESA_GL_VERSION_OVERRIDE");
  EXPECT_TRUE(complained_of("OpenGL 3.3"));
}

TEST_P(ProgramTest, ExitsWithTheDocumentedCodes) {
  EXPECT_EQ(run({}), 0);
  EXPECT_EQ(run({"missing.txt"}), 1);
  EXPECT_TRUE(complained_of("missing.txt"));
  EXPECT_EQ(run({"path:3", "--export", "no/such/folder.png"}), 1);
  EXPECT_TRUE(complained_of("no/such/folder.png"));

  EXPECT_EQ(run({"path:3", "--run", "levitate"}), 2);
  EXPECT_EQ(run({"path:3", "--run", "cliques --size 0"}), 2);
  EXPECT_EQ(run({"path:3", "--size", "big"}), 2);
  EXPECT_EQ(run({"path:3", "--export", "view.bmp"}), 2);
  EXPECT_EQ(run({"--run", "layout"}), 2);

  EXPECT_EQ(run({"grid:300x300", "--memory-limit", "64K"}), 3);
  EXPECT_EQ(run({"path:3", "--backend", "cuda"}), why_no_cuda().empty() ? 0 : 3);
}

WEFT_TEST_ON_EACH_BACKEND(ProgramTest);

}  // namespace
}  // namespace weft::test
