#pragma once

class QWidget;

namespace weft {

class Document;

/// A card for each orbit, with its graphlet drawn. It shows while the result is one of orbits.
QWidget* create_orbit_cards(Document& document);

}  // namespace weft
