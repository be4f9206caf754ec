#include "render/earth.h"

#include <QDataStream>
#include <QFile>
#include <QOpenGLFunctions>
#include <QPainter>

#include "engine/layout/globe.h"
#include "render/palette.h"
#include "render/scene.h"
#include "render/shader.h"

namespace weft {
namespace {

struct Coast {
  QPolygonF flat;  ///< Longitudes, and Mercator's y.
  QRectF extent;
};

/// From a shapefile of polygons.
std::vector<Coast> read_coasts(const QString& path) {
  constexpr int kHeaderBytes = 100;
  QFile file(path);
  std::vector<Coast> coasts;
  if (!file.open(QIODevice::ReadOnly)) return coasts;
  QDataStream stream(&file);
  stream.setByteOrder(QDataStream::LittleEndian);
  stream.skipRawData(kHeaderBytes);
  while (!stream.atEnd()) {
    qint32 type = 0;
    qint32 rings = 0;
    qint32 points = 0;
    stream.skipRawData(8);  // the record's number and length
    stream >> type;
    if (type == 0) continue;
    stream.skipRawData(32);  // its bounding box
    stream >> rings >> points;
    std::vector<qint32> starts(rings + 1, points);
    for (qint32 ring = 0; ring < rings; ++ring) stream >> starts[ring];
    for (qint32 ring = 0; ring < rings; ++ring) {
      QPolygonF flat(starts[ring + 1] - starts[ring]);
      for (QPointF& point : flat) {
        stream >> point.rx() >> point.ry();
        point.ry() = mercator(static_cast<float>(point.y()));
      }
      coasts.push_back({flat, flat.boundingRect()});
    }
  }
  return coasts;
}

const std::vector<Coast>& coasts_for(float pixels_per_degree) {
  static const std::vector<Coast> coarse = read_coasts(":/earth/ne_110m_land.shp");
  if (pixels_per_degree < 7) return coarse;
  static const std::vector<Coast> fine = read_coasts(":/earth/ne_50m_land.shp");
  return fine;
}

QPointF to_qt(Point point) { return {point.x, point.y}; }
QColor to_qt(Rgba colour) { return {colour.red, colour.green, colour.blue}; }

/// What lies outside the `frame` goes to its border, since SVG is written with no clipping.
template <class Place>
void add_coast(QPainterPath& land, const Coast& coast, const QRectF& frame, Place place) {
  QPolygonF outline;
  for (const QPointF& point : coast.flat) {
    const QPointF pixel =
        place(Point{static_cast<float>(point.x()), static_cast<float>(point.y())});
    const QPointF within(std::clamp(pixel.x(), frame.left(), frame.right()),
                         std::clamp(pixel.y(), frame.top(), frame.bottom()));
    if (outline.empty() || (within - outline.back()).manhattanLength() > 1) outline << within;
  }
  if (outline.size() < 3) return;
  land.addPolygon(outline);
  land.closeSubpath();
}

}  // namespace

bool shows_earth(const Scene& scene) {
  return scene.map() && scene.ready() && scene.appearance().coastlines && !coasts_for(0).empty();
}

QPainterPath land_in(const Scene& scene, const Projection& projection) {
  const MapFrame map = scene.map().value_or(MapFrame());
  const double margin = 4 * projection.pixel_ratio;
  const QRectF view =
      QRectF(0, 0, projection.width, projection.height).adjusted(-margin, -margin, margin, margin);
  QPainterPath land;
  if (scene.in_space()) {
    const Eye eye = scene.eye();
    for (const Coast& coast : coasts_for(projection.scale * kGlobeRadius * kRadiansPerDegree)) {
      bool is_seen = false;
      QPainterPath own;
      add_coast(own, coast, view, [&](Point flat) {
        const Point3 at = kGlobeRadius * on_sphere(flat.x - map.centre, latitude_at(flat.y));
        const Point seen = eye.project(at);
        const bool is_near = eye.nearness(at) >= eye.horizon();
        is_seen = is_seen || is_near;
        return to_qt(projection(is_near ? seen : eye.outline() / norm(seen) * seen));
      });
      if (is_seen) land.addPath(own);
    }
    return land;
  }
  // Antarctica is left out, unless some vertex is that far south.
  const float south = std::max(map.floor, std::min(mercator(-58), scene.bounds().low.y - 2));
  const QRectF frame = view & QRectF(to_qt(projection({map.centre - 180, 180})),
                                     to_qt(projection({map.centre + 180, south})));
  for (const Coast& coast : coasts_for(projection.scale)) {
    for (const float turn : {-360.F, 0.F, 360.F, 720.F}) {
      const auto place = [&](Point flat) { return to_qt(projection({flat.x + turn, flat.y})); };
      const auto corner = [&](QPointF flat) {
        return place({static_cast<float>(flat.x()), static_cast<float>(flat.y())});
      };
      if (frame.intersects(
              QRectF(corner(coast.extent.bottomLeft()), corner(coast.extent.topRight()))))
        add_coast(land, coast, frame, place);
    }
  }
  return land;
}

void paint_earth(QPainter& painter, const Scene& scene, const Projection& projection) {
  if (!shows_earth(scene)) return;
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(to_qt(canvas_palette().coast), projection.pixel_ratio, Qt::SolidLine,
                      Qt::FlatCap, Qt::BevelJoin));
  painter.setBrush(to_qt(canvas_palette().land));
  painter.drawPath(land_in(scene, projection));
  painter.setBrush(Qt::NoBrush);
  const double radius = scene.eye().outline() * projection.scale;
  if (scene.in_space()) painter.drawEllipse(to_qt(projection({0, 0})), radius, radius);
  painter.restore();
}

EarthPass::EarthPass() {
  build_program(program_, {"whole_view.vert", "image.frag"});
  no_attributes_.create();
}

void EarthPass::draw(const Scene& scene, const Projection& projection) {
  if (!shows_earth(scene)) return texture_.reset();
  if (!texture_ || projection != projection_ || scene.unlit_revision() != revision_) {
    QImage image(projection.width, projection.height, QImage::Format_RGB32);
    if (image.isNull()) throw std::bad_alloc();
    image.fill(to_qt(canvas_palette().background));
    QPainter painter(&image);
    paint_earth(painter, scene, projection);
    painter.end();
    texture_ = std::make_unique<QOpenGLTexture>(image, QOpenGLTexture::DontGenerateMipMaps);
    texture_->setMinMagFilters(QOpenGLTexture::Nearest, QOpenGLTexture::Nearest);
    projection_ = projection;
    revision_ = scene.unlit_revision();
  }
  program_.bind();
  texture_->bind();
  const QOpenGLVertexArrayObject::Binder bound(&no_attributes_);
  QOpenGLContext::currentContext()->functions()->glDrawArrays(GL_TRIANGLES, 0, 3);
}

}  // namespace weft
