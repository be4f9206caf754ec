#pragma once

#include <string>

namespace weft {

enum class EdgeTechnique {
  kAutomatic,  ///< Lines for a small graph, density for a large one.
  kLines,
  kDensity,
};

struct RenderOptions {
  bool force_copy = false;
  EdgeTechnique edges = EdgeTechnique::kAutomatic;
  bool keeps_picture = true;  ///< False where the camera will not move.
  bool only_density = false;  ///< And the land under it. A vector picture adds the rest.
};

/// How the kernels' output reaches OpenGL.
struct DisplayPath {
  bool interop = false;
  std::string why_copy;
  std::string gl_renderer;  ///< As the driver names it.

  bool operator==(const DisplayPath&) const = default;
};

}  // namespace weft
