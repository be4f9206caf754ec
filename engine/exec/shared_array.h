#pragma once

#include <algorithm>
#include <memory>
#include <mutex>
#include <span>
#include <utility>
#include <vector>

#include "engine/exec/buffer.h"

namespace weft {

/// An array on the host that never changes, so that copies of it share their memory.
template <class T>
class SharedArray {
 public:
  using value_type = T;
  using const_iterator = const T*;

  SharedArray() = default;
  SharedArray(std::vector<T> values) { own(std::make_shared<std::vector<T>>(std::move(values))); }
  /// Of a CPU context.
  explicit SharedArray(Buffer<T> values) { own(std::make_shared<Buffer<T>>(std::move(values))); }
  explicit SharedArray(const std::shared_ptr<const Buffer<T>>& values) { own(values); }

  const T* data() const { return values_.data(); }
  std::size_t size() const { return values_.size(); }
  bool empty() const { return values_.empty(); }
  const T* begin() const { return data(); }
  const T* end() const { return data() + size(); }
  const T& operator[](std::size_t index) const { return values_[index]; }
  const T& front() const { return values_.front(); }
  const T& back() const { return values_.back(); }

  bool operator==(const SharedArray& other) const {
    return size() == other.size() && (data() == other.data() || std::ranges::equal(*this, other));
  }

 private:
  friend class Residence;

  struct Block {
    std::shared_ptr<const void> owner;
    std::mutex mutex;
    std::weak_ptr<const Buffer<T>> copy;
    const Backend* backend = nullptr;  // of the copy
  };

  template <class Owner>
  void own(const std::shared_ptr<Owner>& owner) {
    if (owner->empty()) return;
    values_ = {owner->data(), owner->size()};
    block_ = std::make_shared<Block>();
    block_->owner = owner;
  }

  std::span<const T> values_;
  std::shared_ptr<Block> block_;
};

/// Holds arrays in a back end's memory. While any Residence holds an array there, no other copies
/// it again. On the CPU nothing is copied.
class Residence {
 public:
  /// Where kernels can read the array for as long as both it and this last. Null if it is empty.
  template <class T>
  const T* place(Context& context, const SharedArray<T>& array) {
    if (array.empty() || context.kind() == BackendKind::kCpu) return array.data();
    const std::scoped_lock lock(array.block_->mutex);
    std::shared_ptr<const Buffer<T>> copy = array.block_->copy.lock();
    if (!copy || array.block_->backend != &context.backend()) {
      copy = std::make_shared<Buffer<T>>(upload(context, array.data(), array.size()));
    }
    return hold(context, array, copy);
  }

  /// A kernel's output as an array on `host`, a CPU context. It stays in the back end too.
  template <class T>
  SharedArray<T> bring_back(Context& context, Context& host, Buffer<T> values) {
    if (values.empty() || context.kind() == BackendKind::kCpu) {
      return SharedArray<T>(std::move(values));
    }
    // All threads take the page faults, which cost more than the copy.
    Buffer<T> on_host = zeros<T>(host, values.size());
    context.copy_to_host(on_host.data(), values.data(), values.bytes());
    SharedArray<T> array(std::move(on_host));
    hold<T>(context, array, std::make_shared<Buffer<T>>(std::move(values)));
    return array;
  }

  void add(Residence other) { std::ranges::move(other.held_, std::back_inserter(held_)); }

 private:
  template <class T>
  const T* hold(Context& context, const SharedArray<T>& array,
                const std::shared_ptr<const Buffer<T>>& copy) {
    context.synchronize();  // other contexts may find it from here on
    array.block_->copy = copy;
    array.block_->backend = &context.backend();
    held_.push_back(copy);
    return copy->data();
  }

  std::vector<std::shared_ptr<const void>> held_;
};

}  // namespace weft
