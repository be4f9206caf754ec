#pragma once

#include <QWidget>

class QAction;
class QLabel;
class QTabBar;
class QToolButton;

namespace weft {

class Canvas;
class ColourBar;
class Document;
class Inspection;

/// Shows how a mining result came about: its gallery, or an embedding list with its views.
class EmbeddingInspector : public QWidget {
 public:
  EmbeddingInspector(Document& document, Canvas& canvas);

 private:
  QWidget* create_list_page();
  QLayout* create_buttons();
  QToolButton* create_menu_button();
  /// Takes room from the canvas for a table that is cut off.
  void widen();
  void show_listing();
  void show_place();

  Document& document_;
  Inspection& inspection_;
  QWidget* gallery_;
  QWidget* list_page_ = nullptr;
  QWidget* clique_page_ = nullptr;
  QToolButton* back_ = nullptr;
  QLabel* scope_ = nullptr;
  ColourBar* bar_ = nullptr;
  QTabBar* tabs_ = nullptr;
  QToolButton* parent_ = nullptr;
  QToolButton* child_ = nullptr;
  QToolButton* step_ = nullptr;
  QAction* follow_ = nullptr;
  QAction* narrow_ = nullptr;
  QAction* check_ = nullptr;
  int widest_asked_ = 0;
  bool zoomed_ = false;  // by choosing a row
};

}  // namespace weft
