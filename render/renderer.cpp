#include "render/renderer.h"

#include <QOpenGLContext>
#include <QOpenGLExtraFunctions>
#include <QOpenGLFramebufferObject>
#include <algorithm>
#include <array>
#include <cmath>

#include "render/look_kernels.h"
#include "render/palette.h"
#include "render/shader.h"

namespace weft {
namespace {

/// What OpenGL without a graphics card can draw and still follow the mouse.
constexpr std::size_t kMostSoftwareVertices = 50'000;

QOpenGLExtraFunctions& gl() { return *QOpenGLContext::currentContext()->extraFunctions(); }

GLuint bound_framebuffer() {
  GLint framebuffer = 0;
  gl().glGetIntegerv(GL_FRAMEBUFFER_BINDING, &framebuffer);
  return framebuffer;
}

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
      technique_(options.edges),
      path_(choose_path(scene.context(), options)),
      software_gl_(is_software(path_.gl_renderer)),
      density_pass_(scene.context(), path_),
      density_(scene.context()),
      edges_(scene.context(), path_),
      lit_edges_(scene.context(), path_),
      vertices_(scene.context(), path_),
      rings_(scene.context(), path_) {}

Renderer::~Renderer() = default;

double Renderer::draw(const Frame& frame) {
  begin_frame(frame.projection);
  if (!scene_.ready()) return 1;

  const std::size_t total = scene_.stack().count;
  const bool crowded = software_gl_ && total > kMostSoftwareVertices;
  double share = update_edges(frame);
  if (crowded) share = (share + (share == 1 ? update_still(frame) : 0)) / 2;
  if (crowded && share == 1) {
    show_still();
  } else {
    const std::size_t foremost = crowded ? total - kMostSoftwareVertices : 0;
    draw_edges(frame);
    draw_stack(frame, foremost, total, true);
  }
  draw_rings(frame);
  gl().glDisable(GL_BLEND);
  gl().glUseProgram(0);
  return share;
}

bool Renderer::edges_are_lines() const {
  const std::size_t count = scene_.edges().count;
  if (technique_ == EdgeTechnique::kAutomatic) return count <= kMostLines;
  return technique_ == EdgeTechnique::kLines || count == 0;
}

double Renderer::update_edges(const Frame& frame) {
  const Slice<Edge> edges = scene_.edges();
  const bool moved = edges_stamp_.update(scene_.unlit_revision(), frame.projection);
  if (moved) {
    const Lines near = edges_are_lines() ? Lines() : scene_.close_up_lines(frame.projection);
    close_up_ = !near.edges.empty();
    edges_.set_edges(scene_.unlit_arrays(),
                     close_up_ ? Slice<Edge>{near.edges.data(), near.edges.size()}
                               : scene_.lines(edges_are_lines()),
                     close_up_ ? near.looks.data() : scene_.line_looks(), frame.projection);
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
  if (!edges_are_lines()) {
    gl().glDisable(GL_BLEND);
    density_pass_.draw(scene_.edge_opacity());
    gl().glEnable(GL_BLEND);
  }
  mark_pass_.draw_lines(
      edges_, frame.projection,
      close_up_ ? scene_.close_up_style(frame.projection) : scene_.line_style(frame.projection));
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
    lit_edges_.set_edges(scene_.arrays(), edges, nullptr, frame.projection);
  }
  mark_pass_.draw_lines(lit_edges_, frame.projection, scene_.lit_line_style(frame.projection));
}

double Renderer::update_still(const Frame& frame) {
  const std::size_t total = scene_.stack().count;
  if (still_stamp_.update(scene_.revision(), frame.projection)) still_vertices_ = 0;
  if (frame.refine && still_vertices_ < total) {
    const GLuint target = bound_framebuffer();
    const QSize size(frame.projection.width, frame.projection.height);
    if (!still_ || still_->size() != size)
      still_ = std::make_unique<QOpenGLFramebufferObject>(size);
    gl().glBindFramebuffer(GL_FRAMEBUFFER, still_->handle());
    if (still_vertices_ == 0) {
      begin_frame(frame.projection);
      draw_edges(frame);
    }
    const std::size_t begin = still_vertices_;
    still_vertices_ = std::min(begin + kMostSoftwareVertices, total);
    draw_stack(frame, begin, still_vertices_, lit_from() >= begin && lit_from() < still_vertices_);
    gl().glBindFramebuffer(GL_FRAMEBUFFER, target);
  }
  return static_cast<double>(still_vertices_) / static_cast<double>(total);
}

void Renderer::show_still() {
  const GLuint target = bound_framebuffer();
  const QSize size = still_->size();
  gl().glBindFramebuffer(GL_READ_FRAMEBUFFER, still_->handle());
  gl().glBlitFramebuffer(0, 0, size.width(), size.height(), 0, 0, size.width(), size.height(),
                         GL_COLOR_BUFFER_BIT, GL_NEAREST);
  gl().glBindFramebuffer(GL_READ_FRAMEBUFFER, target);
}

void Renderer::draw_rings(const Frame& frame) {
  std::vector<Vertex> ringed = scene_.highlight().ringed;
  if (frame.hovered != kNoVertex) ringed.push_back(frame.hovered);
  const Buffer<Vertex> list = upload(scene_.context(), ringed);
  rings_.set_vertices(scene_.arrays(), {list.data(), list.size()}, frame.projection);
  mark_pass_.draw_rings(rings_, frame.projection);
}

}  // namespace weft
