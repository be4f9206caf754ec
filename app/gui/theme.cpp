#include "app/gui/theme.h"

#include <QApplication>
#include <QFile>
#include <QFontInfo>
#include <QIconEngine>
#include <QPainter>
#include <QSvgRenderer>
#include <QToolButton>
#include <utility>

#include "app/gui/widgets/text.h"
#include "render/palette.h"

namespace weft {
namespace {

struct Colours {
  QColor chrome;
  QColor raised;
  QColor border;
  QColor text;
  QColor faint_text;
  QColor accent;
  QColor selection;
  QColor warning;
};

constexpr Colours kDark{{0x1A, 0x1E, 0x27}, {0x24, 0x2A, 0x36}, {0x2F, 0x36, 0x45},
                        {0xDD, 0xE2, 0xEB}, {0x93, 0x9D, 0xB0}, {0x56, 0xB4, 0xE9},
                        {0x25, 0x4B, 0x69}, {0xF2, 0xB8, 0x4B}};
constexpr Colours kLight{{0xF4, 0xF5, 0xF8}, {0xFF, 0xFF, 0xFF}, {0xD8, 0xDC, 0xE4},
                         {0x1A, 0x1E, 0x27}, {0x58, 0x62, 0x75}, {0x00, 0x72, 0xB2},
                         {0xC2, 0xE0, 0xF5}, {0x9A, 0x58, 0x00}};
constinit Colours in_use = kDark;
bool large_in_use = false;

QByteArray resource(const QString& path) {
  QFile file(path);
  return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

/// The icons are drawn for the dark theme. This darkens their pale strokes for the light one.
class ThemedIcon : public QIconEngine {
 public:
  explicit ThemedIcon(QString path) : path_(std::move(path)) {}

  QIconEngine* clone() const override { return new ThemedIcon(path_); }

  void paint(QPainter* painter, const QRect& area, QIcon::Mode mode,
             QIcon::State /*state*/) override {
    QByteArray drawing = resource(path_);
    if (theme_is_light()) drawing.replace("#b8c1d1", "#434c5e").replace("#dde2eb", "#434c5e");
    QRectF square({}, QSizeF(1, 1) * std::min(area.width(), area.height()));
    square.moveCenter(QRectF(area).center());
    painter->save();
    painter->setOpacity(mode == QIcon::Disabled ? 0.35 : 1);
    QSvgRenderer(drawing).render(painter, square);
    painter->restore();
  }

  QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
    QPixmap drawn(size);
    drawn.fill(Qt::transparent);
    QPainter painter(&drawn);
    paint(&painter, drawn.rect(), mode, state);
    return drawn;
  }

 private:
  QString path_;
};

QString icon_path(const QString& name) { return ":/icons/" + name + ".svg"; }

QPalette widget_palette() {
  QPalette palette(theme::kRaised, theme::kChrome);
  for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText,
                          QPalette::HighlightedText, QPalette::ToolTipText}) {
    palette.setColor(role, theme::kText);
    palette.setColor(
        QPalette::Disabled, role,
        theme_is_light() ? theme::kFaintText.lighter(150) : theme::kFaintText.darker(150));
  }
  palette.setColor(QPalette::Base, theme::kRaised);
  palette.setColor(QPalette::AlternateBase, theme::kChrome);
  palette.setColor(QPalette::ToolTipBase, theme::kRaised);
  palette.setColor(QPalette::PlaceholderText, theme::kFaintText);
  palette.setColor(QPalette::Highlight, theme::kSelection);
  palette.setColor(QPalette::Link, theme::kAccent);
  return palette;
}

QString style_sheet() {
  QString sheet = resource(":/style.qss") + (large_in_use ? resource(":/large.qss") : QByteArray());
  for (const auto& [name, colour] : {std::pair("@canvas", to_qt(canvas_palette().background)),
                                     {"@chrome", theme::kChrome},
                                     {"@raised", theme::kRaised},
                                     {"@border", theme::kBorder},
                                     {"@text", theme::kText},
                                     {"@faint", theme::kFaintText},
                                     {"@accent", theme::kAccent},
                                     {"@selection", theme::kSelection},
                                     {"@warning", theme::kWarning}}) {
    sheet.replace(name, colour.name());
  }
  sheet.replace("@type", QString("%1pt").arg(QFontInfo(QApplication::font()).pointSizeF()));
  return sheet;
}

}  // namespace

const QColor& theme::kChrome = in_use.chrome;
const QColor& theme::kRaised = in_use.raised;
const QColor& theme::kBorder = in_use.border;
const QColor& theme::kText = in_use.text;
const QColor& theme::kFaintText = in_use.faint_text;
const QColor& theme::kAccent = in_use.accent;
const QColor& theme::kSelection = in_use.selection;
const QColor& theme::kWarning = in_use.warning;

bool theme_is_light() { return in_use.chrome == kLight.chrome; }

void set_up_application() {
  QApplication::setOrganizationName("Weft");
  QApplication::setApplicationName("Weft");
  QApplication::setApplicationVersion(WEFT_VERSION);
  QApplication::setStyle("Fusion");
  apply_theme(false);
}

bool theme_is_large() { return large_in_use; }

void apply_theme(bool light, bool large) {
  large_in_use = large;
  in_use = light ? kLight : kDark;
  use_light_palette(light);
  qApp->setStyleSheet({});  // Qt takes three times as long to replace one sheet by another
  QApplication::setPalette(widget_palette());
  QApplication::setWindowIcon(QIcon(icon_path("weft")));
  qApp->setStyleSheet(style_sheet());
}

QIcon icon(const QString& name) { return QIcon(new ThemedIcon(icon_path(name))); }

QIcon analysis_icon(const std::string& name) {
  return icon(QFile::exists(icon_path(to_qt(name))) ? to_qt(name) : "hub");
}

QToolButton* icon_button(const QString& name, const QString& purpose) {
  auto* const button = new QToolButton;
  button->setIcon(icon(name));
  button->setIconSize({18, 18});
  button->setAccessibleName(purpose);
  set_plain_tooltip(button, purpose);
  return button;
}

void set_font(QPainter& painter, double pixels, bool bold) {
  QFont font = painter.font();
  font.setPixelSize(std::max(1, qRound(pixels)));
  font.setBold(bold);
  painter.setFont(font);
}

void paint_swatch(QPainter& painter, QPointF centre, const QColor& colour) {
  painter.save();
  painter.setPen(Qt::NoPen);
  painter.setBrush(colour);
  painter.drawEllipse(centre, 5.5, 5.5);
  painter.restore();
}

}  // namespace weft
