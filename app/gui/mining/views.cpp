#include "app/gui/mining/views.h"

#include <QDialog>
#include <QLabel>
#include <QStackedWidget>
#include <QTabBar>
#include <QVBoxLayout>

#include "app/gui/mining/inspection.h"
#include "app/gui/project/file_dialogs.h"
#include "app/gui/widgets/text.h"

namespace weft {
namespace {

/// A job that was running may put another list on show meanwhile.
void close_with_the_list(const QDialog* dialog, Inspection& inspection) {
  QObject::connect(&inspection, &Inspection::listing_changed, dialog, &QDialog::reject);
}

}  // namespace

QWidget* captioned(QLabel* caption, QWidget* content) {
  auto* const view = new QWidget;
  auto* const layout = new QVBoxLayout(view);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(2);
  layout->addWidget(caption);
  layout->addWidget(content, 1);
  return view;
}

std::pair<QTabBar*, QStackedWidget*> create_tabs(
    const QString& name, std::initializer_list<std::pair<const char*, QWidget*>> pages) {
  auto* const tabs = new QTabBar;
  tabs->setAccessibleName(name);
  tabs->setDrawBase(false);
  tabs->setExpanding(false);
  auto* const views = new QStackedWidget;
  // Or the tallest view's caption would set the height of them all.
  views->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  for (const auto& [title, view] : pages) {
    tabs->addTab(title);
    views->addWidget(view);
  }
  QObject::connect(tabs, &QTabBar::currentChanged, views, &QStackedWidget::setCurrentIndex);
  return {tabs, views};
}

void choose_table_to_write(QWidget& parent, Inspection& inspection, const QString& title,
                           const QString& name,
                           const std::function<void(Inspection&, const std::string&)>& write) {
  close_with_the_list(choose_to_write(parent, title, name, {"CSV (*.csv)"},
                                      [&inspection, write](const QString& path, qsizetype) {
                                        write(inspection, native_path(path));
                                      }),
                      inspection);
}

void choose_file_to_check(QWidget& parent, Inspection& inspection) {
  close_with_the_list(
      choose_to_read(parent, "Check Matches",
                     [&inspection](const std::string& path) { inspection.check_file(path); }),
      inspection);
}

}  // namespace weft
