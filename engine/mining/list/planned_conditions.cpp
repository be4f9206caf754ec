#include "engine/mining/list/planned_conditions.h"

namespace weft {

PlannedConditions::PlannedConditions(std::vector<Condition> given,
                                     const std::vector<unsigned>& order)
    : all(std::move(given)), columns_(all.size()), places_(all.size()) {
  for (std::size_t index = 0; index < all.size(); ++index) {
    const expression::Program& program = all[index].program;
    for (const Column& column : program.columns) columns_[index].push_back(column.on_host());
    unsigned last_place = 0;
    for (const unsigned vertex : all[index].vertex_of) {
      places_[index].push_back(std::ranges::find(order, vertex) - order.begin());
      last_place = std::max(last_place, places_[index].back());
    }
    on_host.push_back({{program.code.data(), static_cast<std::uint32_t>(program.code.size()),
                        program.constants.data(), columns_[index].data()},
                       places_[index].data(),
                       last_place});
  }
}

}  // namespace weft
