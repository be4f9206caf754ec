#pragma once

// Maximal cliques, trusses and orbits, straight from their definitions.

#include "tests/exhaustive/answers.h"

namespace weft::test {

void check_maximal_cliques(const Trial& trial);
void check_truss(const Trial& trial);
void check_orbits(const Trial& trial);

}  // namespace weft::test
