#include "app/gui/panels/quantity_legend.h"

#include <QVBoxLayout>
#include <algorithm>

#include "app/gui/canvas/canvas.h"
#include "app/gui/model/presentation.h"
#include "app/gui/model/text.h"
#include "app/gui/theme.h"
#include "app/gui/widgets/colour_bar.h"
#include "app/gui/widgets/lazy_table.h"
#include "engine/graph/edge_numbers.h"

namespace weft {

QuantityLegend::QuantityLegend(Presentation& presentation, Canvas& canvas, Element element)
    : presentation_(presentation),
      element_(element),
      bar_(new ColourBar),
      top_(new LazyTable(element == Element::kVertex ? "Top vertices" : "Top edges")) {
  if (element == Element::kEdge) bar_->setAccessibleName("Edge colour bar");
  auto* const layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 4, 0, 0);
  layout->setSpacing(2);
  layout->addWidget(bar_);
  layout->addWidget(top_, 1);
  hide();

  connect(&presentation, &Presentation::column_changed, this, &QuantityLegend::show_column);
  connect(&presentation, &Presentation::selection_changed, this, &QuantityLegend::mark_selection);
  connect(top_, &LazyTable::row_chosen, this, [this, &canvas](Offset rank) {
    presentation_.select_vertices(ends_[rank]);
    canvas.centre_on(ends_[rank][0]);
  });
}

void QuantityLegend::show_column() {
  const bool of_vertices = element_ == Element::kVertex;
  const auto& mapping =
      of_vertices ? presentation_.mappings().colour : presentation_.mappings().edge_colour;
  const Colouring& colouring =
      of_vertices ? presentation_.colouring() : presentation_.edge_style().colouring;
  setVisible(colouring.rule == ColourRule::kHeat && presentation_.is_of_finding(mapping));
  top_->clear();
  if (isHidden() || !mapping.reading) {
    listed_.reset();
    return ends_.clear();
  }

  const Graph& graph = presentation_.graph();
  const Column reading = *mapping.reading;
  if (!listed_ || !listed_->shares_values_with(reading)) {
    listed_ = reading;
    ends_.clear();
    for (const RankedRow& ranked : reading.summary().top) ends_.push_back({ranked.row});
    if (!of_vertices) {
      const EdgeNumbers& numbers = drawable_of(presentation_.stage())->numbers;
      for (std::vector<Vertex>& ends : ends_) {
        const auto [source, target] = numbers.ends(ends[0]);
        ends = {source, target};
      }
    }
  }
  std::vector<DisplayRow> rows;
  for (const std::vector<Vertex>& ends : ends_) {
    const double value = reading.summary().top[rows.size()].value;
    rows.push_back(
        {{of_vertices ? to_qt(graph.display_name(ends[0])) : edge_name(graph, ends[0], ends[1]),
          amount_text(value)},
         to_qt(ramp_colour(colouring, colouring.scale.position(value)))});
  }
  bar_->set_colouring(colouring);
  top_->set_rows(
      {{top_->accessibleName(), Qt::AlignLeft}, {capitalised(column_title(mapping.column))}}, rows);
  mark_selection();
}

void QuantityLegend::mark_selection() {
  const auto row = std::ranges::find(ends_, presentation_.selected_vertices());
  top_->set_current(row != ends_.end() ? std::optional<Offset>(row - ends_.begin()) : std::nullopt);
}

}  // namespace weft
