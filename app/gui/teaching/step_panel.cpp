#include "app/gui/teaching/step_panel.h"

#include <QAction>
#include <QComboBox>
#include <QToolButton>

#include "app/gui/teaching/playback.h"
#include "app/gui/theme.h"
#include "app/gui/widgets/forms.h"
#include "app/gui/widgets/lazy_table.h"
#include "app/gui/widgets/text.h"

namespace weft {
namespace {

constexpr int kLineGap = 5;

class PseudocodeView : public QWidget {
 public:
  explicit PseudocodeView(const Playback& playback) : playback_(playback) {
    setAccessibleName("Pseudocode");
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
  }

  QSize sizeHint() const override {
    int height = 0;
    for (const std::string& line :
         playback_.trace() ? playback_.trace()->pseudocode : std::vector<std::string>()) {
      height += static_cast<int>(1 + std::ranges::count(line, '\n')) * fontMetrics().lineSpacing() +
                kLineGap;
    }
    return {100, height};
  }

 protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    if (!playback_.trace()) return;
    QPainter painter(this);
    paint_pseudocode(painter, rect(), *playback_.trace(), playback_.step().line);
  }

 private:
  const Playback& playback_;
};

/// The entry that best describes what is traced.
int place_of(const Command& command, const Trace* trace) {
  int place = -1;
  for (int index = 0; const Algorithm& algorithm : traceable_algorithms()) {
    const bool fits = place < 0 || (trace != nullptr && algorithm.title == trace->title);
    if (algorithm.analysis == command.analysis && algorithm.is_parallel == command.is_parallel &&
        fits)
      place = index;
    ++index;
  }
  return place;
}

}  // namespace

int paint_pseudocode(QPainter& painter, const QRect& area, const Trace& trace, unsigned current) {
  constexpr int kMargin = 8;
  QStringList lines;
  for (const std::string& line : trace.pseudocode) lines << to_qt(line).replace("  ", "    ");
  painter.save();
  const int spacing = painter.fontMetrics().lineSpacing();
  const double widest = painter.fontMetrics().size(0, lines.join('\n')).width();
  const double shrink = std::min(1.0, (area.width() - 2 * kMargin) / widest);
  set_font(painter, static_cast<int>(painter.fontInfo().pixelSize() * shrink));
  painter.setRenderHint(QPainter::Antialiasing);
  QRect row(area.topLeft(), QSize(area.width(), 0));
  for (unsigned index = 0; const QString& line : lines) {
    row = QRect(area.left(), row.top() + row.height(), area.width(),
                static_cast<int>(1 + line.count('\n')) * spacing + kLineGap);
    const bool is_current = index++ == current;
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme::kSelection);
    if (is_current) painter.drawRoundedRect(row, 4, 4);
    painter.setPen(is_current ? theme::kText : theme::kFaintText);
    painter.drawText(row.adjusted(kMargin, 0, 0, 0), Qt::AlignVCenter, line);
  }
  painter.restore();
  return row.bottom() + 1 - area.top();
}

QString coarseness_note(const Trace& trace) {
  QStringList notes;
  if (!trace.detailed) {
    notes << QString(
                 "With over %1 vertices or %2 edges, the graph is too large to trace in detail, so "
                 "each step is a whole level or phase.")
                 .arg(kMostDetailedVertices)
                 .arg(kMostDetailedEdges);
  }
  if (trace.skips) notes << "The run is long, so some steps are left out.";
  return notes.join(' ');
}

StepPanel::StepPanel(Playback& playback, const QList<QAction*>& starts, QAction* options)
    : playback_(playback),
      algorithms_(choice_list("Algorithm")),
      note_(paragraph({}, "warning")),
      pseudocode_(new PseudocodeView(playback)),
      table_(new LazyTable("Table of the step")) {
  setObjectName("step_panel");
  algorithms_->setPlaceholderText("Step through…");
  for (const Algorithm& algorithm : traceable_algorithms()) {
    algorithms_->addItem(analysis_icon(algorithm.analysis->name), to_qt(algorithm.title));
  }
  QToolButton* const form = icon_button("parameters", "Step through with other parameters");
  connect(form, &QToolButton::clicked, options, &QAction::trigger);
  connect(options, &QAction::enabledChanged, form, &QWidget::setEnabled);
  form->setEnabled(options->isEnabled());

  auto* const header = new QHBoxLayout;
  header->setSpacing(4);
  header->addWidget(algorithms_, 1);
  header->addWidget(form);
  auto* const column = new QVBoxLayout(this);
  column->setContentsMargins(14, 2, 14, 10);
  column->setSpacing(10);
  column->addLayout(header);
  column->addWidget(note_);
  column->addWidget(pseudocode_);
  column->addWidget(table_, 1000);
  column->addStretch(1);

  connect(algorithms_, &QComboBox::activated, this,
          [starts](int index) { starts[index]->trigger(); });
  connect(&playback, &Playback::trace_changed, this, &StepPanel::show_trace);
  connect(&playback, &Playback::step_changed, this, &StepPanel::show_step);
  show_trace();
  show_step();
}

QSize StepPanel::sizeHint() const {
  return {fontMetrics().horizontalAdvance('0') * 44, QWidget::sizeHint().height()};
}

void StepPanel::show_trace() {
  const Trace* const trace = playback_.trace().get();
  const std::optional<Command>& command = playback_.command();
  algorithms_->setCurrentIndex(command ? place_of(*command, trace) : -1);
  note_->setText(trace != nullptr ? coarseness_note(*trace) : QString());
  note_->setVisible(!note_->text().isEmpty());
  pseudocode_->updateGeometry();
}

void StepPanel::show_step() {
  pseudocode_->update();
  const TraceStep nothing;
  const TraceStep& step = playback_.trace() ? playback_.step() : nothing;
  pseudocode_->setAccessibleDescription(
      playback_.trace() ? to_qt(playback_.trace()->pseudocode[step.line]).simplified() : QString());
  table_->setVisible(step.table.size() > 1);
  if (step.table.size() <= 1) return table_->clear();
  std::vector<TableColumn> columns;
  for (const std::string& title : step.table[0])
    columns.push_back({capitalised(title), Qt::AlignLeft});
  std::vector<DisplayRow> rows(step.table.size() - 1);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (const std::string& cell : step.table[row + 1]) rows[row].cells << to_qt(cell);
  }
  for (const std::size_t row : step.marked_rows) rows[row - 1].marked = true;
  table_->set_rows(columns, rows);
  if (!step.marked_rows.empty()) table_->set_current(step.marked_rows[0] - 1);
}

}  // namespace weft
