#include "engine/exec/readable_name.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <map>

namespace weft {
namespace {

/// Namespaces and primitives, which say nothing of what a kernel is for.
bool is_plumbing(std::string_view word) {
  constexpr auto kWords = std::to_array<std::string_view>(
      {"weft",        "cuda",       "cpu",        "detail",         "std",
       "tabulate",    "segments",   "reduce",     "reduce_into",    "sum",
       "minimum",     "maximum",    "gather",     "tabulate_where", "offsets_from_sizes",
       "add_to_bins", "expression", "function",   "vector",         "span",
       "optional",    "deque",      "shared_ptr", "char_traits",    "basic_string",
       "allocator"});
  return word.starts_with("for_each") || std::ranges::count(kWords, word) != 0;
}

/// What a function does, where its name says that only beside its neighbours in the code.
std::string gloss(std::string_view name) {
  static const std::map<std::string_view, std::string_view> kGlosses{
      {"add_up", "add up the weights of equal pairs"},
      {"as_doubles", "convert counts to a column"},
      {"as_weights", "convert strengths to weights"},
      {"attract", "pull along the edges"},
      {"closeness", "turn distances into closeness"},
      {"collect", "collect the next band of distances"},
      {"combine", "add two vectors"},
      {"compact_by", "compact the surviving rows"},
      {"compose", "renumber the visible rows"},
      {"degrees", "count neighbours"},
      {"degrees_of", "count neighbours"},
      {"discover", "find the next level of a search"},
      {"distances_from", "find the farthest vertex"},
      {"drift_between", "measure how far the layout moved"},
      {"extend_by", "count each row's candidates"},
      {"field_of", "find the layout's centre and spread"},
      {"filled", "set an array to its first values"},
      {"filter_by", "filter the candidates"},
      {"hang", "count what hangs from a pattern's core"},
      {"highest", "pick the top values"},
      {"highest_among", "rank the top values"},
      {"invert", "invert a permutation"},
      {"items_of", "cut the work into portions"},
      {"join", "give positions their depths"},
      {"lengths_from", "start the distances"},
      {"links_of", "list the edges that close triangles"},
      {"mark_edges_by", "mark the embeddings' edges"},
      {"masses_of", "weigh vertices by degree"},
      {"measure", "find a column's range"},
      {"members_of", "mark the frontier in a bitmap"},
      {"modularity_from", "add up the modularity"},
      {"move", "move the vertices"},
      {"multiply", "multiply by the adjacency matrix"},
      {"orient", "point the edges at their earlier ends"},
      {"pack", "pack the merged edges"},
      {"pagerank", "pass rank along the arcs"},
      {"places_of", "renumber the visible vertices"},
      {"pull", "look for a parent in the frontier"},
      {"refine", "refine the communities"},
      {"relax", "offer shorter distances"},
      {"repel", "push the vertices apart"},
      {"restore", "restore the vertices' own numbers"},
      {"roots_of", "find each vertex's root"},
      {"rows_holding", "find the rows that hold a vertex"},
      {"search", "search for cliques"},
      {"sequence", "number the items in order"},
      {"split", "part positions from their depths"},
      {"start", "start the searches"},
      {"trim", "trim vertices that are on no cycle"},
      {"weights_within", "add up the weight within groups"}};
  const auto found = kGlosses.find(name);
  std::string words(found != kGlosses.end() ? found->second : name);
  std::ranges::replace(words, '_', ' ');
  return words;
}

/// "set up the ranked graph", for the constructor of RankedGraph.
std::string setting_up(std::string_view type) {
  std::string words = "set up the";
  for (const char letter : type) {
    if (std::isupper(letter) != 0) words += ' ';
    words += static_cast<char>(std::tolower(letter));
  }
  return words;
}

}  // namespace

std::string readable_name(std::string_view symbol) {
  if (symbol.empty() || std::islower(symbol[0]) != 0) return std::string(symbol);
  // A mangled name spells each identifier after its length.
  for (const char* at = symbol.begin(); at < symbol.end();) {
    std::size_t length = 0;
    const char* const start = std::from_chars(at, symbol.end(), length).ptr;
    at = std::max(start, at + 1);
    if (length < 3 || length > static_cast<std::size_t>(symbol.end() - start)) continue;
    std::string_view word(start, length);
    if (std::islower(word[0]) == 0 || std::ranges::any_of(word, isupper)) {
      const bool is_type = std::isupper(word[0]) != 0 && std::islower(word[1]) != 0;
      const std::string_view rest(start + length, symbol.end());
      if (is_type &&
          (rest.starts_with("C1E") || rest.starts_with("C2E") || rest.starts_with("C4E")))
        return setting_up(word);
      if (is_type || word.starts_with("_GLOBAL") || word.starts_with("_INTERNAL")) at += length;
      continue;
    }
    at += length;
    if (word.ends_with("_kernel")) word.remove_suffix(std::string_view("_kernel").size());
    if (!is_plumbing(word)) return gloss(word);
  }
  return "add up partial results";
}

}  // namespace weft
