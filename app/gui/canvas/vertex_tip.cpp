#include "app/gui/canvas/vertex_tip.h"

#include <QLabel>
#include <QSet>
#include <QVBoxLayout>
#include <algorithm>

#include "app/gui/model/presentation.h"
#include "app/gui/widgets/text.h"

namespace weft {

VertexTip::VertexTip(QWidget* canvas)
    : QFrame(canvas), name_(plain_label({}, "strong")), details_(plain_label({}, "faint")) {
  setObjectName("vertex_tip");
  setAttribute(Qt::WA_TransparentForMouseEvents);
  auto* const layout = new QVBoxLayout(this);
  layout->setContentsMargins(10, 7, 10, 7);
  layout->setSpacing(2);
  layout->setSizeConstraint(QLayout::SetFixedSize);
  layout->addWidget(name_);
  layout->addWidget(details_);
  hide();
}

void VertexTip::describe(const Presentation& presentation, Vertex vertex) {
  const Graph& graph = presentation.graph();
  const std::string name = graph.display_name(vertex);

  QStringList lines;
  if (name != graph.ids[vertex]) lines << "Id: " + to_qt(graph.ids[vertex]);
  lines << counted_text(graph.undirected.view().degree(vertex), "neighbour", "neighbours");
  // What the picture shows comes first, then the newest results, then the file's attributes.
  std::vector<const ListedColumn*> columns;
  const Presentation::Mappings& mappings = presentation.mappings();
  for (const auto* const mapping : {&mappings.colour, &mappings.size}) {
    if (mapping->reading) columns.push_back(&mapping->column);
  }
  const auto shown = static_cast<std::ptrdiff_t>(columns.size());
  for (const ListedColumn& column : presentation.columns()) {
    if (column.element != Element::kVertex) continue;
    if (column.origin == ListedColumn::Origin::kAttribute) columns.push_back(&column);
    if (column.origin == ListedColumn::Origin::kResult)
      columns.insert(columns.begin() + shown, &column);
  }
  QSet<QString> told{"label", kDegreeColumn};
  for (const ListedColumn* const column : columns) {
    if (told.contains(to_qt(column->name))) continue;
    told << to_qt(column->name);
    const QString value = cell_text(*column, vertex);
    if (!value.isEmpty()) lines << capitalised(column_title(*column)) + ": " + value;
  }
  set_texts(to_qt(name), lines);
}

void VertexTip::describe(const Presentation& presentation, Edge edge) {
  constexpr qsizetype kMostValues = 6;
  const Graph& graph = presentation.graph();
  const std::optional<Offset> number =
      drawable_of(presentation.stage())->numbers.find(edge.from, edge.to);
  const std::vector<RowNumber> rows =
      graph.rows ? rows_between(graph, edge.from, edge.to) : std::vector<RowNumber>();
  QStringList lines;
  if (rows.size() > 1) lines << counted_text(rows.size(), "row", "rows");
  for (const ListedColumn& column : presentation.columns()) {
    if (column.element != Element::kEdge || !number) continue;
    QStringList values;
    if (!column.is_of_rows()) values << cell_text(column, *number);
    for (const RowNumber row : rows) {
      if (!column.is_of_rows() || values.size() > kMostValues) break;
      if (column.has(row) && !values.contains(cell_text(column, row)))
        values << cell_text(column, row);
    }
    if (values.size() > kMostValues) values.back() = "…";
    if (!values.join("").isEmpty())
      lines << capitalised(column_title(column)) + ": " + values.join(", ");
  }
  set_texts(edge_name(graph, edge.from, edge.to), lines);
}

void VertexTip::set_texts(const QString& name, const QStringList& lines) {
  constexpr int kWidest = 320;
  constexpr qsizetype kTallest = 8;
  const auto shortened = [this](const QString& text) {
    return fontMetrics().elidedText(text.simplified(), Qt::ElideRight, kWidest);
  };
  QStringList shown = lines.mid(0, kTallest);
  for (QString& line : shown) line = shortened(line);
  name_->setText(shortened(name));
  details_->setText(shown.join('\n'));
  details_->setVisible(!shown.isEmpty());
  layout()->activate();
}

void VertexTip::show_at(QPoint pointer) {
  constexpr int kGap = 16;
  const auto place = [](int at, int size, int room) {
    return at + kGap + size <= room ? at + kGap : std::max(0, at - kGap - size);
  };
  move(place(pointer.x(), width(), parentWidget()->width()),
       place(pointer.y(), height(), parentWidget()->height()));
  show();
}

}  // namespace weft
