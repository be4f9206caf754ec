#include "app/gui/panels/period_view.h"

#include <QComboBox>
#include <algorithm>

#include "app/gui/model/text.h"
#include "app/gui/model/time_range.h"
#include "app/gui/widgets/forms.h"
#include "app/gui/widgets/lazy_table.h"
#include "app/gui/widgets/range_histogram.h"
#include "engine/core/text.h"

namespace weft {
namespace {

/// Its table's first two columns are the periods' starts and ends.
class PeriodView : public QWidget {
 public:
  PeriodView(Document& document, TimeRange& range)
      : document_(document),
        range_(range),
        figures_(choice_list("Figure to plot")),
        plot_(new RangeHistogram("Plot over time")),
        table_(new LazyTable("Periods")) {
    plot_->show_values();
    plot_->setMinimumHeight(120);
    auto* const layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(figures_);
    layout->addWidget(plot_);
    layout->addWidget(table_, 1);
    hide();
    connect(&document.presentation(), &Presentation::finding_changed, this,
            &PeriodView::show_finding);
    connect(figures_, &QComboBox::activated, this, &PeriodView::plot);
    connect(plot_, &RangeHistogram::range_chosen, this, &PeriodView::choose);
    connect(table_, &LazyTable::row_chosen, this, [this](Offset row) { choose({row, row + 1}); });
    connect(&range, &TimeRange::range_changed, this, &PeriodView::mark_period);
  }

 private:
  const SummaryTable& lines() const { return finding_->result.tables[0]; }

  void show_finding() {
    const std::shared_ptr<const Finding>& shown = document_.presentation().shared_finding();
    const bool has_periods = shown && !shown->every().empty() && !shown->result.tables.empty() &&
                             shown->result.tables[0].size() > 1;
    const std::shared_ptr<const Finding> finding = has_periods ? as_computed(shown) : nullptr;
    if (std::exchange(finding_, finding) == finding) return;
    setVisible(has_periods);
    if (!has_periods) return;
    table_->set_rows(lines());
    figures_->clear();
    for (std::size_t column = 2; column < lines()[0].size(); ++column) {
      if (lines()[0][column] != "top_vertex")
        figures_->addItem(plain_name(lines()[0][column]), static_cast<uint>(column));
    }
    // The analysis's own figures follow the graph's three.
    const int top = figures_->findText("Top ", Qt::MatchStartsWith);
    figures_->setCurrentIndex(top >= 0 ? top : figures_->count() > 3 ? 3 : 0);
    plot();
  }

  void plot() {
    std::vector<double> heights;
    std::vector<QString> starts;
    for (const std::vector<std::string>& line : std::span(lines()).subspan(1)) {
      heights.push_back(parse_real(line[figures_->currentData().toUInt()]).value_or(NAN));
      starts.push_back(to_qt(line[0]));
    }
    plot_->set_bars(std::move(heights), time_ticks(starts));
    mark_period();
  }

  void choose(StepRange range) {
    document_.jobs().guard("Showing the period", [&] {
      const std::string column = periods_of(*finding_).time_column;
      const std::optional<TimeAxis>& own = range_.activity().axis;
      const TimeAxis axis =
          own && (column.empty() || own->column() == column)
              ? *own
              : TimeAxis::require(*document_.stage().whole.version->graph, column);
      range_.set_period(
          axis.period(axis.parse(lines()[range.first + 1][0]), axis.parse(lines()[range.end][1])));
    });
  }

  void mark_period() {
    if (!finding_) return;
    const std::optional<Filter> period = range_.period();
    const std::optional<TimeAxis>& axis = range_.activity().axis;
    const auto row_of = [&](double time, std::size_t column) {
      const std::string text = axis && std::isfinite(time) ? axis->spell(time) : "";
      return static_cast<std::size_t>(
          std::ranges::find(lines(), text, [=](const auto& line) { return line[column]; }) -
          lines().begin());
    };
    const StepRange rows =
        period ? StepRange{row_of(period->from, 0) - 1, row_of(period->to, 1)} : StepRange();
    const bool is_listed = rows.first < rows.end && rows.end < lines().size();
    plot_->set_range(is_listed ? std::optional(rows) : std::nullopt);
    table_->set_current(is_listed ? std::optional<Offset>(rows.first) : std::nullopt);
  }

  Document& document_;
  TimeRange& range_;
  std::shared_ptr<const Finding> finding_;  // null while it is hidden
  QComboBox* figures_;
  RangeHistogram* plot_;
  LazyTable* table_;
};

}  // namespace

QWidget* create_period_view(Document& document, TimeRange& range) {
  return new PeriodView(document, range);
}

}  // namespace weft
