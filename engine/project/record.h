#pragma once

#include <algorithm>
#include <functional>
#include <initializer_list>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "engine/exec/shared_array.h"
#include "engine/graph/host_vector.h"
#include "engine/project/archive.h"

namespace weft {

/// One object of a project's JSON, on its way to the file or from it. The same calls do both, so
/// the two cannot drift apart. A key that the file lacks leaves its value as it was.
class Record {
 public:
  using Visit = std::function<void(Record&)>;
  template <class T>
  using Words = std::initializer_list<std::pair<T, const char*>>;

  /// `visit` gets the outermost object.
  static void write(ArchiveWriter& archive, const Visit& visit);
  static void read(ArchiveReader& archive, const Visit& visit);

  bool reading() const { return file_.reader != nullptr; }
  /// Whether it is reading a file of this format.
  bool is_format(std::uint32_t version) const {
    return reading() && archive().version() == version;
  }
  /// Only while reading.
  ArchiveReader& archive() const { return *file_.reader; }
  /// Refuses a file of which this does not hold.
  void require(bool sound, const char* what) const;
  [[noreturn]] void refuse_as_newer(const std::string& word) const;

  // For text, truth values, numbers, and the lists and maps of text that record.cpp names.
  template <class T>
  void field(const char* key, T& value);
  void field(const char* key, double& value);
  void field(const char* key, float& value);
  template <class T>
  void field(const char* key, std::optional<T>& value) {
    if (reading() && has(key)) value.emplace();
    if (value) field(key, *value);
  }

  /// An enumeration, by name.
  template <class T>
  void choice(const char* key, T& value, Words<std::type_identity_t<T>> words) {
    std::string word = std::ranges::find(words, value, &std::pair<T, const char*>::first)->second;
    field(key, word);
    const auto found = std::ranges::find(words, word, &std::pair<T, const char*>::second);
    if (found == words.end()) refuse_as_newer(word);
    if (reading()) value = found->first;
  }

  /// The same for one whose words are in the order of its values.
  template <class T, std::size_t kCount>
  void word(const char* key, T& value, const std::array<std::string_view, kCount>& words) {
    std::string spelled(words.at(static_cast<std::size_t>(value)));
    field(key, spelled);
    const auto found = std::ranges::find(words, spelled);
    if (found == words.end()) refuse_as_newer(spelled);
    if (reading()) value = static_cast<T>(found - words.begin());
  }

  template <class T, std::size_t kCount>
  void word(const char* key, std::optional<T>& value,
            const std::array<std::string_view, kCount>& words) {
    if (reading() && has(key)) value.emplace();
    if (value) word(key, *value, words);
  }

  bool has(const char* key) const;
  void object(const char* key, const Visit& visit);
  /// Calls visit(Record&, T&) if there is a value.
  template <class T, class VisitValue>
  void optional(const char* key, std::optional<T>& value, VisitValue visit) {
    if (reading() && has(key)) value.emplace();
    if (value) object(key, [&](Record& record) { visit(record, *value); });
  }
  /// Calls visit(Record&, T&) for each item.
  template <class T, class VisitItem>
  void list(const char* key, std::vector<T>& items, VisitItem visit) {
    objects(key, items.size(), [&](Record& record, std::size_t index) {
      visit(record, reading() ? items.emplace_back() : items[index]);
    });
  }

  /// Numbers in a section of their own.
  template <class T>
  void array(const char* key, std::vector<T>& values) {
    static_assert(std::is_trivially_copyable_v<T>);
    if (!reading()) return put_array(key, values);
    take_bytes(key, sizeof(T), [&](std::size_t count) -> void* {
      values = host_vector<T>(archive().host(), count);
      return values.data();
    });
  }

  template <class T>
  void array(const char* key, SharedArray<T>& values) {
    if (!reading()) return put_array(key, values);
    std::vector<T> read;
    array(key, read);
    values = std::move(read);
  }

 private:
  template <class Array>
  void put_array(const char* key, const Array& values) {
    put_bytes(key, {reinterpret_cast<const char*>(values.data()),
                    values.size() * sizeof(*values.data())});
  }

  struct File {
    ArchiveReader* reader;
    ArchiveWriter* writer;
    std::size_t arrays = 0;
  };

  Record(File& file, nlohmann::json& json) : file_(file), json_(json) {}

  [[noreturn]] void refuse_value(const char* key) const;
  void objects(const char* key, std::size_t count,
               const std::function<void(Record&, std::size_t)>& visit);
  void put_bytes(const char* key, std::string_view bytes);
  void take_bytes(const char* key, std::size_t item_size,
                  const std::function<void*(std::size_t count)>& allocate);

  File& file_;
  nlohmann::json& json_;
};

}  // namespace weft
