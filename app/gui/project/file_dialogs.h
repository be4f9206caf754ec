#pragma once

// Dialogs that choose a file. They return at once, and start in the folder last used.

#include <QStringList>
#include <functional>
#include <string>

class QDialog;
class QWidget;

namespace weft {

inline constexpr const char* kRecentSetting = "recent_files";

std::string native_path(const QString& path);

QDialog* choose_to_read(QWidget& window, const QString& title,
                        const std::function<void(const std::string&)>& read);

/// Each of `kinds` ends in its extension: "PNG (*.png)". `write` gets the path and the kind.
QDialog* choose_to_write(QWidget& window, const QString& title, const QString& name,
                         const QStringList& kinds,
                         const std::function<void(const QString&, qsizetype)>& write);

void choose_folder(QWidget& window, const QString& title,
                   const std::function<void(const QString&)>& use);

}  // namespace weft
