#include <QLabel>
#include <QPainter>

#include "app/gui/mining/inspection.h"
#include "app/gui/mining/pattern_drawing.h"
#include "app/gui/mining/views.h"
#include "app/gui/widgets/text.h"

namespace weft {
namespace {

/// Leaves out the rules that follow from others.
QString describe_plan(const Query& query) {
  const std::vector<PlanStep>& steps = query.plan.steps;
  QStringList rules;
  for (unsigned place = 0; place < steps.size(); ++place) {
    PlaceSet direct = steps[place].after;
    for (unsigned earlier = 0; earlier < place; ++earlier) {
      if (has_bit(steps[place].after, earlier)) direct &= ~steps[earlier].after;
    }
    for (; direct != 0; direct &= direct - 1) {
      rules << QString("v%1\u00A0<\u00A0v%2").arg(lowest_bit(direct) + 1).arg(place + 1);
    }
  }
  const QString kind = query.induced ? "Induced" : "Not induced";
  const QString order = kind + "; matched in the order of the numbers. ";
  if (rules.isEmpty()) {
    return order + (query.plan.ties.empty() ? "It has no symmetry to break."
                                            : "Of the matches of one subgraph, the first is kept.");
  }
  return order + "Its " + to_qt(format_wide_count(query.plan.automorphisms)) +
         " symmetries are broken by " + rules.join(", ") +
         (query.by_degree ? ", by degree." : ", in the file's order.");
}

class PlanPicture : public QWidget {
 public:
  explicit PlanPicture(const Inspection& inspection) : inspection_(inspection) {
    setMinimumHeight(60);
  }

 protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    if (!inspection_.listing()) return;
    const Query& query = inspection_.listing()->query;
    QStringList places(query.pattern.shape.size());
    for (unsigned place = 0; place < places.size(); ++place)
      places[query.plan.order[place]] = count_text(place + 1);
    QPainter painter(this);
    paint_pattern(painter, query.pattern,
                  arrange_pattern(query.pattern.shape, QRectF(rect()).adjusted(20, 14, -20, -26)),
                  {10, places, true, query.labels.get()});
  }

 private:
  const Inspection& inspection_;
};

}  // namespace

QWidget* create_plan_view(Inspection& inspection) {
  QLabel* const summary = paragraph({}, "faint");
  summary->setObjectName("plan_summary");
  auto* const picture = new PlanPicture(inspection);
  QObject::connect(&inspection, &Inspection::listing_changed, picture, [=, &inspection] {
    if (inspection.listing()) summary->setText(describe_plan(inspection.listing()->query));
    picture->update();
  });
  return captioned(summary, picture);
}

}  // namespace weft
