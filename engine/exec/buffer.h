#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "engine/exec/context.h"

namespace weft {

/// An array in a back end's memory, uninitialised at first and aligned to 64 bytes.
/// On CUDA, data() is a device pointer.
template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Buffer() = default;
  Buffer(Context& context, std::size_t size)
      : owner_(context.shared_from_this()), size_(size), capacity_(size) {
    if (size != 0) data_ = static_cast<T*>(context.allocate(bytes()));
  }
  Buffer(Buffer&& other) noexcept { swap(other); }
  Buffer& operator=(Buffer&& other) noexcept {
    Buffer(std::move(other)).swap(*this);
    return *this;
  }
  ~Buffer() {
    if (data_ != nullptr) owner_->deallocate(data_, capacity_ * sizeof(T));
  }

  T* data() { return data_; }
  const T* data() const { return data_; }
  // A kernel can capture a span.
  operator std::span<T>() { return {data_, size_}; }
  operator std::span<const T>() const { return {data_, size_}; }
  std::size_t size() const { return size_; }
  std::size_t bytes() const { return size_ * sizeof(T); }
  bool empty() const { return size_ == 0; }

  /// Forgets all but the first `size` elements. Their memory is held until the buffer goes.
  void truncate(std::size_t size) { size_ = size; }

  void swap(Buffer& other) noexcept {
    std::swap(owner_, other.owner_);
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

 private:
  std::shared_ptr<Context> owner_;
  T* data_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

template <class T>
void clear(Context& context, Buffer<T>& buffer) {
  if (!buffer.empty()) context.fill_bytes(buffer.data(), 0, buffer.bytes());
}

template <class T>
Buffer<T> zeros(Context& context, std::size_t size) {
  Buffer<T> buffer(context, size);
  clear(context, buffer);
  return buffer;
}

template <class T>
Buffer<T> clone(Context& context, const Buffer<T>& original) {
  Buffer<T> buffer(context, original.size());
  if (!buffer.empty()) context.copy(buffer.data(), original.data(), buffer.bytes());
  return buffer;
}

template <class T>
Buffer<T> upload(Context& context, const T* first, std::size_t count) {
  Buffer<T> buffer(context, count);
  if (count != 0) context.copy_from_host(buffer.data(), first, buffer.bytes());
  return buffer;
}

template <class T>
Buffer<T> upload(Context& context, const std::vector<T>& values) {
  return upload(context, values.data(), values.size());
}

template <class T>
std::vector<T> download(Context& context, const T* first, std::size_t count) {
  std::vector<T> values(count);
  if (count != 0) context.copy_to_host(values.data(), first, count * sizeof(T));
  return values;
}

template <class T>
std::vector<T> download(Context& context, const Buffer<T>& buffer) {
  return download(context, buffer.data(), buffer.size());
}

/// One element of back-end memory.
template <class T>
T read_value(Context& context, const T* element) {
  T value;
  context.copy_to_host(&value, element, sizeof(T));
  return value;
}

template <class T>
T read_last(Context& context, const Buffer<T>& buffer) {
  return read_value(context, buffer.data() + buffer.size() - 1);
}

}  // namespace weft
