#include <QLabel>
#include <QShortcut>

#include "app/gui/mining/inspection.h"
#include "app/gui/mining/views.h"
#include "app/gui/widgets/lazy_table.h"
#include "app/gui/widgets/text.h"

namespace weft {
namespace {

QString describe_rows(const Inspection& inspection) {
  const Listing& listing = *inspection.listing();
  const Level& level = listing.levels[inspection.level() - 1];
  const RowSet* const rows = inspection.rows().get();
  const std::vector<Vertex>& held = inspection.held();
  if (rows == nullptr) return "Looking for the selection's embeddings…";

  const std::optional<Count> total = rows->total();
  const QString all =
      (level.is_estimate ? "about " : "") + to_qt(format_wide_count(total.value_or(0)));
  if (!held.empty()) {
    const QString what = held.size() == 1
                             ? "through " + one_line(to_qt(inspection.graph().ids[held[0]]))
                         : held.size() > inspection.level() ? "within the selection"
                                                            : "through the selected vertices";
    if (!total)
      return counted_text(rows->size(), "row of the sample ", "rows of the sample ") + what + '.';
    return (*total == rows->size() ? "" : "The first " + count_text(rows->size()) + " of ") + all +
           (*total == 1 ? " embedding " : " embeddings ") + what + '.';
  }
  if (total != rows->size()) {
    return "Too many to keep: a uniform sample of " + count_text(rows->size()) + " of " + all + '.';
  }
  QString text = counted_text(rows->size(), "embedding", "embeddings");
  if (rows->size() != level.valid) text += " with descendants";
  if (level.participation) {
    text += ", on " + count_text(level.participation->summary().nonzero) + " of " +
            counted_text(inspection.graph().vertex_count(), "vertex", "vertices");
  }
  return text + '.';
}

void list_rows(LazyTable& table, const Inspection& inspection) {
  if (!inspection.rows()) return table.clear();
  const Query& query = inspection.listing()->query;
  const bool by_edges = query.growth == Growth::kEdgeSets && inspection.level() > 1;
  const unsigned first_place = by_edges ? 1 : 0;
  std::vector<TableColumn> columns{{"Row", Qt::AlignLeft}};
  for (unsigned place = first_place; place < inspection.level(); ++place) {
    columns.push_back({by_edges ? 'e' + count_text(place) : 'v' + count_text(place + 1)});
  }
  if (query.has_notes()) columns.push_back({"Pattern", Qt::AlignLeft});
  // The set keeps the query alive.
  table.set_rows(columns, inspection.rows()->size(),
                 [&inspection, &query, first_place, width = columns.size(), set = inspection.rows(),
                  graph = inspection.shared_graph()](Offset first, Offset count) {
                   const Rows rows = inspection.read(*set, first, count);
                   std::vector<DisplayRow> shown(count);
                   for (Offset index = 0; index < count; ++index) {
                     QStringList& cells = shown[index].cells;
                     cells << count_text(first + index + 1);
                     for (unsigned place = first_place; place < rows.width; ++place) {
                       cells << place_text(*graph, query, rows[index], place);
                     }
                     if (index < rows.size())
                       cells << one_line(to_qt(pattern_name(query, rows[index])));
                     cells.resize(static_cast<qsizetype>(width));
                   }
                   return shown;
                 });
}

void mark_row(LazyTable& table, const Inspection& inspection) {
  const bool may_be_there = inspection.rows() && inspection.row().size() == inspection.level();
  if (!may_be_there) return table.set_current(std::nullopt);
  if (const std::optional<Offset> current = table.current()) {
    const Rows marked = inspection.read(*inspection.rows(), *current, 1);
    if (marked.size() != 0 && path_of(marked[0]) == inspection.row()) return;
  }
  table.set_current(inspection.find(*inspection.rows(), inspection.row()));
}

}  // namespace

void add_tree_keys(QWidget* view, Inspection& inspection) {
  new QShortcut(Qt::Key_Left, view, &inspection, &Inspection::choose_parent, Qt::WidgetShortcut);
  new QShortcut(Qt::Key_Right, view, &inspection, &Inspection::choose_first_child,
                Qt::WidgetShortcut);
}

QWidget* create_row_table(Inspection& inspection) {
  QLabel* const summary = paragraph({}, "faint");
  summary->setObjectName("level_summary");
  auto* const table = new LazyTable("Embeddings");
  add_tree_keys(table, inspection);
  QWidget* const view = captioned(summary, table);

  QObject::connect(&inspection, &Inspection::level_changed, view, [=, &inspection] {
    if (inspection.listing()) summary->setText(describe_rows(inspection));
    list_rows(*table, inspection);
    mark_row(*table, inspection);
  });
  QObject::connect(&inspection, &Inspection::row_changed, view,
                   [=, &inspection] { mark_row(*table, inspection); });
  QObject::connect(table, &LazyTable::row_chosen, view, [&inspection](Offset index) {
    const Rows rows = inspection.read(*inspection.rows(), index, 1);
    if (rows.size() != 0) inspection.choose_row(path_of(rows[0]));
  });
  return view;
}

}  // namespace weft
