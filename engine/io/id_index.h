#pragma once

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/core/types.h"
#include "engine/exec/context.h"
#include "engine/table/texts.h"

namespace weft {

/// Numbers the distinct ids of a file in the order that they first appear. Ids are text, so `7`
/// and `07` differ.
class IdIndex {
 public:
  /// The vertex with this id, which is added if it is new.
  Vertex intern(std::string_view id) { return intern(key_of(id), id); }

  /// kNoVertex if there is none.
  Vertex find(std::string_view id) const { return find(key_of(id), id); }

  Vertex size() const { return static_cast<Vertex>(ids_.size() + waiting_.size()); }

  /// While all ids are small numbers, an IdBatch leaves their texts to this. It must come before
  /// the two members below.
  void spell_waiting(Context& host);
  std::string_view operator[](Vertex vertex) const { return ids_[vertex]; }
  Texts release() && { return std::move(ids_); }

 private:
  friend class IdBatch;

  /// A small number in its usual spelling is its own key. Any other id's is a hash above those.
  using Key = std::uint32_t;

  struct Slot {
    Key key = 0;
    Vertex vertex = kNoVertex;
  };

  static Key key_of(std::string_view id);
  Vertex find(Key key, std::string_view id) const;
  Vertex intern(Key key, std::string_view id);
  Vertex intern_number(Key number, bool may_wait);
  /// The first vertex with this key, which for a hash may have another id.
  Vertex first_with(Key key) const;
  const void* address_of(Key key) const;
  std::size_t slot_of(Key key, std::string_view id) const;
  Vertex append(std::string_view id);
  void grow_slots();

  Texts ids_;
  std::vector<Key> waiting_;
  std::vector<Vertex> by_number_;  // most large files use small numbers, which need no hashing
  std::vector<Slot> slots_ = std::vector<Slot>(64);
  std::size_t used_slots_ = 0;
};

/// Many ids at once, so that threads can share the looking up and cache misses overlap.
class IdBatch {
 public:
  void add(std::string_view id);
  /// Adds a line that is just one or two small numbers, if that is from `least` to `most`. Returns
  /// how many, or 0. A tab will do where the separator is a space.
  unsigned add_numbers(std::string_view line, char separator, unsigned least, unsigned most);
  /// Finds those that `index` has already. Any number of batches may do so at the same time.
  void look_up(const IdIndex& index);
  /// After look_up(), the vertex of each id. The new ones are added in their order. A sorted
  /// file names a new vertex in row after row, so kNoVertex stands for the one two places before.
  std::vector<Vertex> intern(IdIndex& index) &&;

 private:
  struct Unknown {
    IdIndex::Key key;
    std::uint32_t place;
    std::uint32_t hashed;  // its place in hashed_ids_, if it has one
  };

  void forget_namesakes(const IdIndex& index);

  std::vector<IdIndex::Key> keys_;
  Texts hashed_ids_;
  std::vector<Vertex> vertices_;
  std::vector<Unknown> unknown_;
};

}  // namespace weft
