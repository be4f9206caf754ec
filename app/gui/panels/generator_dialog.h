#pragma once

#include <QDialog>
#include <vector>

#include "engine/graph/generators.h"

class QComboBox;
class QFormLayout;
class QLabel;
class QSpinBox;

namespace weft {

class Document;

/// Opens a graph from any of the generators. It deletes itself when closed.
class GeneratorDialog : public QDialog {
 public:
  GeneratorDialog(Document& document, QWidget* parent);

  void accept() override;

 private:
  void show_kind();
  std::string spec() const;

  Document& document_;
  std::vector<GeneratorHelp> generators_;
  QFormLayout* form_;
  QComboBox* kind_;
  QLabel* meaning_;
  std::vector<QSpinBox*> numbers_;
  QSpinBox* seed_;
};

}  // namespace weft
