#include "app/gui/panels/welcome_view.h"

#include <QAction>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>
#include <array>

#include "app/gui/model/document.h"
#include "app/gui/theme.h"
#include "app/gui/widgets/text.h"

namespace weft {
namespace {

constexpr std::array kSamples{
    Sample{"Karate club", "Zachary's 34 members, 1977", ":/samples/karate.txt", "betweenness"},
    Sample{"Planted groups", "12 communities of 80 to find", "planted:12x80", "communities"},
    Sample{"Grid", "A 30 by 30 mesh to unfold", "grid:30x30", "grid"},
    Sample{"Scale-free network", "An R-MAT graph with large hubs", "rmat:12", "hub"},
};

QLabel* picture(const QString& name, int side, const QWidget& view) {
  auto* const label = new QLabel;
  label->setPixmap(icon(name).pixmap(QSize(side, side), view.devicePixelRatioF()));
  return label;
}

QPushButton* sample_card(Document& document, const Sample& sample, const QWidget& view) {
  auto* const card = new QPushButton;
  card->setProperty("role", "card");
  card->setAccessibleName(sample.name);
  card->setCursor(Qt::PointingHandCursor);
  auto* const grid = new QGridLayout(card);
  grid->setContentsMargins(16, 14, 16, 14);
  grid->setHorizontalSpacing(14);
  grid->setVerticalSpacing(2);
  grid->addWidget(picture(sample.icon, 32, view), 0, 0, 2, 1);
  grid->addWidget(plain_label(sample.name, "strong"), 0, 1);
  grid->addWidget(plain_label(sample.description, "faint"), 1, 1);
  grid->setColumnStretch(1, 1);
  grid->setSizeConstraint(QLayout::SetMinimumSize);
  QObject::connect(card, &QPushButton::clicked, &document,
                   [&document, &sample] { document.open_sample(sample.source, sample.name); });
  return card;
}

}  // namespace

std::span<const Sample> samples() { return kSamples; }

WelcomeView::WelcomeView(Document& document, QAction* open) {
  setObjectName("welcome");
  setAttribute(Qt::WA_StyledBackground);

  auto* const open_button = new QPushButton("Open a graph…");
  open_button->setProperty("role", "primary");
  connect(open_button, &QPushButton::clicked, open, &QAction::trigger);

  auto* const cards = new QGridLayout;
  cards->setSpacing(12);
  for (int index = 0; const Sample& sample : kSamples) {
    cards->addWidget(sample_card(document, sample, *this), index / 2, 1 + index % 2);
    ++index;
  }
  cards->setColumnStretch(0, 1);
  cards->setColumnStretch(3, 1);

  auto* const column = new QVBoxLayout(this);
  const auto add = [column](QWidget* widget, int space_after) {
    column->addWidget(widget, 0, Qt::AlignHCenter);
    column->addSpacing(space_after);
  };
  column->setSpacing(0);
  column->addStretch(2);
  add(picture("weft", 84, *this), 6);
  add(plain_label("Weft", "title"), 4);
  add(plain_label("Look at big graphs, and mine them.", "faint"), 26);
  add(open_button, 10);
  add(plain_label("or drop a file here: a project, a table of edges, GraphML, GEXF, GML, Pajek, "
                  "DOT and more",
                  "faint"),
      40);
  add(plain_label("Or try a sample", "strong"), 12);
  column->addLayout(cards);
  column->addStretch(3);
}

}  // namespace weft
