#pragma once

// Pages of SVG and PDF, on which a painter works in pixels, and pages for a browser.

#include <QByteArray>
#include <QJsonObject>
#include <QPdfWriter>
#include <QSvgGenerator>
#include <memory>
#include <string>

namespace weft {

inline constexpr int kPixelsPerInch = 96;

std::unique_ptr<QSvgGenerator> open_svg(QIODevice& file, QSize size, int dots_per_inch,
                                        const std::string& title);
std::unique_ptr<QPdfWriter> open_pdf(QIODevice& file, QSize size, int dots_per_inch);

/// One file that needs no other, from NAME.html and NAME.js in resources/web, in the theme's
/// colours. The script finds `data` as `data`.
QByteArray web_page(const QString& name, const QString& title, const QJsonObject& data);

/// For the `src` of an image.
QString data_url(const QString& type, const QByteArray& bytes);

}  // namespace weft
