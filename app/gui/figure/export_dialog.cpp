#include "app/gui/figure/export_dialog.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLabel>
#include <QMouseEvent>
#include <QPainter>
#include <QPushButton>

#include "app/gui/canvas/canvas.h"
#include "app/gui/figure/figure.h"
#include "app/gui/theme.h"
#include "app/gui/widgets/forms.h"
#include "app/gui/widgets/text.h"
#include "engine/session/look.h"

namespace weft {

/// Shows an image, and reports a rectangle that is dragged over it, in shares of its sides.
class PagePreview : public QWidget {
 public:
  explicit PagePreview(std::function<void(const QRectF&)> dragged) : dragged_(std::move(dragged)) {
    setAccessibleName("Preview");
    setMinimumSize(420, 300);
    setCursor(Qt::CrossCursor);
  }

  void show_image(QImage image) {
    image_ = std::move(image);
    update();
  }

 protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    if (image_.isNull()) return;
    QPainter painter(this);
    painter.drawImage(page(), image_.scaled(page().size() * devicePixelRatioF(),
                                            Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
    painter.setPen(theme::kFaintText);
    painter.drawRect(page().adjusted(-1, -1, 0, 0));
    painter.setPen(QPen(theme::kAccent, 2));
    if (!drag_.isNull()) painter.drawRect(drag_.normalized() & page());
  }

  void mousePressEvent(QMouseEvent* event) override { drag_ = {event->position(), QSizeF(0, 0)}; }

  void mouseMoveEvent(QMouseEvent* event) override {
    drag_.setBottomRight(event->position());
    update();
  }

  void mouseReleaseEvent(QMouseEvent* /*event*/) override {
    const QRectF whole = page();
    const QRectF part = std::exchange(drag_, {}).normalized() & whole;
    update();
    if (image_.isNull() || std::min(part.width(), part.height()) < 16) return;
    dragged_(QTransform::fromScale(1 / whole.width(), 1 / whole.height())
                 .mapRect(part.translated(-whole.topLeft())));
  }

 private:
  QRect page() const {
    QRect area({}, image_.size().scaled(size() - QSize(4, 4), Qt::KeepAspectRatio));
    area.moveCenter(rect().center());
    return area;
  }

  std::function<void(const QRectF&)> dragged_;
  QImage image_;
  QRectF drag_;
};

ExportDialog::ExportDialog(Document& document, Canvas& canvas, std::function<void()> choose_file)
    : QDialog(canvas.window()),
      document_(document),
      canvas_(canvas),
      choose_file_(std::move(choose_file)),
      page_(document.appearance().page),
      preview_(new PagePreview([this](const QRectF& share) { crop_to(share); })),
      form_(new QFormLayout),
      unit_(choice_list("Unit", {"Pixels", "Millimetres"})),
      width_(new QDoubleSpinBox),
      height_(new QDoubleSpinBox),
      resolution_(new QSpinBox),
      remark_(paragraph({}, "faint")),
      uncrop_(push_button("Undo the crop", this, [this] {
        page_.height = page_.width * uncropped_.height / uncropped_.width;
        page_.crop.reset();
        show_page();
      })) {
  setAttribute(Qt::WA_DeleteOnClose);
  setObjectName("export_dialog");
  setWindowTitle("Export the Picture");
  resize(1040, 640);
  if (page_.width == 0) {
    page_.width = std::round(canvas.width() * canvas.devicePixelRatioF());
    page_.height = std::round(canvas.height() * canvas.devicePixelRatioF());
  }
  uncropped_ = page_;
  resolution_->setRange(30, 2400);
  form_->addRow("Size in", unit_);
  for (const auto& [field, name] : {std::pair<QAbstractSpinBox*, QString>(width_, "Width"),
                                    {height_, "Height"},
                                    {resolution_, "Dots per inch"}}) {
    field->setAccessibleName(name);
    field->setButtonSymbols(QSpinBox::NoButtons);
    form_->addRow(name, field);
  }
  for (QDoubleSpinBox* const side : {width_, height_}) {
    side->setRange(1, 99'999);
    connect(side, &QDoubleSpinBox::valueChanged, this, &ExportDialog::read_fields);
  }
  connect(resolution_, &QSpinBox::valueChanged, this, &ExportDialog::read_fields);
  connect(unit_, &QComboBox::activated, this, &ExportDialog::change_unit);
  typing_.setSingleShot(true);
  connect(&typing_, &QTimer::timeout, this, &ExportDialog::preview);
  uncrop_->setAutoDefault(false);
  remark_->setFixedWidth(230);
  form_->addRow(remark_);
  form_->addRow(uncrop_);

  auto* const buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  export_ = buttons->addButton("Export…", QDialogButtonBox::AcceptRole);
  export_->setDefault(true);
  connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  auto* const grid = new QGridLayout(this);
  grid->setContentsMargins(20, 18, 20, 16);
  grid->setSpacing(14);
  grid->addWidget(preview_, 0, 0, 2, 1);
  grid->addLayout(form_, 0, 1);
  grid->addWidget(buttons, 1, 1, Qt::AlignBottom);
  grid->setColumnStretch(0, 1);
  show_page();
}

void ExportDialog::show_page() {
  const QSignalBlocker width_blocker(width_);
  const QSignalBlocker height_blocker(height_);
  const QSignalBlocker resolution_blocker(resolution_);
  unit_->setCurrentIndex(page_.in_millimetres ? 1 : 0);
  for (const auto& [field, value] : {std::pair(width_, page_.width), {height_, page_.height}}) {
    field->setDecimals(page_.in_millimetres ? 1 : 0);
    field->setValue(value);
  }
  resolution_->setValue(static_cast<int>(page_.dots_per_inch));
  form_->setRowVisible(resolution_, page_.in_millimetres);
  form_->setRowVisible(uncrop_, page_.crop.has_value());
  read_fields();
}

void ExportDialog::read_fields() {
  page_.width = width_->value();
  page_.height = height_->value();
  page_.dots_per_inch = resolution_->value();
  drawing_.replace(nullptr);
  try {
    check_page(page_);
    const auto [width, height] = pixels_of(page_);
    remark_->setText(count_text(width) + " by " + count_text(height) +
                     " pixels. Drag over the preview to crop it.\n\nPNG, PDF and SVG look alike. "
                     "For paper, choose the light theme first.");
    export_->setEnabled(true);
    typing_.start(150);
  } catch (const UsageError& error) {
    remark_->setText(capitalised(std::string(error.what())) + '.');
    export_->setEnabled(false);
    typing_.stop();
  }
}

void ExportDialog::change_unit() {
  constexpr double kWidthOfText = 180;  // across a journal's page
  const bool in_millimetres = unit_->currentIndex() == 1;
  if (in_millimetres == page_.in_millimetres) return;
  const double width = in_millimetres ? kWidthOfText : pixels_of(page_)[0];
  page_ = {width, width * page_.height / page_.width, in_millimetres, page_.dots_per_inch,
           page_.crop};
  show_page();
}

void ExportDialog::crop_to(const QRectF& share) {
  const QRectF pixels = QTransform::fromScale(previewed_.width, previewed_.height).mapRect(share);
  const Point low = previewed_.position_at(to_point(pixels.bottomLeft()));
  const Point high = previewed_.position_at(to_point(pixels.topRight()));
  if (!(low.x < high.x && low.y < high.y)) return;
  if (!page_.crop) uncropped_ = page_;
  page_.crop = {low.x, low.y, high.x, high.y};
  page_.height = page_.width * pixels.height() / pixels.width();
  show_page();
}

void ExportDialog::preview() {
  auto step = [this, figure = std::shared_ptr<Figure>()](Progress& progress) mutable {
    progress.throw_if_cancelled();  // this may be gone
    if (!figure)
      figure = std::make_shared<Figure>(document_, canvas_, page_, Figure::Medium::kPreview);
    if (figure->draw(nullptr) < 1) return false;
    previewed_ = figure->projection();
    preview_->show_image(figure->finish_image());
    return true;
  };
  const std::shared_ptr<Job> job =
      document_.jobs().start_in_steps("Drawing the preview", std::move(step));
  job->quiet = true;
  drawing_.replace(job);
}

void ExportDialog::accept() {
  Appearance look = document_.appearance();
  const bool is_the_canvas =
      look.page.width == 0 && !page_.in_millimetres && !page_.crop &&
      QSizeF(page_.width, page_.height).toSize() == canvas_.size() * canvas_.devicePixelRatioF();
  if (!is_the_canvas) look.page = page_;
  document_.set_appearance(look, "change the page");
  QDialog::accept();
  choose_file_();
}

}  // namespace weft
