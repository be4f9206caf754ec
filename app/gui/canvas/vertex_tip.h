#pragma once

#include <QFrame>

#include "render/geometry.h"

class QLabel;

namespace weft {

class Presentation;

/// The card that describes the vertex or the edge under the pointer.
class VertexTip : public QFrame {
 public:
  explicit VertexTip(QWidget* canvas);

  void describe(const Presentation& presentation, Vertex vertex);
  void describe(const Presentation& presentation, Edge edge);
  /// Shows it beside `pointer`, on whichever side has room.
  void show_at(QPoint pointer);

 private:
  void set_texts(const QString& name, const QStringList& lines);

  QLabel* name_;
  QLabel* details_;
};

}  // namespace weft
