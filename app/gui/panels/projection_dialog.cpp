#include "app/gui/panels/projection_dialog.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

#include "app/gui/widgets/forms.h"
#include "app/gui/widgets/text.h"
#include "engine/core/text.h"
#include "engine/graph/sides.h"

namespace weft {
namespace {

/// "254 vertices, such as Adams, Allen".
QString describe_side(const Graph& graph, const std::vector<std::uint8_t>& sides, unsigned side) {
  QStringList examples;
  for (Vertex vertex = 0; vertex < sides.size() && examples.size() < 2; ++vertex) {
    if (sides[vertex] == side) examples << one_line(to_qt(graph.display_name(vertex))).left(24);
  }
  return counted_text(std::ranges::count(sides, side), "vertex", "vertices") + ", such as " +
         examples.join(", ");
}

}  // namespace

ProjectionDialog::ProjectionDialog(Document& document, QWidget* parent)
    : QDialog(parent),
      document_(document),
      sides_(choice_list("Side")),
      weights_(choice_list("Weight", {"The number of shared neighbours",
                                      "Their share of all the neighbours (Jaccard)"})),
      least_(new QLineEdit),
      size_(paragraph({}, "faint")) {
  setAttribute(Qt::WA_DeleteOnClose);
  setObjectName("projection_dialog");
  setWindowTitle("Project onto One Side");
  setMinimumWidth(540);
  const std::vector<std::uint8_t> sides = sides_of(document.graph());
  for (const unsigned side : {1, 2}) sides_->addItem(describe_side(document.graph(), sides, side));
  least_->setAccessibleName("Least weight");
  least_->setPlaceholderText("any");
  auto* const buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  open_ = buttons->addButton("Open", QDialogButtonBox::AcceptRole);
  open_->setDefault(true);

  auto* const form = new QFormLayout(this);
  form->setContentsMargins(20, 18, 20, 16);
  form->setSpacing(10);
  form->addRow(plain_label("Project onto one side", "heading"));
  form->addRow(
      paragraph("Two of its vertices are joined if they share neighbours on the other side."));
  for (QWidget* const field : std::initializer_list<QWidget*>{sides_, weights_, least_})
    add_fields(form, plain_label(field->accessibleName()), {field});
  form->addRow(size_);
  form->addRow(buttons);
  connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  for (QComboBox* const list : {sides_, weights_})
    connect(list, &QComboBox::activated, this, &ProjectionDialog::estimate);
  connect(least_, &QLineEdit::textEdited, this, &ProjectionDialog::estimate);
  estimate();
}

void ProjectionDialog::estimate() {
  const std::string least = least_->text().trimmed().toStdString();
  projection_ = {static_cast<unsigned>(sides_->currentIndex() + 1), weights_->currentIndex() == 1,
                 least.empty() ? 0 : parse_real(least).value_or(NAN)};
  const bool is_valid = projection_.least_weight >= 0 && std::isfinite(projection_.least_weight);
  open_->setEnabled(is_valid);
  size_->setText(is_valid ? "Estimating its size…"
                          : "The least weight must be a number, 0 or more.");
  if (!is_valid) return estimating_.replace(nullptr);
  const auto size = std::make_shared<ProjectionSize>();
  estimating_.replace(document_.run_aside(
      "Estimating the projection", true,
      [size, graph = document_.presentation().shared_graph(),
       projection = projection_](Context& context) {
        *size = estimate_projection(*graph, projection, context.progress());
      },
      [this, size] {
        size_->setText("It will have " + counted_text(size->vertices, "vertex", "vertices") +
                       (size->is_exact ? " and " : " and about ") +
                       counted_text(std::llround(size->edges), "edge", "edges") + '.');
      }));
}

void ProjectionDialog::accept() {
  document_.open_projection(projection_);
  QDialog::accept();
}

}  // namespace weft
