#pragma once

// The ways to show a gallery. Each follows the model, which must outlive it.

#include <functional>

#include "app/gui/mining/gallery_model.h"

class QAbstractItemDelegate;
class QListView;
class QWidget;

namespace weft {

using OpenExhibit = std::function<void(const Exhibit&)>;

/// A list in which a click or Return opens an exhibit. It owns the delegate.
QListView* create_exhibit_list(const QString& name, GalleryModel& model,
                               QAbstractItemDelegate* delegate, const OpenExhibit& open);

/// Each pattern drawn, above one key to their labels.
QWidget* create_cards(GalleryModel& model, const OpenExhibit& open);
/// A bar for each motif's z-score.
QWidget* create_significance_plot(GalleryModel& model, const OpenExhibit& open);

}  // namespace weft
