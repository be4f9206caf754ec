#include "app/gui/project/output_device.h"

#include <QImage>

#include "app/gui/project/file_dialogs.h"
#include "engine/core/error.h"
#include "engine/project/inputs.h"

namespace weft {

OutputDevice::OutputDevice(const QString& path, const Inputs& inputs) : file_(native_path(path)) {
  inputs.check_export(native_path(path));
  QIODevice::open(WriteOnly);
}

qint64 OutputDevice::writeData(const char* data, qint64 size) {
  if (abandoned_ || failure_) return -1;
  try {
    file_ << std::string_view(data, size);
    return size;
  } catch (...) {  // it must not pass through an encoder that is written in C
    failure_ = std::current_exception();
    return -1;
  }
}

void OutputDevice::write_png(const QImage& image) {
  constexpr int kQuickCompression = 80;
  check(image.save(this, "PNG", kQuickCompression));
}

void OutputDevice::check(bool encoded) const {
  if (failure_) std::rethrow_exception(failure_);
  if (!encoded) throw InputError(file_.destination(), "the picture could not be encoded");
}

void OutputDevice::commit() {
  check();
  file_.commit();
}

}  // namespace weft
