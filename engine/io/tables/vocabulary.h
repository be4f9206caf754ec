#pragma once

// What the names of columns, sheets and files say. The words are data, in vocabulary.cpp.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace weft {

/// "Source ID" and "source_id" both give "sourceid".
std::string plain_name(std::string_view name);

std::optional<std::size_t> find_column(const std::vector<std::string>& header,
                                       std::string_view name);

enum class NameKind {
  kUnknown,
  kWeight,
  kAmount,  ///< A number that may serve as one: `count`, `km`.
  kTime,
  kKey,     ///< Of the row.
  kCode,    ///< `type`, `category`.
  kVertex,  ///< `node`, `gene`, or any other name that ends in `id`.
  kPerson,
  kThing,  ///< What people rate, buy, write or attend.
};

NameKind kind_of_name(std::string_view name);

/// As the margin of a cross-table is called.
bool names_a_total(std::string_view name);

inline bool names_a_vertex(NameKind kind) { return kind >= NameKind::kVertex; }

/// Two columns whose names differ only in a pair of words, as `from_id` and `to_id` do.
struct NamedEnds {
  std::size_t source;
  std::size_t target;
  std::string stem{};      ///< What the names share.
  bool is_sure = true;     ///< Else the values must bear it out.
  bool is_by_word = true;  ///< Not by a mere 1 and 2, or A and B.
  bool is_directed = false;
  bool is_two_mode = false;
};

/// The likeliest first.
std::vector<NamedEnds> find_named_ends(const std::vector<std::string>& header);

/// Without the type that Neo4j and Neptune put after a name, as in `since:int`.
std::string without_declared_type(const std::string& name);

enum class PartKind { kUnknown, kEdges, kVertices, kNotes };

/// Of a sheet, or a file in an archive.
PartKind kind_of_part(std::string_view name);

}  // namespace weft
