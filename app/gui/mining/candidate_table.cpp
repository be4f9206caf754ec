#include <QLabel>
#include <QMouseEvent>
#include <QShortcut>
#include <algorithm>

#include "app/gui/mining/inspection.h"
#include "app/gui/mining/views.h"
#include "app/gui/widgets/lazy_table.h"
#include "app/gui/widgets/text.h"

namespace weft {
namespace {

class CandidateTable : public LazyTable {
 public:
  CandidateTable(Inspection& inspection, QLabel* summary)
      : LazyTable("Candidates of the row"), inspection_(inspection), summary_(summary) {
    connect(&inspection, &Inspection::row_changed, this, [this] { rebuild(); });
    connect(this, &LazyTable::row_chosen, this,
            [this](Offset index) { inspection_.preview(candidates_->at(index)); });
    new QShortcut(Qt::Key_Left, this, &inspection, &Inspection::choose_parent, Qt::WidgetShortcut);
    new QShortcut(Qt::Key_Right, this, this, [this] { descend(); }, Qt::WidgetShortcut);
  }

 protected:
  void showEvent(QShowEvent* /*event*/) override { rebuild(); }
  void mouseDoubleClickEvent(QMouseEvent* /*event*/) override { descend(); }

 private:
  void descend() {
    const std::optional<Offset> index = current();
    if (!index) return inspection_.choose_first_child();
    const Candidate candidate = candidates_->at(*index);
    if (candidate.ruling.verdict != Verdict::kKept) return;
    inspection_.choose_row(child_of(inspection_.listing()->query, inspection_.row(), candidate));
  }

  void rebuild() {
    clear();
    if (!isVisible() || !inspection_.listing()) return;
    const Query& query = inspection_.listing()->query;
    const Graph& graph = inspection_.graph();
    const Path& row = inspection_.row();
    if (row.size() == 0)
      return summary_->setText("Choose a row to see what extending it proposes.");
    const QString name = row_text(graph, query, row);
    if (row.size() == query.depth)
      return summary_->setText(name + " is complete. Its parent has candidates.");

    candidates_ = std::make_shared<const std::vector<Candidate>>(candidates_of(graph, query, row));
    inspection_.preview(*candidates_);
    const auto kept =
        std::ranges::count(*candidates_, Verdict::kKept,
                           [](const Candidate& candidate) { return candidate.ruling.verdict; });
    summary_->setText("Extending " + name + " keeps " + count_text(kept) + " of " +
                      counted_text(candidates_->size(), "candidate.", "candidates."));
    set_rows(
        {{"Candidate", Qt::AlignLeft}, {"Verdict", Qt::AlignLeft}, {"Why", Qt::AlignLeft}},
        candidates_->size(),
        [row, candidates = candidates_, listing = inspection_.listing(),
         whole = inspection_.shared_graph()](Offset first, Offset count) {
          std::vector<DisplayRow> lines;
          for (Offset index = first; index < first + count; ++index) {
            const Candidate& candidate = (*candidates)[index];
            const Verdict verdict = candidate.ruling.verdict;
            const Path child = child_of(listing->query, row, candidate);
            lines.push_back({{place_text(*whole, listing->query, child.row(), row.size()),
                              kVerdictNames[kind_of(verdict)],
                              one_line(to_qt(explain(*whole, listing->query, row, candidate)))},
                             verdict_colour(verdict)});
          }
          return lines;
        });
  }

  Inspection& inspection_;
  QLabel* summary_;
  std::shared_ptr<const std::vector<Candidate>> candidates_;
};

}  // namespace

QWidget* create_candidate_table(Inspection& inspection) {
  QLabel* const summary = paragraph({}, "faint");
  summary->setObjectName("candidate_summary");
  return captioned(summary, new CandidateTable(inspection, summary));
}

}  // namespace weft
