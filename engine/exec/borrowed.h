#pragma once

#include <span>
#include <stdexcept>

#include "engine/exec/shared_array.h"

namespace weft {

/// Hands a Buffer memory that someone else owns. It can do no work.
class Lender final : public Context {
 public:
  explicit Lender(const void* memory) : Context(nullptr), memory_(const_cast<void*>(memory)) {}

  void* allocate(std::size_t /*bytes*/) override { return memory_; }
  void deallocate(void* /*memory*/, std::size_t /*bytes*/) noexcept override {}

  void synchronize() override {}
  void reserve(std::size_t /*bytes*/) override {}
  void fill_bytes(void*, unsigned char, std::size_t) override { refuse(); }
  void copy(void*, const void*, std::size_t) override { refuse(); }
  void copy_from_host(void*, const void*, std::size_t) override { refuse(); }
  void copy_to_host(void*, const void*, std::size_t) override { refuse(); }

 private:
  static void refuse() { throw std::logic_error("borrowed memory is only read"); }

  void* memory_;
};

/// The caller's values, not a copy. They must last, unchanged, for as long as it is read.
template <class T>
SharedArray<T> borrow(std::span<const T> values) {
  return SharedArray<T>(Buffer<T>(*std::make_shared<Lender>(values.data()), values.size()));
}

}  // namespace weft
