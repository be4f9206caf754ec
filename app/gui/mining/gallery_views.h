#pragma once

// The ways to show a gallery. Each follows the model, which must outlive it.

#include <functional>

#include "app/gui/mining/gallery_model.h"

class QWidget;

namespace weft {

using OpenExhibit = std::function<void(const Exhibit&)>;

/// Each pattern drawn, above one key to their labels.
QWidget* create_cards(GalleryModel& model, const OpenExhibit& open);
/// A bar for each motif's z-score.
QWidget* create_significance_plot(GalleryModel& model, const OpenExhibit& open);

}  // namespace weft
