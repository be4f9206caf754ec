#pragma once

// Dialogs that ask for one thing. They return at once, and call back only with an answer.

#include <QColor>
#include <QString>
#include <functional>

class QWidget;

namespace weft {

/// The answer is trimmed.
void ask_for_text(QWidget& parent, const QString& title, const QString& question,
                  const QString& initial, const std::function<void(const std::string&)>& use);
/// The answer is spelled #rrggbb.
void ask_for_colour(QWidget& parent, const QColor& initial,
                    const std::function<void(const std::string&)>& use);

}  // namespace weft
