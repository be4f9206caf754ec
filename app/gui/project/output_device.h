#pragma once

#include <QIODevice>
#include <atomic>
#include <exception>

#include "engine/io/output_file.h"

class QImage;

namespace weft {

class Inputs;

/// An OutputFile for encoders that write to a QIODevice. Some of them ignore a failed write, so the
/// failure is kept, and commit() throws it.
class OutputDevice : public QIODevice {
 public:
  /// Throws if the file cannot be written, or is one of `inputs`.
  OutputDevice(const QString& path, const Inputs& inputs);

  bool isSequential() const override { return true; }

  void write_png(const QImage& image);
  /// Throws InputError if a write has failed, or else if the encoder has.
  void check(bool encoded = true) const;
  void commit();
  /// Makes writes fail, which ends an encoder on another thread early.
  void abandon() { abandoned_ = true; }

 protected:
  qint64 readData(char* /*data*/, qint64 /*size*/) override { return -1; }
  qint64 writeData(const char* data, qint64 size) override;

 private:
  OutputFile file_;
  std::exception_ptr failure_;
  std::atomic<bool> abandoned_ = false;
};

}  // namespace weft
