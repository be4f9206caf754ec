#pragma once

// After a fault, a GPU gives nothing back. So results keep a copy of their columns on the host.

#include "engine/project/project.h"

namespace weft {

// These do nothing on the CPU.
void keep_spare_values(Context& context, Result& result);
void keep_spare_values(Context& context, Project& project);

/// Makes the copies the results' own values, for a CPU context to read. Embeddings are dropped.
void use_spare_values(Project& project);

}  // namespace weft
