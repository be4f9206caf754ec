#include "render/density_pass.h"

#include <QOpenGLFunctions>
#include <cmath>

#include "render/density_kernels.h"
#include "render/shader.h"

namespace weft {
namespace {

QOpenGLFunctions& gl() { return *QOpenGLContext::currentContext()->functions(); }

}  // namespace

DensityPass::DensityPass(Context& context, DisplayPath& path)
    : context_(context), texels_(context, path, QOpenGLBuffer::PixelUnpackBuffer) {
  build_program(program_, {"whole_view.vert", "density.frag"});
  no_attributes_.create();
  gl().glGenTextures(1, &texture_);
  gl().glBindTexture(GL_TEXTURE_2D, texture_);
  gl().glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  gl().glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

DensityPass::~DensityPass() {
  if (QOpenGLContext::currentContext() != nullptr) gl().glDeleteTextures(1, &texture_);
}

void DensityPass::set_cells(Slice<InkCell> cells, const Projection& projection) {
  typical_log_density_ = typical_log_density(context_, cells);
  // An edge is one device pixel wide, so among finer pixels it must be brighter to show as much.
  gain_ = std::pow(projection.pixel_ratio, 0.35F);
  texels_.fill<Rgba>(cells.count,
                     [&](Rgba* texels) { write_density_texels(context_, cells, texels); });

  gl().glBindTexture(GL_TEXTURE_2D, texture_);
  if (const QSize size(projection.width, projection.height); size != size_) {
    size_ = size;
    gl().glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.width(), size.height(), 0, GL_RGBA,
                      GL_UNSIGNED_BYTE, nullptr);
  }
  texels_.gl().bind();
  gl().glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size_.width(), size_.height(), GL_RGBA,
                       GL_UNSIGNED_BYTE, nullptr);
  texels_.gl().release();
}

void DensityPass::draw(float opacity) {
  program_.bind();
  program_.setUniformValue("code_scale", kDensityCodeScale);
  program_.setUniformValue("typical_log_density", typical_log_density_);
  program_.setUniformValue("gain", gain_);
  program_.setUniformValue("opacity", opacity);
  program_.setUniformValue("last_row", size_.height() - 1);
  gl().glBindTexture(GL_TEXTURE_2D, texture_);
  const QOpenGLVertexArrayObject::Binder bound(&no_attributes_);
  gl().glDrawArrays(GL_TRIANGLES, 0, 3);
}

}  // namespace weft
