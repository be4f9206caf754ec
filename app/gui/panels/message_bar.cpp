#include "app/gui/panels/message_bar.h"

#include <QClipboard>
#include <QGridLayout>
#include <QGuiApplication>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

#include "app/gui/model/document.h"
#include "app/gui/theme.h"
#include "app/gui/widgets/forms.h"
#include "app/gui/widgets/text.h"

namespace weft {
namespace {

constexpr int kTextWidth = 440;
constexpr int kTallestText = 160;

}  // namespace

MessageBar::MessageBar(Document& document)
    : icon_(new QLabel),
      title_(plain_label({}, "strong")),
      text_(paragraph()),
      way_out_(push_button("Continue on the processor", this,
                           [&document] { emit document.processor_wanted(); })) {
  setObjectName("message_bar");
  text_->setObjectName("message");
  text_->setAlignment(Qt::AlignTop);
  QToolButton* const copy = icon_button("copy", "Copy the message");
  QToolButton* const dismiss = icon_button("close", "Dismiss");
  auto* const grid = new QGridLayout(this);
  grid->setContentsMargins(14, 8, 8, 12);
  grid->setVerticalSpacing(0);
  grid->addWidget(icon_, 0, 0);
  grid->addWidget(title_, 0, 1);
  grid->addWidget(copy, 0, 2);
  grid->addWidget(dismiss, 0, 3);
  grid->addWidget(text_, 1, 1, 1, 3);
  grid->addWidget(way_out_, 2, 1, 1, 3, Qt::AlignLeft);
  grid->setColumnStretch(1, 1);
  hide();

  expiry_.setSingleShot(true);
  expiry_.setInterval(10'000);
  connect(&expiry_, &QTimer::timeout, this, &QWidget::hide);
  connect(dismiss, &QToolButton::clicked, this, &QWidget::hide);
  connect(copy, &QToolButton::clicked, this,
          [this] { QGuiApplication::clipboard()->setText(text_->text()); });
  connect(&document.jobs(), &JobList::ended, this, [this, &document](const Job& job) {
    if (!job.failed()) return;
    show_message("warning", to_qt(job.title) + " failed", to_qt(job.failure));
    way_out_->setVisible(job.outcome == ExitCode::kResource &&
                         document.backend().kind() == BackendKind::kCuda);
  });
  connect(&document, &Document::graph_changed, this, [this, &document] {
    if (document.scene().has_graph()) hide();
  });
  connect(&document, &Document::noted, this,
          [this](const std::string& title, const std::vector<std::string>& notes) {
            QStringList lines;
            for (const std::string& note : notes) lines << capitalised(note);
            show_message("info", to_qt(title), lines.join('\n'));
            expiry_.start();
          });
}

void MessageBar::show_message(const QString& icon_name, const QString& title, const QString& text) {
  expiry_.stop();
  way_out_->hide();
  icon_->setPixmap(icon(icon_name).pixmap(QSize(20, 20), devicePixelRatioF()));
  title_->setText(fontMetrics().elidedText(title, Qt::ElideMiddle, kTextWidth * 2 / 3));
  text_->setText(text);
  text_->setMinimumSize(0, 0);
  text_->setFixedSize(kTextWidth, std::min(text_->heightForWidth(kTextWidth), kTallestText));
  show();
}

}  // namespace weft
