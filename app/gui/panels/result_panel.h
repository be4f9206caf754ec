#pragma once

#include <QWidget>

class QComboBox;
class QFormLayout;
class QLabel;
class QPushButton;
class QToolButton;
class QVBoxLayout;

namespace weft {

class Actions;
class Document;

/// Chooses among the results so far, and shows one: its facts, then its legend or inspector.
class ResultPanel : public QWidget {
 public:
  explicit ResultPanel(Actions& actions);

  QSize sizeHint() const override;

 private:
  QLayout* create_header();
  void list_findings();
  void show_finding();
  void show_facts();
  void show_tables();
  void export_table();

  Actions& actions_;
  Document& document_;
  QComboBox* findings_;
  QToolButton* rerun_;
  QToolButton* export_;
  QToolButton* forget_;
  QFormLayout* facts_;
  QLabel* definition_;
  QLabel* warnings_;
  QPushButton* refresh_;
  QPushButton* light_;
  QComboBox* columns_;
  QVBoxLayout* tables_;
  QVBoxLayout* layout_;
};

}  // namespace weft
