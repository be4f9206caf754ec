#pragma once

#include <QColor>
#include <QIcon>
#include <string>

#include "render/rgba.h"

class QPainter;
class QToolButton;

namespace weft {

/// The colours of the chrome in the theme in use. resources/style.qss refers to them by name.
namespace theme {
extern const QColor& kChrome;
extern const QColor& kRaised;
extern const QColor& kBorder;
extern const QColor& kText;
extern const QColor& kFaintText;
extern const QColor& kAccent;
extern const QColor& kSelection;
extern const QColor& kWarning;
}  // namespace theme

/// Names the application, which must exist, and gives it the dark theme.
void set_up_application();
/// Styles the widgets, with `large` type for a projector, and chooses the canvas's palette.
void apply_theme(bool light, bool large = false);
bool theme_is_large();
bool theme_is_light();
/// The key in QSettings under which the user's choice is kept.
inline constexpr const char* kLightThemeSetting = "light_theme";

inline QColor to_qt(Rgba colour) { return {colour.red, colour.green, colour.blue}; }

/// From resources/icons.
QIcon icon(const QString& name);
/// The icon of that name, or a general one.
QIcon analysis_icon(const std::string& name);
/// `purpose` is its tooltip and its accessible name.
QToolButton* icon_button(const QString& name, const QString& purpose);

/// Keeps the painter's typeface.
void set_font(QPainter& painter, double pixels, bool bold = false);

/// The dot that stands for a colour in a legend.
void paint_swatch(QPainter& painter, QPointF centre, const QColor& colour);

}  // namespace weft
