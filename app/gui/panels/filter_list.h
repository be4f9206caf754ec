#pragma once

#include <QWidget>

#include "engine/explore/filter.h"

class QFormLayout;

namespace weft {

class Document;

/// The stack of filters, with what each leaves. Each can be switched off, negated or joined by
/// "or".
class FilterList : public QWidget {
  Q_OBJECT

 public:
  explicit FilterList(Document& document);

  void refresh();

 signals:
  void edit_wanted(const weft::Filter& filter);

 private:
  void add_row(const Filter& filter, std::size_t index);

  Document& document_;
  QFormLayout* rows_;
};

}  // namespace weft
