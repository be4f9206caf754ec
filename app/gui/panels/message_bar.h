#pragma once

#include <QFrame>
#include <QTimer>

class QLabel;
class QPushButton;

namespace weft {

class Document;

/// A card over the canvas for failures, which stay until dismissed, and for the notes on a graph
/// just read, which fade. It never blocks, and its text can be copied.
class MessageBar : public QFrame {
 public:
  explicit MessageBar(Document& document);

 private:
  void show_message(const QString& icon_name, const QString& title, const QString& text);

  QLabel* icon_;
  QLabel* title_;
  QLabel* text_;
  QPushButton* way_out_;
  QTimer expiry_;
};

}  // namespace weft
