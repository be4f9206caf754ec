#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/io/input/text_input.h"
#include "engine/io/load.h"
#include "engine/io/writing.h"

namespace weft {

/// What a reader works with.
struct Reading {
  Context& host;
  TextInput& input;
  const LoadOptions& options;
  std::vector<std::string>& notes;  ///< What it skipped or assumed, a sentence each.
};

// Notes that several readers make. Each says nothing if there is nothing to say.
void note_missing_weights(const Reading& reading, std::uint64_t edges);
void note_first_of_graphs(const Reading& reading, std::uint64_t graphs);

/// The end of a message about a number that can be read in two ways.
std::string decimal_mark_advice(const TextInput& input);

struct Format {
  std::string_view name;   ///< For --format.
  std::string_view title;  ///< For people.
  std::vector<std::string_view> extensions;
  /// Whether the file's head shows it to be in this format. Null if nothing could.
  bool (*recognise)(const TextInput& input) = nullptr;
  EdgeList (*read)(const Reading& reading) = nullptr;
  void (*write)(const Writing& writing) = nullptr;  ///< Null if Weft only reads it.
  bool is_table = false;
  bool holds_repeats = true;  ///< Whether it can have several rows for one edge.
  /// Set if a file of this format may also hold a table of results.
  std::optional<char> table_separator = std::nullopt;
};

/// The one list of formats, in the order in which they are tried on a file's content.
const std::vector<Format>& formats();

/// "graphml, gexf, ..."
std::string readable_format_names();
/// ".graphml, .gexf, ..."
std::string writable_extensions();

/// Throws UsageError if there is none of that name.
const Format& find_format(std::string_view name);

/// The one that the options name, else by content, then by extension. A file that shows no sign of
/// a format is an edge list. Throws InputError if it is empty or of a kind that Weft does not read.
const Format& format_for_reading(const TextInput& input, const LoadOptions& options);

/// Also before the ending of a compression, such as `.gz`.
bool has_extension(const TextInput& input, std::string_view extension);
bool has_known_extension(const std::string& path);

/// By extension. Throws UsageError if Weft writes no such files.
const Format& format_for_writing(const std::string& path);

/// Whether `source` is a generator spec, and no file has that name.
bool names_a_generator(const std::string& source);

}  // namespace weft
