#include "app/gui/project/file_dialogs.h"

#include <QFileDialog>
#include <QSettings>

namespace weft {
namespace {

QFileDialog* file_dialog(QWidget& window, const QString& title) {
  auto* const dialog = new QFileDialog(&window, title);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  const QStringList recent = QSettings().value(kRecentSetting).toStringList();
  if (!recent.isEmpty()) dialog->setDirectory(QFileInfo(recent.first()).dir());
  return dialog;
}

}  // namespace

std::string native_path(const QString& path) { return QFile::encodeName(path).toStdString(); }

QDialog* choose_to_read(QWidget& window, const QString& title,
                        const std::function<void(const std::string&)>& read) {
  QFileDialog* const dialog = file_dialog(window, title);
  dialog->setFileMode(QFileDialog::ExistingFile);
  QObject::connect(dialog, &QFileDialog::fileSelected, &window,
                   [read](const QString& path) { read(native_path(path)); });
  dialog->open();
  return dialog;
}

QDialog* choose_to_write(QWidget& window, const QString& title, const QString& name,
                         const QStringList& kinds,
                         const std::function<void(const QString&, qsizetype)>& write) {
  QFileDialog* const dialog = file_dialog(window, title);
  const auto take_suffix = [dialog](const QString& kind) {
    dialog->setDefaultSuffix(kind.section('.', -1).chopped(1));
  };
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  dialog->setNameFilters(kinds);
  take_suffix(kinds.first());
  dialog->selectFile(name);
  QObject::connect(dialog, &QFileDialog::filterSelected, dialog, take_suffix);
  QObject::connect(dialog, &QFileDialog::fileSelected, &window, [=](const QString& path) {
    write(path, kinds.indexOf(dialog->selectedNameFilter()));
  });
  dialog->open();
  return dialog;
}

void choose_folder(QWidget& window, const QString& title,
                   const std::function<void(const QString&)>& use) {
  auto* const dialog = new QFileDialog(&window, title);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setFileMode(QFileDialog::Directory);
  QObject::connect(dialog, &QFileDialog::fileSelected, &window, use);
  dialog->open();
}

}  // namespace weft
