#pragma once

#include <string>
#include <utility>
#include <vector>

class QWidget;

namespace weft {

class Presentation;

/// Whether the result on show compares two groupings that are both still there.
bool has_cross_table(const Presentation& presentation);

/// How many vertices each two groups share, while that is so. A click on a cell selects them.
QWidget* create_cross_table(Presentation& presentation);

/// Selects the vertices that are in all of these groups, each given by its column and its name.
void select_groups(Presentation& presentation,
                   const std::vector<std::pair<std::string, std::string>>& groups);

}  // namespace weft
