#include "render/renderer.h"

#include <QOpenGLContext>
#include <QOpenGLExtraFunctions>
#include <algorithm>
#include <array>
#include <cmath>

#include "render/edge_lines.h"
#include "render/look_kernels.h"
#include "render/palette.h"
#include "render/shader.h"

namespace weft {
namespace {

QOpenGLExtraFunctions& gl() { return *QOpenGLContext::currentContext()->extraFunctions(); }

std::string gl_text(GLenum name) {
  const auto* const text = reinterpret_cast<const char*>(gl().glGetString(name));
  return text != nullptr ? text : "";
}

DisplayPath choose_path(const Context& context, const RenderOptions& options) {
  DisplayPath path;
  path.gl_renderer = gl_text(GL_RENDERER);
  if (context.kind() != BackendKind::kCuda) {
    path.why_copy = "the CPU computes the picture";
  } else if (options.force_copy) {
    path.why_copy = "it was asked for";
  } else if (gl_text(GL_VENDOR).find("NVIDIA") == std::string::npos) {
    path.why_copy = "OpenGL runs on another device";
  } else {
    path.interop = true;
  }
  return path;
}

bool is_software(const std::string& gl_renderer) {
  return std::ranges::any_of(std::array{"llvmpipe", "softpipe", "SwiftShader"}, [&](auto name) {
    return gl_renderer.find(name) != std::string::npos;
  });
}

void begin_frame(const Projection& projection) {
  gl().glViewport(0, 0, projection.width, projection.height);
  for (const GLenum unused : {GL_DEPTH_TEST, GL_STENCIL_TEST, GL_SCISSOR_TEST}) {
    gl().glDisable(unused);
  }
  gl().glEnable(GL_PROGRAM_POINT_SIZE);
  gl().glEnable(GL_BLEND);
  gl().glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  gl().glActiveTexture(GL_TEXTURE0);
  const QVector3D background = to_vector(canvas_palette().background);
  gl().glClearColor(background.x(), background.y(), background.z(), 1);
  gl().glClear(GL_COLOR_BUFFER_BIT);
}

}  // namespace

bool Renderer::Stamp::update(std::uint64_t new_revision, const Projection& new_projection) {
  const bool changed = revision != new_revision || projection != new_projection;
  *this = {new_revision, new_projection};
  return changed;
}

Renderer::Renderer(const Scene& scene, const RenderOptions& options)
    : scene_(scene),
      options_(options),
      path_(choose_path(scene.context(), options)),
      software_gl_(is_software(path_.gl_renderer)),
      density_pass_(scene.context(), path_),
      density_(scene.context()),
      edges_(scene.context(), path_),
      lit_edges_(scene.context(), path_),
      vertices_(scene.context(), path_),
      rings_(scene.context(), path_),
      hovered_edge_(scene.context(), path_) {}

Renderer::~Renderer() = default;

double Renderer::draw(const Frame& frame) {
  begin_frame(frame.projection);
  if (!scene_.ready()) return 1;

  const double share = draw_picture(frame);
  if (!options_.only_density) draw_rings(frame);
  gl().glDisable(GL_BLEND);
  gl().glUseProgram(0);
  return share;
}

/// As many as OpenGL can draw and still follow the mouse.
std::size_t Renderer::vertices_per_frame() const { return software_gl_ ? 50'000 : 1'500'000; }

double Renderer::draw_picture(const Frame& frame) {
  const Projection& projection = frame.projection;
  shown_ = 1;
  if (kept_.is_of(scene_.revision(), projection)) {
    kept_.show(projection);
    return 1;
  }
  const bool crowded = scene_.stack().count > vertices_per_frame() && !options_.only_density;
  const bool slow =
      !edges_are_lines() && scene_.edges().count > density_.portion() && options_.keeps_picture;
  const bool stands_in = (crowded || slow) && kept_.serves(scene_.revision(), projection);
  const bool suffices =
      stands_in && !shows_earth(scene_) && kept_.covers(projection, scene_.bounds());
  double share = suffices && !frame.refine ? 0 : update_edges(frame);
  if (share == 1 && !crowded && !(slow && frame.refine)) {
    draw_directly(frame);
    return 1;
  }
  const double drafted = share == 1 && frame.refine ? update_draft(frame) : 0;
  if (drafted == 1) {
    kept_.keep_draft(scene_.revision(), projection);
    kept_.show(projection);
    return 1;
  }
  if (crowded) share = (share + drafted) / 2;
  if (!suffices) draw_directly(frame);
  if (stands_in) kept_.show(projection);
  shown_ = suffices ? 1 : share;
  return share;
}

void Renderer::draw_directly(const Frame& frame) {
  draw_edges(frame);
  const std::size_t total = scene_.stack().count;
  if (!options_.only_density)
    draw_stack(frame, total - std::min(total, vertices_per_frame()), total, true);
}

bool Renderer::edges_are_lines() const {
  const std::size_t count = scene_.edges().count;
  if (options_.edges == EdgeTechnique::kAutomatic) return count <= kMostLines;
  return options_.edges == EdgeTechnique::kLines || count == 0;
}

double Renderer::update_edges(const Frame& frame) {
  const Slice<Edge> edges = scene_.edges();
  const bool moved = edges_stamp_.update(scene_.unlit_revision(), frame.projection);
  if (moved) {
    const EdgeLines lines = lines_in(scene_, frame.projection, edges_are_lines());
    edges_.set_edges(scene_.unlit_arrays(), lines, frame.projection);
    line_style_ = lines.style;
    opacity_of_style_ = scene_.edge_opacity();
  }
  if (edges_are_lines()) {
    density_.release();
    return 1;
  }
  if (moved) density_.restart(frame.projection);
  if (moved || (frame.refine && density_.edges_drawn() < edges.count)) {
    density_.advance(scene_);
    density_pass_.set_cells(density_.cells(), frame.projection);
  }
  return static_cast<double>(density_.edges_drawn()) / static_cast<double>(edges.count);
}

void Renderer::draw_edges(const Frame& frame) {
  // The edges stay well behind the vertices, unless they have something of their own to show.
  const float strongest = scene_.edge_style().colouring.values ? 0.9F : 0.58F;
  earth_pass_.draw(scene_, frame.projection);
  if (!edges_are_lines()) density_pass_.draw(strongest * scene_.edge_opacity());
  if (options_.only_density) return;
  LineStyle style = line_style_;
  if (opacity_of_style_ > 0)
    style.opacity = std::min(style.opacity * scene_.edge_opacity() / opacity_of_style_, 1.F);
  mark_pass_.draw_lines(edges_, frame.projection, style);
}

std::size_t Renderer::lit_from() const {
  return scene_.stack().count - scene_.highlight().lit.size();
}

void Renderer::draw_stack(const Frame& frame, std::size_t begin, std::size_t end,
                          bool with_lit_edges) {
  const std::size_t count = end - begin;
  if (vertices_stamp_.update(scene_.revision(), frame.projection) || begin != first_written_ ||
      count != vertices_.count()) {
    vertices_.set_vertices(scene_.arrays(), {scene_.stack().first + begin, count},
                           frame.projection);
    first_written_ = begin;
  }
  const std::size_t faded = std::clamp(lit_from(), begin, end) - begin;
  mark_pass_.draw_discs(vertices_, frame.projection, 0, faded);
  if (with_lit_edges) draw_lit_edges(frame);
  mark_pass_.draw_discs(vertices_, frame.projection, faded, count);
}

void Renderer::draw_lit_edges(const Frame& frame) {
  Slice<Edge> edges = scene_.lit_edges();
  if (software_gl_) edges.count = std::min(edges.count, kMostLines);
  if (lit_edges_stamp_.update(scene_.revision(), frame.projection)) {
    const EdgeLines lines = lit_lines(scene_, edges, frame.projection);
    lit_edges_.set_edges(scene_.arrays(), lines, frame.projection);
    lit_line_style_ = lines.style;
  }
  mark_pass_.draw_lines(lit_edges_, frame.projection, lit_line_style_);
}

double Renderer::update_draft(const Frame& frame) {
  const std::size_t total = scene_.stack().count;
  if (draft_stamp_.update(scene_.revision(), frame.projection) || drafted_vertices_ == total)
    drafted_vertices_ = 0;
  kept_.begin_draft(frame.projection);
  if (drafted_vertices_ == 0) {
    begin_frame(frame.projection);
    draw_edges(frame);
  }
  const std::size_t begin = drafted_vertices_;
  drafted_vertices_ = std::min(begin + vertices_per_frame(), total);
  draw_stack(frame, begin, drafted_vertices_,
             lit_from() >= begin && lit_from() < drafted_vertices_);
  kept_.end_draft();
  return static_cast<double>(drafted_vertices_) / static_cast<double>(total);
}

void Renderer::draw_rings(const Frame& frame) {
  if (frame.hovered_edge) {
    const Buffer<Edge> edge = upload(scene_.context(), &*frame.hovered_edge, 1);
    const EdgeLines line = lit_lines(scene_, {edge.data(), 1}, frame.projection);
    hovered_edge_.set_edges(scene_.unlit_arrays(), line, frame.projection);
    mark_pass_.draw_lines(hovered_edge_, frame.projection, line.style);
  }
  std::vector<Vertex> ringed = scene_.highlight().ringed;
  if (frame.hovered != kNoVertex) ringed.push_back(frame.hovered);
  const Buffer<Vertex> list = upload(scene_.context(), ringed);
  rings_.set_vertices(scene_.arrays(), {list.data(), list.size()}, frame.projection);
  mark_pass_.draw_rings(rings_, frame.projection);
}

}  // namespace weft
