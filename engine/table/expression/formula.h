#pragma once

#include "engine/table/expression/program.h"

namespace weft {

/// A formula's value for each row of `scope`, or none where it fails. Throws UsageError as
/// rows_where() does.
Column formula_column(Context& context, std::string name, std::string_view formula,
                      const expression::Scope& scope);

namespace expression {
std::vector<std::string> function_names();
}

}  // namespace weft
