#pragma once

// The summary, the spectral centralities, constraint and groups, straight from their definitions.

#include "tests/exhaustive/answers.h"

namespace weft::test {

void check_summary(const Trial& trial);
void check_eigenvector(const Trial& trial);
void check_hits(const Trial& trial);
void check_constraint(const Trial& trial);
void check_groups(const Trial& trial);
void check_compare(const Trial& trial);

}  // namespace weft::test
