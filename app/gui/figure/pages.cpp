#include "app/gui/figure/pages.h"

#include <QFile>
#include <QJsonDocument>
#include <stdexcept>

#include "app/gui/model/text.h"
#include "app/gui/theme.h"
#include "render/palette.h"

namespace weft {
namespace {

QByteArray web_resource(const QString& name) {
  QFile file(":/web/" + name);
  if (!file.open(QIODevice::ReadOnly)) throw std::logic_error("a part of the web page is missing");
  return file.readAll();
}

}  // namespace

std::unique_ptr<QSvgGenerator> open_svg(QIODevice& file, QSize size, int dots_per_inch,
                                        const std::string& title) {
  auto page = std::make_unique<QSvgGenerator>();
  page->setOutputDevice(&file);
  page->setResolution(dots_per_inch);
  page->setSize(size);
  page->setViewBox(QRect({}, size));
  page->setTitle(title.empty() ? "Graph" : one_line(to_qt(title)));
  page->setDescription("Drawn by Weft");
  return page;
}

std::unique_ptr<QPdfWriter> open_pdf(QIODevice& file, QSize size, int dots_per_inch) {
  auto page = std::make_unique<QPdfWriter>(&file);
  page->setResolution(dots_per_inch);
  page->setPageSize(
      QPageSize(QSizeF(size) / dots_per_inch, QPageSize::Inch, {}, QPageSize::ExactMatch));
  page->setPageMargins({});
  page->setCreator("Weft");
  return page;
}

QByteArray web_page(const QString& name, const QString& title, const QJsonObject& data) {
  const QString colours =
      QString(
          ":root { --canvas: %1; --chrome: %2; --raised: %3; --border: %4; --text: %5; --faint: "
          "%6; --accent: %7; }\n")
          .arg(to_qt(canvas_palette().background).name(), theme::kChrome.name(),
               theme::kRaised.name(), theme::kBorder.name(), theme::kText.name(),
               theme::kFaintText.name(), theme::kAccent.name());
  // With no < in it, nothing in the data can end its element.
  const QByteArray json =
      QJsonDocument(data).toJson(QJsonDocument::Compact).replace("<", "\\u003c");
  return "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
         "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
         "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src "
         "data:; "
         "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n<title>" +
         one_line(title).toHtmlEscaped().toUtf8() + "</title>\n<style>\n" + colours.toUtf8() +
         web_resource("common.css") + "</style>\n" + web_resource(name + ".html") +
         R"(<script type="application/json" id="data">)" + json +
         "</script>\n<script>\n'use strict';\nconst byId = id => document.getElementById(id);\n"
         "const data = JSON.parse(byId('data').textContent);\n" +
         web_resource(name + ".js") + "</script>\n</html>\n";
}

QString data_url(const QString& type, const QByteArray& bytes) {
  return "data:" + type + ";base64," + bytes.toBase64();
}

}  // namespace weft
