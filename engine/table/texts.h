#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace weft {

/// Many short UTF-8 strings in one block of memory.
class Texts {
 public:
  Texts() = default;
  /// `bounds` has where each starts in `characters`, and then the end.
  Texts(std::string characters, std::vector<std::size_t> bounds)
      : characters_(std::move(characters)), bounds_(std::move(bounds)) {}

  void push_back(std::string_view text) {
    characters_ += text;
    bounds_.push_back(characters_.size());
  }
  std::size_t size() const { return bounds_.size() - 1; }
  std::string_view operator[](std::size_t index) const {
    return std::string_view(characters_)
        .substr(bounds_[index], bounds_[index + 1] - bounds_[index]);
  }

 private:
  std::string characters_;
  std::vector<std::size_t> bounds_{0};
};

}  // namespace weft
