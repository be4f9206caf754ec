#include "app/gui/welcome_view.h"

#include <QAction>
#include <QGridLayout>
#include <QPushButton>
#include <ranges>

#include "app/gui/actions/actions.h"
#include "app/gui/model/samples.h"
#include "app/gui/teaching/classroom.h"
#include "app/gui/theme.h"
#include "app/gui/widgets/text.h"

namespace weft {
namespace {

constexpr int kCardsInARow = 4;

/// It follows the theme, as a label's pixmap would not.
class IconView : public QWidget {
 public:
  IconView(QIcon drawing, int side) : drawing_(std::move(drawing)) {
    setFixedSize(side, side);
    setAttribute(Qt::WA_TransparentForMouseEvents);
  }

 protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter(this);
    drawing_.paint(&painter, rect());
  }

 private:
  QIcon drawing_;
};

QPushButton* card(const QIcon& drawing, const QString& title, const QString& description) {
  auto* const button = new QPushButton;
  button->setProperty("role", "card");
  button->setAccessibleName(title);
  button->setCursor(Qt::PointingHandCursor);
  auto* const grid = new QGridLayout(button);
  grid->setContentsMargins(14, 11, 14, 11);
  grid->setHorizontalSpacing(12);
  grid->setVerticalSpacing(2);
  grid->addWidget(new IconView(drawing, 30), 0, 0, 2, 1);
  grid->addWidget(plain_label(title, "strong"), 0, 1);
  grid->addWidget(plain_label(description, "faint"), 1, 1);
  grid->setColumnStretch(1, 1);
  grid->setSizeConstraint(QLayout::SetMinimumSize);
  return button;
}

/// That of the last algorithm that it steps through.
QIcon icon_of(const Lesson& lesson) {
  for (const LessonPage& page : lesson.pages | std::views::reverse) {
    if (page.steps) return analysis_icon(page.steps->value.analysis->name);
  }
  return icon("steps");
}

void add_section(QGridLayout* grid, const QString& heading, const QList<QPushButton*>& cards) {
  const int top = grid->rowCount();
  grid->setRowMinimumHeight(top, 34);
  grid->addWidget(plain_label(heading, "strong"), top, 1, Qt::AlignBottom);
  for (int index = 0; QPushButton* const one : cards) {
    grid->addWidget(one, top + 1 + index / kCardsInARow, 1 + index % kCardsInARow);
    ++index;
  }
}

QLayout* cards_for(Actions& actions) {
  QList<QPushButton*> sample_cards;
  for (const Sample& sample : samples()) {
    sample_cards << card(icon(sample.icon), sample.name, sample.description);
    QObject::connect(sample_cards.back(), &QPushButton::clicked, &actions,
                     [&] { actions.document.open_sample(sample.source, sample.name); });
  }
  QList<QPushButton*> lesson_cards;
  for (const Lesson& lesson : built_in_lessons()) {
    lesson_cards << card(icon_of(lesson), lesson.title, lesson.about);
    lesson_cards.back()->setAccessibleName("Lesson: " + lesson.title);
    QObject::connect(lesson_cards.back(), &QPushButton::clicked, &actions,
                     [&] { actions.classroom.offer_lesson(lesson.path); });
  }
  auto* const grid = new QGridLayout;
  grid->setSpacing(10);
  add_section(grid, "Samples", sample_cards);
  add_section(grid, "Lessons", lesson_cards);
  grid->setColumnStretch(0, 1);
  grid->setColumnStretch(kCardsInARow + 1, 1);
  return grid;
}

}  // namespace

WelcomeView::WelcomeView(Actions& actions) {
  setObjectName("welcome");
  setAttribute(Qt::WA_StyledBackground);

  auto* const title = new QGridLayout;
  title->setHorizontalSpacing(14);
  title->setVerticalSpacing(0);
  title->addWidget(new IconView(icon("weft"), 68), 0, 1, 2, 1);
  title->addWidget(plain_label("Weft", "title"), 0, 2, Qt::AlignBottom);
  title->addWidget(plain_label("Look at big graphs, and mine them.", "faint"), 1, 2, Qt::AlignTop);
  title->setColumnStretch(0, 1);
  title->setColumnStretch(3, 1);

  auto* const buttons = new QHBoxLayout;
  buttons->setSpacing(10);
  buttons->addStretch();
  for (const auto& [text, action] : {std::pair{"Open a graph…", "open"},
                                     {"Sketch one", "sketch"},
                                     {"Generate one…", "generate"}}) {
    auto* const button = new QPushButton(text);
    button->setProperty("role", buttons->count() == 1 ? "primary" : "secondary");
    connect(button, &QPushButton::clicked, actions.named(action), &QAction::trigger);
    buttons->addWidget(button);
  }
  buttons->addStretch();

  auto* const column = new QVBoxLayout(this);
  column->setSpacing(10);
  column->addStretch(2);
  column->addLayout(title);
  column->addSpacing(8);
  column->addLayout(buttons);
  column->addWidget(plain_label("or drop a file here: a project, a table of edges, GraphML, GEXF, "
                                "GML, Pajek, DOT and more",
                                "faint"),
                    0, Qt::AlignHCenter);
  column->addLayout(cards_for(actions));
  column->addStretch(3);
}

}  // namespace weft
