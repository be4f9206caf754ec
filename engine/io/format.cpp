#include "engine/io/format.h"

#include <algorithm>
#include <filesystem>

#include "engine/core/text.h"
#include "engine/graph/generators.h"
#include "engine/io/format_list.h"
#include "engine/io/unread_formats.h"
#include "engine/io/words.h"

namespace weft {
namespace {

std::string extension_of(const std::string& path, Names packings) {
  std::filesystem::path name = lower_case(path);
  if (std::ranges::count(packings, name.extension().string()) != 0) name = name.stem();
  return name.extension();
}

std::string extension_for_reading(const std::string& path) {
  return extension_of(path, {".gz", ".zst", ".zstd", ".xz", ".bz2"});
}

const Format* find_by_extension(const std::string& extension) {
  for (const Format& format : formats()) {
    if (std::ranges::count(format.extensions, extension) != 0) return &format;
  }
  return nullptr;
}

}  // namespace

void note_missing_weights(const Reading& reading, std::uint64_t edges) {
  if (edges == 0) return;
  reading.notes.push_back("Took 1 as the missing weight of " + counted(edges, "edge") + ".");
}

void note_first_of_graphs(const Reading& reading, std::uint64_t graphs) {
  if (graphs > 1) reading.notes.push_back("Read the first of " + counted(graphs, "graph") + ".");
}

std::string decimal_mark_advice(const TextInput& input) {
  return input.advice("say which is the decimal mark with --decimal point or --decimal comma",
                      "choose the decimal mark as you import it");
}

const std::vector<Format>& formats() {
  static const std::vector<Format> all = [] {
    std::vector<Format> list = table_formats();
    // DOT comes before GML, since it too says `graph [`.
    list.insert(list.end(), {tu_format(), matrix_market_format(), graphml_format(), gexf_format(),
                             json_format(), pajek_format(), dot_format(), gml_format(),
                             gdf_format(), ucinet_format(), networkx_format(), dimacs_format(),
                             labelled_format(), sif_format(), metis_format(), adjacency_format()});
    return list;
  }();
  return all;
}

std::string readable_format_names() {
  std::string names;
  for (const Format& format : formats()) append_to_list(names, format.name);
  return names;
}

std::string writable_extensions() {
  std::string extensions;
  for (const Format& format : formats()) {
    if (format.write != nullptr) append_to_list(extensions, format.extensions.front());
  }
  return extensions;
}

const Format& find_format(std::string_view name) {
  std::string wanted = lower_case(name);
  std::erase(wanted, '-');
  const auto found =
      std::ranges::find(formats(), wanted == "labelled" ? "lg" : wanted, &Format::name);
  if (found != formats().end()) return *found;
  if (const Format* const named = find_by_extension("." + wanted)) return *named;
  throw UsageError("--format takes one of " + readable_format_names() + ", not " + excerpt(name));
}

const Format& format_for_reading(const TextInput& input, const LoadOptions& options) {
  const Format* const chosen = options.format.empty() ? nullptr : &find_format(options.format);
  if (input.head_is_whole_file() && trim(input.head()).empty()) {
    throw InputError(input.path(), "the file is empty");
  }
  // NetworkX calls its lists with dictionaries edge lists too.
  const Format& networkx = find_format("networkx");
  if (chosen != nullptr) return chosen->is_table && networkx.recognise(input) ? networkx : *chosen;
  if (input.is_sheet()) return find_format("xlsx");
  for (const Format& format : formats()) {
    if (format.recognise != nullptr && format.recognise(input)) return format;
  }
  const Format* const named = find_by_extension(extension_for_reading(input.contents().file_name));
  if (named != nullptr && !named->is_table) return *named;
  refuse_unread_formats(input);
  return named != nullptr ? *named : find_format("edgelist");
}

bool has_extension(const TextInput& input, std::string_view extension) {
  return extension_for_reading(input.contents().file_name) == extension;
}

bool has_known_extension(const std::string& path) {
  return find_by_extension(extension_for_reading(path)) != nullptr;
}

const Format& format_for_writing(const std::string& path) {
  const Format* const named = find_by_extension(extension_of(path, {".gz"}));
  const bool is_cytoscape =
      lower_case(path).ends_with(".cyjs");  // JSON is written as nodes and links
  if (named != nullptr && named->write != nullptr && !is_cytoscape) return *named;
  throw UsageError(path + ": Weft writes files whose names end in " + writable_extensions() +
                   ", with or without .gz after that");
}

bool names_a_generator(const std::string& source) {
  std::error_code unreadable;
  return is_generator_spec(source) && !std::filesystem::exists(source, unreadable);
}

}  // namespace weft
