#include "engine/io/id_index.h"

#include <bit>
#include <functional>

#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/graph/numbered_ids.h"

namespace weft {
namespace {

constexpr std::uint32_t kSmallNumbers = 1U << 24;
/// How many ids ahead a loop starts on the cache misses.
constexpr std::size_t kAhead = 24;

/// Takes the leading digits. Their value if they are a small number in its usual spelling, else
/// kSmallNumbers or more.
std::uint32_t take_small_number(std::string_view& text) {
  constexpr std::size_t kMostDigits = 8;
  std::uint32_t number = 0;
  std::size_t size = 0;
  for (; size < text.size() && size < kMostDigits; ++size) {
    const auto digit = static_cast<std::uint32_t>(text[size] - '0');
    if (digit > 9) break;
    number = 10 * number + digit;
  }
  const bool is_usual = size == 1 || (size > 1 && text[0] != '0');
  text.remove_prefix(size);
  return is_usual ? number : kSmallNumbers;
}

}  // namespace

IdIndex::Key IdIndex::key_of(std::string_view id) {
  std::string_view rest = id;
  const std::uint32_t number = take_small_number(rest);
  if (number < kSmallNumbers && rest.empty()) return number;
  const auto hash = static_cast<Key>(std::hash<std::string_view>()(id));
  return hash < kSmallNumbers ? ~hash : hash;
}

Vertex IdIndex::find(Key key, std::string_view id) const {
  return key < kSmallNumbers ? first_with(key) : slots_[slot_of(key, id)].vertex;
}

inline Vertex IdIndex::intern_number(Key number, bool may_wait) {
  if (number >= by_number_.size()) by_number_.resize(std::bit_ceil(number + 1), kNoVertex);
  Vertex& vertex = by_number_[number];
  if (vertex != kNoVertex) return vertex;
  if (!may_wait) return vertex = append(std::to_string(number));
  waiting_.push_back(number);
  return vertex = size() - 1;
}

void IdIndex::spell_waiting(Context& host) {
  if (!waiting_.empty()) ids_ = numbered_ids(host, std::exchange(waiting_, {}));
}

Vertex IdIndex::intern(Key key, std::string_view id) {
  if (key < kSmallNumbers) return intern_number(key, !waiting_.empty());
  if (2 * used_slots_ >= slots_.size()) grow_slots();
  Slot& slot = slots_[slot_of(key, id)];
  if (slot.vertex == kNoVertex) {
    slot = {key, append(id)};
    ++used_slots_;
  }
  return slot.vertex;
}

const void* IdIndex::address_of(Key key) const {
  if (key >= kSmallNumbers) return &slots_[key & (slots_.size() - 1)];
  return key < by_number_.size() ? &by_number_[key] : nullptr;
}

Vertex IdIndex::first_with(Key key) const {
  if (key < kSmallNumbers) return key < by_number_.size() ? by_number_[key] : kNoVertex;
  for (std::size_t place = key;; ++place) {
    const Slot& slot = slots_[place & (slots_.size() - 1)];
    if (slot.vertex == kNoVertex || slot.key == key) return slot.vertex;
  }
}

std::size_t IdIndex::slot_of(Key key, std::string_view id) const {
  const std::size_t mask = slots_.size() - 1;
  for (std::size_t place = key & mask;; place = (place + 1) & mask) {
    const Slot& slot = slots_[place];
    if (slot.vertex == kNoVertex || (slot.key == key && ids_[slot.vertex] == id)) return place;
  }
}

Vertex IdIndex::append(std::string_view id) {
  if (size() == kNoVertex - 1) {
    throw ResourceError("the graph is over the limit of " + format_count(size()) + " vertices");
  }
  for (const Key number : std::exchange(waiting_, {})) ids_.push_back(std::to_string(number));
  ids_.push_back(id);
  return size() - 1;
}

void IdIndex::grow_slots() {
  const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(2 * slots_.size()));
  const std::size_t mask = slots_.size() - 1;
  for (const Slot& slot : old) {
    if (slot.vertex == kNoVertex) continue;
    std::size_t place = slot.key & mask;
    while (slots_[place].vertex != kNoVertex) place = (place + 1) & mask;
    slots_[place] = slot;
  }
}

void IdBatch::add(std::string_view id) {
  keys_.push_back(IdIndex::key_of(id));
  if (keys_.back() >= kSmallNumbers) hashed_ids_.push_back(id);
}

unsigned IdBatch::add_numbers(std::string_view line, char separator, unsigned least,
                              unsigned most) {
  const std::uint32_t first = take_small_number(line);
  if (first >= kSmallNumbers || (line.empty() ? least > 1 : most < 2)) return 0;
  if (line.empty()) {
    keys_.push_back(first);
    return 1;
  }
  if (line[0] != separator && (line[0] != '\t' || separator != ' ')) return 0;
  line.remove_prefix(1);
  const std::uint32_t second = take_small_number(line);
  if (second >= kSmallNumbers || !line.empty()) return 0;
  keys_.push_back(first);
  keys_.push_back(second);
  return 2;
}

// In passes, each of which has one cache miss an id that does not wait for another.
void IdBatch::look_up(const IdIndex& index) {
  const std::size_t count = keys_.size();
  vertices_.resize(count);
  for (std::size_t place = 0; place < count; ++place) {
    if (place + kAhead < count) __builtin_prefetch(index.address_of(keys_[place + kAhead]));
    vertices_[place] = index.first_with(keys_[place]);
  }
  if (hashed_ids_.size() != 0) forget_namesakes(index);
  for (std::uint32_t place = 0, hashed = 0; place < count; ++place) {
    const IdIndex::Key key = keys_[place];
    if (vertices_[place] == kNoVertex &&
        (key >= kSmallNumbers || place < 2 || keys_[place - 2] != key))
      unknown_.push_back({key, place, hashed});
    hashed += key >= kSmallNumbers ? 1 : 0;
  }
}

/// Where another id has the same hash, this one is left to intern().
void IdBatch::forget_namesakes(const IdIndex& index) {
  const std::size_t count = keys_.size();
  std::vector<std::string_view> found(count);
  for (std::size_t place = 0; place < count; ++place) {
    if (keys_[place] >= kSmallNumbers && vertices_[place] != kNoVertex)
      found[place] = index[vertices_[place]];
  }
  for (std::size_t place = 0, hashed = 0; place < count; ++place) {
    if (place + kAhead < count) __builtin_prefetch(found[place + kAhead].data());
    if (keys_[place] >= kSmallNumbers && found[place] != hashed_ids_[hashed++]) {
      vertices_[place] = kNoVertex;
    }
  }
}

std::vector<Vertex> IdBatch::intern(IdIndex& index) && {
  for (std::size_t turn = 0; turn < unknown_.size(); ++turn) {
    if (turn + kAhead < unknown_.size()) {
      __builtin_prefetch(index.address_of(unknown_[turn + kAhead].key), 1);
      __builtin_prefetch(&vertices_[unknown_[turn + kAhead].place], 1);
    }
    const auto [key, place, hashed] = unknown_[turn];
    vertices_[place] = key < kSmallNumbers ? index.intern_number(key, index.ids_.size() == 0)
                                           : index.intern(key, hashed_ids_[hashed]);
  }
  return std::move(vertices_);
}

}  // namespace weft
