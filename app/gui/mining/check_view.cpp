#include <QLabel>

#include "app/gui/mining/inspection.h"
#include "app/gui/mining/views.h"
#include "app/gui/widgets/lazy_table.h"
#include "app/gui/widgets/text.h"

namespace weft {
namespace {

QString describe_check(const MatchCheck& check) {
  QString text = counted_text(check.rows, "row: ", "rows: ") + count_text(check.valid) +
                 " valid, " + count_text(check.invalid) + " invalid, " +
                 count_text(check.repeated) + " repeated; " +
                 to_qt(format_wide_count(check.missing)) + " missing.";
  if (check.reordered != 0) {
    text += ' ' + count_text(check.reordered) +
            " of the valid ones match in another order of their ids.";
  }
  if (check.invalid + check.repeated + check.missing > check.examples.size()) {
    text += " The first " + count_text(MatchCheck::kMostExamples) + " of each fault are listed.";
  }
  return text;
}

DisplayRow describe_fault(const FaultyRow& row) {
  constexpr Verdict kColouredLike[] = {Verdict::kAdjacency, Verdict::kRepeat, Verdict::kLabel};
  const auto fault = static_cast<unsigned>(row.fault);
  QStringList ids;
  for (const std::string& id : row.ids) ids << to_qt(id);
  return {{kFaultNames[fault], row.line != 0 ? count_text(row.line) : "", one_line(ids.join(", ")),
           one_line(to_qt(row.cause))},
          verdict_colour(kColouredLike[fault])};
}

}  // namespace

QWidget* create_check_view(Inspection& inspection) {
  QLabel* const summary = paragraph({}, "faint");
  summary->setObjectName("check_summary");
  auto* const table = new LazyTable("Faults");
  QObject::connect(&inspection, &Inspection::check_changed, table, [=, &inspection] {
    const MatchCheck* const check = inspection.check();
    if (check == nullptr) return table->clear();
    summary->setText(describe_check(*check));
    std::vector<DisplayRow> rows(check->examples.size());
    std::ranges::transform(check->examples, rows.begin(), describe_fault);
    table->set_rows(
        {{"Fault", Qt::AlignLeft}, {"Line"}, {"Ids", Qt::AlignLeft}, {"Why", Qt::AlignLeft}}, rows);
  });
  QObject::connect(table, &LazyTable::row_chosen, table, [summary, &inspection](Offset row) {
    const FaultyRow& fault = inspection.check()->examples[row];
    // In full, since the table may have no room for it.
    summary->setText(describe_check(*inspection.check()) + '\n' + capitalised(fault.cause) + '.');
    inspection.preview(fault);
  });
  return captioned(summary, table);
}

}  // namespace weft
