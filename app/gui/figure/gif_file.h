#pragma once

#include <QImage>

#include "app/gui/project/output_device.h"

struct GifFileType;

namespace weft {

/// An animation that loops. The file appears whole or not at all. Failures throw InputError.
class GifFile {
 public:
  GifFile(const QString& path, const Inputs& inputs) : file_(path, inputs) {}
  GifFile(const GifFile&) = delete;
  GifFile& operator=(const GifFile&) = delete;
  ~GifFile();

  /// All frames have the same size, and 32 bits a pixel.
  void add(const QImage& frame, int milliseconds);
  void commit();

 private:
  OutputDevice file_;
  GifFileType* gif_ = nullptr;
  QImage last_;
};

}  // namespace weft
