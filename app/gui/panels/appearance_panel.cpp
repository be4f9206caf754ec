#include "app/gui/panels/appearance_panel.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QPainter>
#include <QSlider>
#include <QSpinBox>
#include <QToolButton>
#include <cmath>

#include "app/gui/model/document.h"
#include "app/gui/theme.h"
#include "app/gui/widgets/forms.h"
#include "app/gui/widgets/questions.h"
#include "app/gui/widgets/text.h"
#include "engine/session/look.h"
#include "render/palette.h"

namespace weft {
namespace {

constexpr int kStepsPerDoubling = 4;
constexpr const char* kGrey = "#8a919e";

/// Fills a list with the entries that stand for no column, then with columns, and picks one.
void offer(QComboBox* list, const QStringList& others, const std::vector<ListedColumn>& columns,
           const std::function<bool(const ListedColumn&)>& passes, const std::string& chosen) {
  list->clear();
  list->addItems(others);
  list_columns(list, columns, passes);
  list->setCurrentIndex(std::max(0, list->findData(to_qt(chosen), kColumnNameRole)));
}

std::string chosen_name(const QComboBox* list) {
  return list->currentData(kColumnNameRole).toString().toStdString();
}

const Mapping& colour_mapping(const Presentation& presentation, Element element) {
  return element == Element::kVertex ? presentation.mappings().colour
                                     : presentation.mappings().edge_colour;
}

const Colouring& colouring_of(const Presentation& presentation, Element element) {
  return element == Element::kVertex ? presentation.colouring()
                                     : presentation.edge_style().colouring;
}

QIcon swatch_icon(const QColor& colour) {
  QPixmap dot(48, 48);
  dot.fill(Qt::transparent);
  QPainter painter(&dot);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  painter.setBrush(colour);
  painter.drawEllipse(dot.rect().adjusted(2, 2, -2, -2));
  painter.end();
  return dot;
}

}  // namespace

void ask_for_group_colour(Document& document, Element element, Vertex group, QWidget& parent) {
  const ListedColumn column = colour_mapping(document.presentation(), element).column;
  const Rgba now = group_colour(colouring_of(document.presentation(), element), group);
  ask_for_colour(parent, to_qt(now), [&document, column, group](const std::string& colour) {
    document.change_look("change a group's colour", [&](Appearance& look) {
      look.group_colours[column.name][column.groups().category_name(group)] = colour;
    });
  });
}

AppearancePanel::AppearancePanel(Document& document)
    : document_(document), form_(scrolling_form(this)) {
  using enum Element;
  setObjectName("appearance_panel");
  const Presentation& presentation = document.presentation();
  const auto any_colouring = [&presentation](bool of_groups) -> Applies {
    return [&presentation, of_groups] {
      return std::ranges::any_of(std::array{kVertex, kEdge}, [&](Element element) {
        const Colouring& colouring = colouring_of(presentation, element);
        return of_groups ? colouring.rule == ColourRule::kCategory : colouring.is_heat();
      });
    };
  };
  const auto is_of = [](Element element) {
    return [element](const ListedColumn& column) { return column.element == element; };
  };
  add_heading("Vertices");
  add_channel("Colour", "Colour", &Appearance::colour, kVertex, {"Plain"});
  add_swatches(kVertex);
  add_scheme("Palette", &Appearance::palette, kPaletteNames, any_colouring(true));
  add_scheme("Ramp", &Appearance::ramp, kRampNames, any_colouring(false));
  add_channel("Size", "Size", &Appearance::size, kVertex, {"Automatic", "Equal"});
  add_column(
      "Shape", "Shape by", "Circles",
      [](Appearance& look) -> std::string& { return look.shape.column; },
      [](const ListedColumn& column) {
        return column.element == kVertex && column.offers_groups();
      });
  add_scale("Scale", "Scale of the vertices", &Appearance::vertex_scale, -8, 6);

  add_heading("Edges");
  add_channel("Colour", "Edge colour", &Appearance::edge_colour, kEdge, {"Of their ends", "Plain"});
  add_swatches(kEdge);
  add_channel("Width", "Edge width", &Appearance::edge_width, kEdge, {"Equal"});
  add_paths();
  add_column("Label", "Edge label text", "None", std::mem_fn(&Appearance::edge_label_text),
             is_of(kEdge));
  add_scale("Scale", "Scale of the edges", &Appearance::edge_scale, -8, 6);
  add_scale("Opacity", "Opacity of the edges", &Appearance::edge_opacity, -12, 10);
  add_switch("Arrows", &Appearance::arrows, [&document] { return document.graph().directed; });

  add_heading("Labels");
  add_label_rule();
  add_column(
      "Rank by", "Labels ranked by", "Size", std::mem_fn(&Appearance::label_order),
      [](const ListedColumn& column) { return column.element == kVertex && column.has_amounts(); });
  add_column("Text", "Label text", "Label or id", std::mem_fn(&Appearance::label_text),
             is_of(kVertex));
  add_scale("Scale", "Scale of the text", &Appearance::text_scale, -2, 5);
  add_switch("Larger for larger vertices", &Appearance::labels_grow);
  add_switch("Names of large groups", &Appearance::group_names, any_colouring(true));

  add_heading("Figure");
  add_switch("Legend", &Appearance::legend);
  add_switch("The result's figures in exports", &Appearance::legend_facts,
             [&presentation] { return presentation.finding() != nullptr; });
  add_switch("Coastlines", &Appearance::coastlines,
             [&document] { return document.layout().plan().method == LayoutMethod::kMap; });
  watch(&presentation, &Presentation::column_changed);
  watch(&presentation, &Presentation::groups_placed);
  watch(&document.layout(), &LiveLayout::restarted);
}

void AppearancePanel::refresh() {
  for (const auto& update : updates_) update(document_.appearance());
}

void AppearancePanel::change(const QString& what, const std::function<void(Appearance&)>& alter,
                             bool continuous) {
  document_.change_look("change the " + what.toLower(), alter, continuous);
}

void AppearancePanel::add_heading(const QString& text) {
  QLabel* const heading = plain_label(text, "strong");
  heading->setContentsMargins(0, form_->rowCount() == 0 ? 4 : 12, 0, 0);
  form_->addRow(heading);
}

void AppearancePanel::add_channel(const QString& label, const QString& name,
                                  Channel Appearance::* channel, Element element,
                                  const QStringList& without_column) {
  const bool of_edges = channel == &Appearance::edge_colour;
  const bool colours = channel == &Appearance::colour || of_edges;
  const bool sizes = channel == &Appearance::size;
  QComboBox* const columns = choice_list(name + " by");
  QComboBox* const scales = choice_list(name + " scale", {"Automatic", "Linear", "Log", "Rank"});
  if (colours) scales->addItem("Groups");
  add_fields(form_, plain_label(label), {columns, scales});

  connect(columns, &QComboBox::activated, this, [=, this](int index) {
    const ListedColumn* const column =
        find_column(document_.presentation().columns(), element, chosen_name(columns));
    const bool is_text = column != nullptr && !column->has_amounts() && !column->offers_groups();
    change(name, [&](Appearance& appearance) {
      // The first entry leaves the choice to results again.
      appearance.*channel = {chosen_name(columns), is_text ? Scale::kGroups : Scale::kAutomatic,
                             index != 0};
      if (sizes) appearance.equal_sizes = index == 1;
      if (of_edges && index < 2) appearance.plain_edge_colour = index == 1 ? kGrey : "";
    });
  });
  connect(scales, &QComboBox::activated, this, [=, this](int index) {
    change(name, [&](Appearance& appearance) {
      (appearance.*channel).scale = static_cast<Scale>(index);
    });
  });
  updates_.emplace_back([=, this](const Appearance& appearance) {
    const std::vector<ListedColumn>& all = document_.presentation().columns();
    const Channel& current = appearance.*channel;
    offer(
        columns, without_column, all,
        [&](const ListedColumn& column) {
          return column.element == element && (colours || column.has_amounts());
        },
        current.column);
    const ListedColumn* const column = find_column(all, element, current.column);
    if ((sizes && appearance.equal_sizes) ||
        (of_edges && column == nullptr && !appearance.plain_edge_colour.empty()))
      columns->setCurrentIndex(1);
    scales->setVisible(column != nullptr && column->has_amounts());
    const bool reads_groups = colours && column != nullptr && column->offers_groups() &&
                              current.scale == Scale::kAutomatic;
    scales->setCurrentIndex(static_cast<int>(reads_groups ? Scale::kGroups : current.scale));
  });
}

void AppearancePanel::add_swatches(Element element) {
  constexpr Vertex kMostSwatches = 12;
  const bool of_vertices = element == Element::kVertex;
  const auto plain = of_vertices ? &Appearance::plain_colour : &Appearance::plain_edge_colour;
  const Colouring& colouring = colouring_of(document_.presentation(), element);
  const auto plain_colour = [&colouring] {
    return to_qt(colouring.colours.empty() ? canvas_palette().plain : colouring.colours[0]);
  };
  auto* const row = new QHBoxLayout;
  row->setSpacing(0);
  std::vector<QToolButton*> buttons;
  for (Vertex group = 0; group < kMostSwatches; ++group) {
    QToolButton* const button = buttons.emplace_back(new QToolButton);
    button->setAccessibleName((of_vertices ? "Colour " : "Edge colour ") + count_text(group + 1));
    button->setProperty("role", "swatch");
    button->setIconSize({14, 14});
    button->setFixedSize(19, 20);
    row->addWidget(button);
    connect(button, &QToolButton::clicked, this, [=, this, &colouring] {
      if (colouring.rule == ColourRule::kCategory)
        return ask_for_group_colour(document_, element, group, *this);
      ask_for_colour(*this, plain_colour(), [=, this](const std::string& colour) {
        change("colour", [&](Appearance& look) {
          look.*plain = colour;
          (of_vertices ? look.colour : look.edge_colour) = {.chosen = true};
        });
      });
    });
  }
  row->addStretch();
  form_->addRow(plain_label("Pick", "faint"), row);
  updates_.emplace_back([=, this, &colouring](const Appearance& look) {
    const Mapping& mapping = colour_mapping(document_.presentation(), element);
    const bool of_groups = colouring.rule == ColourRule::kCategory;
    const bool is_plain =
        colouring.rule == ColourRule::kPlain && (of_vertices || !(look.*plain).empty());
    const Vertex count = of_groups ? mapping.column.groups().category_count() : is_plain ? 1 : 0;
    form_->setRowVisible(row, count != 0);
    for (Vertex group = 0; group < kMostSwatches; ++group) {
      buttons[group]->setVisible(group < count);
      if (group >= count) continue;
      buttons[group]->setIcon(
          swatch_icon(of_groups ? to_qt(group_colour(colouring, group)) : plain_colour()));
      set_plain_tooltip(buttons[group],
                        of_groups ? to_qt(mapping.column.group_title(group)) : "Pick a colour");
    }
  });
}

void AppearancePanel::add_scheme(const QString& label, std::string Appearance::* scheme,
                                 std::span<const std::string_view> names, const Applies& applies) {
  QComboBox* const list = choice_list(label);
  for (const std::string_view name : names) list->addItem(capitalised(name));
  add_fields(form_, plain_label(label), {list});
  connect(list, &QComboBox::activated, this, [=, this](int index) {
    change(label, [&](Appearance& look) { look.*scheme = index == 0 ? "" : names[index]; });
  });
  updates_.emplace_back([=, this](const Appearance& look) {
    form_->setRowVisible(list, applies());
    list->setCurrentIndex(std::max(0, list->findText(capitalised(look.*scheme))));
  });
}

void AppearancePanel::add_column(const QString& label, const QString& name,
                                 const QString& without_column,
                                 const std::function<std::string&(Appearance&)>& setting,
                                 const std::function<bool(const ListedColumn&)>& passes) {
  QComboBox* const list = choice_list(name);
  add_fields(form_, plain_label(label), {list});
  connect(list, &QComboBox::activated, this, [=, this] {
    change(name.startsWith("Shape") ? "shapes" : "labels",
           [&](Appearance& look) { setting(look) = chosen_name(list); });
  });
  updates_.emplace_back([=, this](Appearance look) {
    offer(list, {without_column}, document_.presentation().columns(), passes, setting(look));
  });
}

void AppearancePanel::add_scale(const QString& label, const QString& name,
                                float Appearance::* scale, int fewest, int most) {
  auto* const slider = new QSlider(Qt::Horizontal);
  slider->setAccessibleName(name);
  slider->setRange(fewest, most);
  slider->setPageStep(1);
  add_fields(form_, plain_label(label), {slider});
  connect(slider, &QSlider::valueChanged, this, [=, this](int steps) {
    change(
        name,
        [&](Appearance& appearance) {
          appearance.*scale = std::exp2(static_cast<float>(steps) / kStepsPerDoubling);
        },
        true);
  });
  updates_.emplace_back([=](const Appearance& appearance) {
    const QSignalBlocker blocker(slider);
    slider->setValue(static_cast<int>(
        std::lround(std::log2(std::max(appearance.*scale, 0.01F)) * kStepsPerDoubling)));
  });
}

void AppearancePanel::add_switch(const QString& name, bool Appearance::* setting,
                                 const Applies& applies) {
  auto* const box = new QCheckBox(name);
  form_->addRow("", box);
  connect(box, &QCheckBox::clicked, this, [=, this](bool on) {
    document_.change_look("switch " + name.toLower() + (on ? " on" : " off"),
                          [&](Appearance& look) { look.*setting = on; });
  });
  updates_.emplace_back([=, this](const Appearance& look) {
    form_->setRowVisible(box, !applies || applies());
    box->setChecked(look.*setting);
  });
}

void AppearancePanel::add_paths() {
  QComboBox* const paths = choice_list("Edge paths");
  for (const std::string_view word : kPathWords) paths->addItem(capitalised(word));
  add_fields(form_, plain_label("Path"), {paths});
  connect(paths, &QComboBox::activated, this, [this](int index) {
    change("edges' paths",
           [&](Appearance& look) { look.edge_path = static_cast<EdgePath>(index); });
  });
  updates_.emplace_back([paths](const Appearance& look) {
    paths->setCurrentIndex(static_cast<int>(look.edge_path));
  });
}

void AppearancePanel::add_label_rule() {
  QComboBox* const rules = choice_list("Labels shown", {"More as you zoom", "The top", "None"});
  auto* const count = new QSpinBox;
  count->setAccessibleName("Number of labels");
  count->setRange(1, 500);
  count->setButtonSymbols(QSpinBox::NoButtons);
  add_fields(form_, plain_label("Show"), {rules, count});
  connect(rules, &QComboBox::activated, this, [this](int index) {
    change("labels", [&](Appearance& look) { look.labels = static_cast<LabelRule>(index); });
  });
  connect(count, &QSpinBox::valueChanged, this, [this](int value) {
    change("labels", [&](Appearance& look) { look.label_count = value; }, true);
  });
  updates_.emplace_back([=](const Appearance& appearance) {
    const QSignalBlocker blocker(count);
    rules->setCurrentIndex(static_cast<int>(appearance.labels));
    const auto wanted = static_cast<int>(appearance.label_count);
    if (count->value() != wanted) count->setValue(wanted);
    count->setVisible(appearance.labels == LabelRule::kTop);
  });
}

}  // namespace weft
