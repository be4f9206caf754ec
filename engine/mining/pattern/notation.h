#pragma once

// Patterns as text: "a-b-c-a", with labels "a:red-b:blue", and with an edge label "a-[likes]-b".
// "a->b" is an arc, "a!-b" forbids an edge, and "a:red|blue" takes either label.
// Commas separate chains. A word with other signs in it goes in double quotes.

#include <string>
#include <string_view>

#include "engine/mining/pattern/pattern.h"

namespace weft {

/// Throws UsageError, naming the place. The pattern may be in several pieces.
NamedPattern parse_pattern(std::string_view text);

/// Text that parse_pattern() reads as the same pattern, perhaps with its vertices in another order.
std::string pattern_text(const NamedPattern& pattern);

/// Why Weft cannot look for this pattern, or an empty string.
std::string pattern_problem(const NamedPattern& pattern);

}  // namespace weft
