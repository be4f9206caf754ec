#pragma once

#include <QDialog>
#include <functional>
#include <vector>

#include "app/gui/model/document.h"

class QFormLayout;
class QLabel;
class QLineEdit;
class QPushButton;

namespace weft {

class TimeRange;

/// The defaults, with the selected vertices filled in: one for each parameter that takes a vertex,
/// in the order of picking, and all of them for one that takes several.
Request request_for_selection(const Analysis& analysis, const Presentation& presentation);

/// The form for any analysis in the catalogue. It deletes itself when closed.
class AnalysisDialog : public QDialog {
 public:
  AnalysisDialog(Document& document, const Analysis& analysis, const Request& initial,
                 QWidget* parent);

  /// Offers to run it for each period, if the graph has times.
  void offer_periods(const TimeRange& range, const std::string& every = {});
  /// Has its button do something else than run the analysis.
  void set_purpose(const QString& button, std::function<void(const Request&)> use);
  /// Runs the analysis, or stays open and says which value is wrong.
  void accept() override;

 private:
  struct Field {
    const Parameter* parameter;
    std::function<QString()> text;
  };

  QWidget* add_field(const Parameter& parameter, const QString& value);
  QWidget* add_two_groupings(const Parameter& parameter, const QString& value);
  /// Each method of layout has parameters of its own.
  void show_fields_by_method(QFormLayout* form);
  bool applies(const Field& field) const;
  Request read_request() const;

  Document& document_;
  const Analysis& analysis_;
  std::vector<Field> fields_;
  Periods periods_;
  QLineEdit* seed_;
  QLabel* problem_;
  QPushButton* button_ = nullptr;
  std::function<void(const Request&)> use_;
};

}  // namespace weft
