#pragma once

#include <QImage>
#include <QSaveFile>

struct GifFileType;

namespace weft {

/// An animation that loops. The file appears whole or not at all. Failures throw InputError.
class GifFile {
 public:
  explicit GifFile(const QString& path);
  GifFile(const GifFile&) = delete;
  GifFile& operator=(const GifFile&) = delete;
  ~GifFile();

  /// All frames have the same size, and 32 bits a pixel.
  void add(const QImage& frame, int milliseconds);
  void commit();

 private:
  void check(bool succeeded) const;

  QSaveFile file_;
  GifFileType* gif_ = nullptr;
  QImage last_;
};

}  // namespace weft
