#include <QLabel>
#include <QPainter>
#include <QVBoxLayout>
#include <algorithm>
#include <cmath>

#include "app/gui/mining/inspection.h"
#include "app/gui/mining/views.h"
#include "app/gui/theme.h"
#include "app/gui/widgets/lazy_table.h"
#include "app/gui/widgets/text.h"
#include "engine/core/text.h"

namespace weft {
namespace {

constexpr int kMostLevelsInView = 5;

QString valid_text(const Level& level) {
  return (level.is_estimate ? "≈ " : "") + to_qt(format_wide_count(level.valid));
}

QString memory_text(const Listing& listing, unsigned level, bool on_gpu) {
  if (!listing.keeps(level)) return "sample";
  const Footprint bytes = listing.list.footprint(level);
  const QString size = to_qt(format_bytes(bytes.resident + bytes.spilled));
  const QString own = on_gpu ? "GPU" : "RAM";
  const QString other = on_gpu ? "host" : "disk";
  if (bytes.spilled == 0) return size + ' ' + own;
  return size + ' ' + (bytes.resident == 0 ? other : own + '+' + other);
}

/// Under each level's numbers, a bar: its length is the logarithm of the candidates, and its parts
/// are their shares.
class FunnelTable : public LazyTable {
 public:
  explicit FunnelTable(const Inspection& inspection)
      : LazyTable("Levels"), inspection_(inspection) {}

 protected:
  void paintEvent(QPaintEvent* event) override {
    LazyTable::paintEvent(event);
    if (!inspection_.listing()) return;
    const std::vector<Level>& levels = inspection_.listing()->levels;
    const auto reach = [](const Level& level) {
      return level.funnel ? std::log1p(level.funnel->candidates()) : 0;
    };
    const double longest = reach(*std::ranges::max_element(levels, {}, reach));
    QPainter painter(viewport());
    painter.setClipRect(viewport()->rect().adjusted(0, height_for_rows(0), 0, 0));
    for (Offset row = 0; row < row_count(); ++row) {
      const std::optional<Funnel>& funnel = levels[row].funnel;
      if (!funnel || funnel->candidates() == 0) continue;
      const QRectF line = row_rect(row);
      const double unit = (line.width() - 12) * reach(levels[row]) / longest / funnel->candidates();
      double left = 6;
      for (unsigned verdict = 0; verdict < kVerdictCount; ++verdict) {
        const double width = unit * funnel->counts[verdict];
        painter.fillRect(QRectF(left, line.bottom() - 3, width, 3),
                         verdict_colour(static_cast<Verdict>(verdict)));
        left += width;
      }
    }
  }

 private:
  const Inspection& inspection_;
};

/// Rich text.
QString describe_funnel(const Query& query, const Funnel& funnel) {
  QStringList parts;
  for (unsigned verdict = 0; verdict < kVerdictCount; ++verdict) {
    if (verdict != 0 && funnel.counts[verdict] == 0) continue;
    const QString name = one_line(to_qt(verdict_name(query, static_cast<Verdict>(verdict))));
    const bool is_condition = verdict >= kFirstCondition;
    parts << QString("%1<span style='color:%2'>■</span>&nbsp;%3&nbsp;%4")
                 .arg(is_condition ? "<br>" : "",
                      verdict_colour(static_cast<Verdict>(verdict)).name(),
                      (is_condition ? "fails " + name + ':' : name).toHtmlEscaped(),
                      count_text(funnel.counts[verdict]));
  }
  return parts.join("&nbsp; ");
}

}  // namespace

QColor verdict_colour(Verdict verdict) {
  // Mostly Okabe and Ito's colours, and a grey for what is only bookkeeping.
  constexpr QRgb kColours[kFirstCondition + 1] = {0x009E73, 0x7C879C, 0xCC79A7, 0x56B4E9, 0xE69F00,
                                                  0xD55E00, 0x0072B2, 0xB8A900, 0x9467BD, 0xA0714F};
  return kColours[kind_of(verdict)];
}

QWidget* create_funnel(Inspection& inspection) {
  auto* const view = new QWidget;
  auto* const table = new FunnelTable(inspection);
  QLabel* const reasons = paragraph();
  reasons->setObjectName("reasons");
  reasons->setTextFormat(Qt::RichText);
  set_plain_tooltip(reasons,
                    "Why this level's candidates fell:\n"
                    "symmetry: the same subgraph is built in another order\n"
                    "repeat: the row holds it already\n"
                    "label, degree, adjacency, direction: it does not fit the pattern\n"
                    "forbidden: it has an edge that the pattern forbids\n"
                    "support: the pattern that it would form is not frequent");
  set_plain_tooltip(table,
                    "Candidates: the rows that extending the level before proposed.\n"
                    "Valid: those that passed the filter.\n"
                    "A bar's length is the logarithm of its candidates.");
  auto* const layout = new QVBoxLayout(view);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(4);
  layout->addWidget(table);
  layout->addWidget(reasons);

  QObject::connect(table, &LazyTable::row_chosen, view, [&inspection](Offset row) {
    inspection.choose_level(static_cast<unsigned>(row + 1));
  });
  QObject::connect(&inspection, &Inspection::listing_changed, table, &LazyTable::clear);
  QObject::connect(&inspection, &Inspection::level_changed, view, [=, &inspection] {
    const std::shared_ptr<const Listing>& listing = inspection.listing();
    if (!listing) return;
    if (table->row_count() != inspection.levels_shown()) {
      std::vector<DisplayRow> rows;
      for (unsigned number = 1; number <= inspection.levels_shown(); ++number) {
        const Level& level = listing->levels[number - 1];
        rows.push_back(
            {{count_text(number), level.funnel ? count_text(level.funnel->candidates()) : "–",
              valid_text(level), memory_text(*listing, number, inspection.is_on_gpu())}});
      }
      table->setFixedHeight(
          table->height_for_rows(std::min<int>(listing->query.depth, kMostLevelsInView)));
      table->set_rows({{"Level", Qt::AlignLeft}, {"Candidates"}, {"Valid"}, {"Memory"}}, rows);
    }
    table->set_current(inspection.level() - 1);
    const std::optional<Funnel>& funnel = listing->levels[inspection.level() - 1].funnel;
    reasons->setText(funnel ? describe_funnel(listing->query, *funnel)
                            : "This level was too large to visit row by row.");
  });
  return view;
}

}  // namespace weft
