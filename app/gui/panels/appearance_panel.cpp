#include "app/gui/panels/appearance_panel.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QSlider>
#include <QSpinBox>
#include <cmath>

#include "app/gui/model/document.h"
#include "app/gui/widgets/forms.h"
#include "app/gui/widgets/text.h"

namespace weft {
namespace {

constexpr int kStepsPerDoubling = 4;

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

}  // namespace

AppearancePanel::AppearancePanel(Document& document)
    : document_(document), form_(scrolling_form(this)) {
  setObjectName("appearance_panel");
  add_heading("Vertices");
  add_channel("Colour", "Colour", &Appearance::colour, Element::kVertex, {"Plain"});
  add_channel("Size", "Size", &Appearance::size, Element::kVertex, {"Automatic", "Equal"});
  add_scale("Scale of the vertices", &Appearance::vertex_scale);

  add_heading("Edges");
  add_channel("Colour", "Edge colour", &Appearance::edge_colour, Element::kEdge, {"Of their ends"});
  add_channel("Width", "Edge width", &Appearance::edge_width, Element::kEdge, {"Equal"});
  add_edge_labels();
  add_scale("Scale of the edges", &Appearance::edge_scale);
  auto* const arrows = new QCheckBox("Arrows");
  form_->addRow("", arrows);
  connect(arrows, &QCheckBox::clicked, this, [this](bool on) {
    change("arrows", [on](Appearance& appearance) { appearance.arrows = on; });
  });
  updates_.emplace_back([this, arrows](const Appearance& appearance) {
    form_->setRowVisible(arrows, document_.graph().directed);
    arrows->setChecked(appearance.arrows);
  });

  add_heading("Labels");
  add_labels();
  add_scale("Scale of the text", &Appearance::text_scale);
  watch(&document.presentation(), &Presentation::column_changed);
}

void AppearancePanel::refresh() {
  for (const auto& update : updates_) update(document_.appearance());
}

void AppearancePanel::change(const QString& what, const std::function<void(Appearance&)>& alter,
                             bool continuous) {
  Appearance appearance = document_.appearance();
  alter(appearance);
  document_.set_appearance(appearance, "change the " + what.toLower(), continuous);
}

void AppearancePanel::add_heading(const QString& text) {
  QLabel* const heading = plain_label(text, "strong");
  heading->setContentsMargins(0, form_->rowCount() == 0 ? 4 : 12, 0, 0);
  form_->addRow(heading);
}

void AppearancePanel::add_channel(const QString& label, const QString& name,
                                  Channel Appearance::* channel, Element element,
                                  const QStringList& without_column) {
  const bool colours = channel == &Appearance::colour || channel == &Appearance::edge_colour;
  const bool sizes = channel == &Appearance::size;
  QComboBox* const columns = choice_list(name + " by");
  QComboBox* const scales = choice_list(name + " scale", {"Automatic", "Linear", "Log", "Rank"});
  add_fields(form_, plain_label(label), {columns, scales});

  connect(columns, &QComboBox::activated, this, [=, this](int index) {
    change(name, [&](Appearance& appearance) {
      appearance.*channel = {chosen_name(columns)};
      if (sizes) appearance.equal_sizes = index == 1;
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
          return column.element == element &&
                 (column.has_amounts() || (colours && column.offers_groups()));
        },
        current.column);
    if (sizes && appearance.equal_sizes) columns->setCurrentIndex(1);
    const ListedColumn* const column = find_column(all, element, current.column);
    scales->setVisible(column != nullptr && column->has_amounts());
    scales->setItemText(
        0, colours && column != nullptr && column->offers_groups() ? "Groups" : "Automatic");
    scales->setCurrentIndex(static_cast<int>(current.scale));
  });
}

void AppearancePanel::add_scale(const QString& name, float Appearance::* scale) {
  auto* const slider = new QSlider(Qt::Horizontal);
  slider->setAccessibleName(name);
  slider->setRange(scale == &Appearance::text_scale ? -2 : -8,
                   scale == &Appearance::text_scale ? 5 : 6);
  slider->setPageStep(1);
  add_fields(form_, plain_label("Scale"), {slider});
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
    slider->setValue(
        static_cast<int>(std::lround(std::log2(appearance.*scale) * kStepsPerDoubling)));
  });
}

void AppearancePanel::add_edge_labels() {
  QComboBox* const texts = choice_list("Edge label text");
  add_fields(form_, plain_label("Label"), {texts});
  connect(texts, &QComboBox::activated, this, [=, this] {
    change("edge labels",
           [&](Appearance& appearance) { appearance.edge_label_text = chosen_name(texts); });
  });
  updates_.emplace_back([=, this](const Appearance& appearance) {
    offer(
        texts, {"None"}, document_.presentation().columns(),
        [](const ListedColumn& column) { return column.element == Element::kEdge; },
        appearance.edge_label_text);
  });
}

void AppearancePanel::add_labels() {
  QComboBox* const rules = choice_list("Labels shown", {"More as you zoom", "The top", "None"});
  QComboBox* const orders = choice_list("Labels ranked by");
  QComboBox* const texts = choice_list("Label text");
  auto* const count = new QSpinBox;
  count->setAccessibleName("Number of labels");
  count->setRange(1, 500);
  count->setButtonSymbols(QSpinBox::NoButtons);
  add_fields(form_, plain_label("Show"), {rules, count});
  add_fields(form_, plain_label("Rank by"), {orders});
  add_fields(form_, plain_label("Text"), {texts});

  const auto apply = [=, this](bool continuous) {
    change(
        "labels",
        [&](Appearance& appearance) {
          appearance.labels = static_cast<LabelRule>(rules->currentIndex());
          appearance.label_count = count->value();
          appearance.label_order = chosen_name(orders);
          appearance.label_text = chosen_name(texts);
        },
        continuous);
  };
  for (QComboBox* const list : {rules, orders, texts}) {
    connect(list, &QComboBox::activated, this, [apply] { apply(false); });
  }
  connect(count, &QSpinBox::valueChanged, this, [apply] { apply(true); });
  updates_.emplace_back([=, this](const Appearance& appearance) {
    const std::vector<ListedColumn>& all = document_.presentation().columns();
    const QSignalBlocker blocker(count);
    rules->setCurrentIndex(static_cast<int>(appearance.labels));
    const auto wanted = static_cast<int>(appearance.label_count);
    if (count->value() != wanted) count->setValue(wanted);
    count->setVisible(appearance.labels == LabelRule::kTop);
    offer(
        orders, {"Size"}, all,
        [](const ListedColumn& column) {
          return column.element == Element::kVertex && column.has_amounts();
        },
        appearance.label_order);
    offer(
        texts, {"Label or id"}, all,
        [](const ListedColumn& column) { return column.element == Element::kVertex; },
        appearance.label_text);
  });
}

}  // namespace weft
