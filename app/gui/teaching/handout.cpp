#include "app/gui/teaching/handout.h"

#include <QBuffer>
#include <QFileInfo>
#include <QJsonArray>
#include <QPainter>

#include "app/gui/canvas/canvas.h"
#include "app/gui/figure/drawing_job.h"
#include "app/gui/figure/figure.h"
#include "app/gui/figure/pages.h"
#include "app/gui/model/text.h"
#include "app/gui/project/output_device.h"
#include "app/gui/teaching/classroom.h"
#include "app/gui/teaching/slides.h"
#include "app/gui/theme.h"
#include "engine/core/text.h"

namespace weft {
namespace {

constexpr QSize kSlideSize(960, 520);
constexpr int kPixelsToAUnit = 2;

/// One step, or a lesson's page that has none.
struct Leaf {
  QString heading;
  QString text;
  QString sentence;
  std::function<void(QPainter&)> paint;
};

class Binder {
 public:
  virtual ~Binder() = default;
  virtual void add(const Leaf& leaf) = 0;
  virtual void finish() = 0;
};

class PdfBinder : public Binder {
 public:
  PdfBinder(OutputDevice& file, const QString& title, const QFont& font, bool has_texts)
      : top_(has_texts ? 104 : 0),
        pages_(open_pdf(file, kSlideSize + QSize(0, top_ + kSentenceHeight), kPixelsPerInch)) {
    pages_->setTitle(title);
    file.check(painter_.begin(pages_.get()));
    painter_.setRenderHint(QPainter::LosslessImageRendering);
    painter_.setFont(font);
  }

  void add(const Leaf& leaf) override {
    constexpr int kHeadingHeight = 34;
    if (std::exchange(has_pages_, true)) pages_->newPage();
    const int width = kSlideSize.width();
    painter_.fillRect(painter_.window().adjusted(0, 0, 1, 1), theme::kChrome);
    if (top_ != 0) {
      paint_caption(painter_, {0, 6, width, kHeadingHeight - 6}, leaf.heading, 19);
      paint_caption(painter_, {0, kHeadingHeight, width, top_ - kHeadingHeight - 4}, leaf.text, 14);
    }
    painter_.save();
    painter_.translate(0, top_);
    leaf.paint(painter_);
    painter_.restore();
    paint_caption(painter_, {0, top_ + kSlideSize.height(), width, kSentenceHeight}, leaf.sentence,
                  17);
  }

  void finish() override { painter_.end(); }

 private:
  static constexpr int kSentenceHeight = 64;

  int top_;
  std::unique_ptr<QPdfWriter> pages_;
  QPainter painter_;
  bool has_pages_ = false;
};

class WebBinder : public Binder {
 public:
  WebBinder(OutputDevice& file, QString title, const QFont& font)
      : file_(file), title_(std::move(title)), font_(font) {
    font_.setFamily("sans-serif");
  }

  void add(const Leaf& leaf) override {
    constexpr qsizetype kLengthBytes = 4;  // that Qt puts before the stream
    QBuffer drawing;
    const auto page = open_svg(drawing, kSlideSize, kPixelsPerInch, {});
    QPainter painter(page.get());
    painter.setFont(font_);
    leaf.paint(painter);
    painter.end();
    leaves_.append(
        QJsonObject{{"heading", leaf.heading},
                    {"text", leaf.text},
                    {"sentence", leaf.sentence},
                    {"drawing", QString(qCompress(drawing.data()).mid(kLengthBytes).toBase64())}});
  }

  void finish() override {
    file_.write(web_page("lesson", title_, {{"title", title_}, {"leaves", leaves_}}));
  }

 private:
  OutputDevice& file_;
  QString title_;
  QFont font_;
  QJsonArray leaves_;
};

/// Turns the lesson's pages as a lecturer would, and binds what each shows.
class HandoutRun : public QObject {
 public:
  HandoutRun(Document& document, Canvas& canvas, Classroom& classroom, const QString& path,
             Handout kind)
      : document_(document),
        canvas_(canvas),
        classroom_(classroom),
        file_(path, document.inputs()),
        page_before_(classroom.page()) {
    if (kind == Handout::kLesson && classroom.lesson() != nullptr) lesson_ = *classroom.lesson();
    const std::shared_ptr<const Trace>& trace = classroom.playback().trace();
    if (!lesson_ && !trace) throw InputError("there are no steps to save");
    const QString title = lesson_ ? lesson_->title : to_qt(trace->title);
    if (path.endsWith(".html", Qt::CaseInsensitive)) {
      binder_ = std::make_unique<WebBinder>(file_, title, canvas.font());
    } else {
      binder_ = std::make_unique<PdfBinder>(file_, title, canvas.font(), lesson_.has_value());
    }
    connect(&document.jobs(), &JobList::ended, this, [this](const Job& job) {
      if (job.failed() && !slides_ && !figure_ && failure_.empty()) failure_ = job.failure;
    });
    if (lesson_) classroom.turn_to(0);
  }

  /// Returns the share that is done.
  double advance() {
    if (!lesson_) return bind_page({}) ? finish() : 0.5;
    const std::size_t pages = lesson_->pages.size();
    const double done = static_cast<double>(page_) / static_cast<double>(pages);
    const LessonPage& page = lesson_->pages[page_];
    try {
      if (!failure_.empty()) throw InputError(failure_);
      if (classroom_.is_busy() || document_.layout().state() == LiveLayout::State::kRunning)
        return done;
      if (classroom_.lesson() == nullptr || classroom_.page() != page_ ||
          (page.steps && !classroom_.playback().trace()))
        throw InputError("the lesson was turned or stopped meanwhile");
      if (!bind_page({QString("%1. %2").arg(page_ + 1).arg(page.title), page.text, {}, {}}))
        return done;
    } catch (const InputError& error) {
      throw InputError("page " + format_count(page_ + 1) + ", " +
                       excerpt(page.title.toStdString()) + ", cannot be exported: " + error.what());
    }
    const bool is_last = ++page_ == pages;
    classroom_.turn_to(is_last ? page_before_ : page_);
    return is_last ? finish() : done;
  }

 private:
  double finish() {
    binder_->finish();
    file_.commit();
    return 1;
  }

  /// Does a portion, and returns whether the page is whole.
  bool bind_page(Leaf leaf) {
    if (!slides_ && !classroom_.playback().trace()) return bind_picture(std::move(leaf));
    if (!slides_)
      slides_.emplace(document_, canvas_, classroom_.playback(), kSlideSize, kPixelsToAUnit);
    Slides& slides = *slides_;
    if (!slides.prepare(step_)) return false;
    leaf.sentence = to_qt(slides.trace().steps[step_].sentence);
    leaf.paint = [&](QPainter& painter) { slides.paint(painter, step_); };
    binder_->add(leaf);
    if (++step_ < slides.trace().steps.size()) return false;
    step_ = 0;
    slides_.reset();
    return true;
  }

  bool bind_picture(Leaf leaf) {
    // As on paper, so that its text is as large as the slides'.
    constexpr double kMillimetresToAUnit = 25.4 / 120;
    const Page page{kSlideSize.width() * kMillimetresToAUnit,
                    kSlideSize.height() * kMillimetresToAUnit, true, 120.0 * kPixelsToAUnit};
    if (!figure_) figure_.emplace(document_, canvas_, page, Figure::Medium::kPixels);
    if (figure_->draw(nullptr) < 1) return false;
    leaf.paint = [image = figure_->finish_image()](QPainter& painter) {
      painter.drawImage(QRect({}, kSlideSize), image);
    };
    binder_->add(leaf);
    figure_.reset();
    return true;
  }

  Document& document_;
  Canvas& canvas_;
  Classroom& classroom_;
  OutputDevice file_;
  std::unique_ptr<Binder> binder_;
  std::optional<Lesson> lesson_;
  std::size_t page_before_;
  std::size_t page_ = 0;
  std::size_t step_ = 0;
  std::string failure_;
  std::optional<Slides> slides_;
  std::optional<Figure> figure_;
};

}  // namespace

std::shared_ptr<Job> export_handout(Document& document, Canvas& canvas, Classroom& classroom,
                                    const QString& path, Handout kind) {
  const auto begin = [=, &document, &canvas, &classroom] {
    return std::make_shared<HandoutRun>(document, canvas, classroom, path, kind);
  };
  return start_drawing(document.jobs(), "Exporting " + QFileInfo(path).fileName().toStdString(),
                       begin);
}

}  // namespace weft
