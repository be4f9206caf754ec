#include "app/gui/panels/category_legend.h"

#include "app/gui/model/presentation.h"
#include "app/gui/model/text.h"
#include "app/gui/theme.h"

namespace weft {

CategoryLegend::CategoryLegend(Presentation& presentation)
    : LazyTable("Legend"), presentation_(presentation) {
  hide();
  setToolTip("Click a group to select it; F2 then renames it.");
  connect(&presentation, &Presentation::column_changed, this, &CategoryLegend::show_column);
  connect(&presentation, &Presentation::groups_placed, this, &CategoryLegend::show_column);
  connect(&presentation, &Presentation::selection_changed, this, &CategoryLegend::mark_selection);
  connect(this, &LazyTable::row_chosen, this,
          [this](Offset group) { presentation_.select_category(static_cast<Vertex>(group)); });
}

void CategoryLegend::show_column() {
  clear();
  const Mapping& mapping = presentation_.mappings().colour;
  const Colouring& colouring = presentation_.colouring();
  // A gallery of patterns has a key of its own.
  const bool is_mining =
      presentation_.finding() != nullptr && presentation_.finding()->result.mined;
  setVisible(colouring.rule == ColourRule::kCategory && presentation_.is_of_finding(mapping) &&
             !is_mining);
  if (isHidden()) return;

  const double total = presentation_.graph().vertex_count();
  const auto fetch = [column = mapping.column, total,
                      colours = Colouring{.colours = colouring.colours}](Offset first,
                                                                         Offset count) {
    std::vector<DisplayRow> rows;
    for (Offset group = first; group < first + count; ++group) {
      const Vertex members = column.groups().summary().category_sizes[group];
      rows.push_back({{one_line(to_qt(column.group_title(static_cast<Vertex>(group)))),
                       count_text(members), QString::number(100.0 * members / total, 'f', 1) + '%'},
                      to_qt(group_colour(colours, static_cast<Vertex>(group)))});
    }
    return rows;
  };
  set_rows({{capitalised(mapping.column.name), Qt::AlignLeft}, {"Vertices"}, {"Share"}},
           mapping.column.groups().category_count(), fetch);
  mark_selection();
}

void CategoryLegend::mark_selection() {
  const Vertex category = presentation_.colouring().only_category;
  set_current(category != kNoVertex ? std::optional<Offset>(category) : std::nullopt);
}

}  // namespace weft
