#pragma once

class QWidget;

namespace weft {

class Document;
class TimeRange;

/// The plot and the table of a result for each period, while one is on show. A click on a period
/// shows it.
QWidget* create_period_view(Document& document, TimeRange& range);

}  // namespace weft
