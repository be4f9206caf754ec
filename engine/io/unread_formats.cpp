#include "engine/io/unread_formats.h"

#include <algorithm>
#include <array>
#include <set>

#include "engine/io/format.h"
#include "engine/io/words.h"

namespace weft {
namespace {

/// A line for each vertex, then a lone #, then edges between those vertices.
bool is_tgf(std::string_view head) {
  std::set<std::string_view> ids;
  for (Words words; !head.empty();) {
    words = split_words(take_line(head));
    if (words == Words{"#"}) break;
    if (!words.empty() && (words[0].starts_with('#') || !ids.insert(words[0]).second)) return false;
  }
  const std::vector<Words> edges = first_rows(head, 20, "");
  return !ids.empty() && !edges.empty() && std::ranges::all_of(edges, [&](const Words& words) {
    return words.size() > 1 && ids.contains(words[0]) && ids.contains(words[1]);
  });
}

/// `# vertex`, then a line for each neighbour, perhaps with a weight.
bool is_lgl(std::string_view head) {
  const std::vector<Words> rows = first_rows(head, 2000, "");
  std::set<std::string_view> headings;
  std::set<std::string_view> listed;
  std::size_t pairs = 0;
  for (const Words& words : rows) {
    const bool is_heading = words[0] == "#";
    if (words.size() > 2 || (is_heading && words.size() != 2) || (!is_heading && headings.empty()))
      return false;
    if (!is_heading && words.size() == 2 && !parse_real(words[1])) return false;
    (is_heading ? headings : listed).insert(is_heading ? words[1] : words[0]);
    pairs += !is_heading && words.size() == 2 ? 1 : 0;
  }
  const auto is_listed = [&](std::string_view id) { return listed.contains(id); };
  const auto is_number = [](std::string_view id) { return parse_real(id).has_value(); };
  return !listed.empty() &&
         (pairs == 0 || std::ranges::any_of(headings, is_listed) ||
          std::ranges::all_of(headings, is_number) || std::ranges::none_of(listed, is_number));
}

/// A database shell or Markdown rules off the names of the columns.
bool has_ruled_header(std::string_view head) {
  const auto is_rule = [](std::string_view line) {
    return line.find("---") != std::string::npos &&
           line.find_first_not_of("-+|: \r") == std::string::npos &&
           trim(line).find_first_of("+| ") != std::string::npos;
  };
  const std::string_view first = take_line(head);
  return is_rule(first) || is_rule(take_line(head));
}

template <class Test>
bool all_rows_pass(std::string_view head, Test test) {
  const std::vector<Words> rows = first_rows(head, 20, "#%");
  return rows.size() > 1 && std::ranges::all_of(rows, test);
}

bool has_tuples(std::string_view head) {
  return all_rows_pass(head, [](const Words& words) {
    return words[0].starts_with('(') && words[0].find(',') != std::string::npos &&
           words[0].find(')') >= words[0].size() - 2 &&
           (words.back().ends_with(')') || words.back().ends_with("),"));
  });
}

bool has_lists_after_colons(std::string_view head) {
  return all_rows_pass(head, [](const Words& words) { return words[0].ends_with(':'); });
}

/// A vertex and its degree, then a line for each neighbour with its dictionary.
bool is_multiline_adjlist(std::string_view head) {
  const std::vector<Words> rows = first_rows(head, 2, "#");
  return rows.size() == 2 && rows[0].size() == 2 && rows[1].size() > 1 &&
         rows[1][1].starts_with('{');
}

struct UnreadFormat {
  const char* title;
  std::string_view extension;
  std::string_view start = {};  ///< In lower case.
  bool (*recognise)(std::string_view head) = nullptr;
};

constexpr auto kUnreadFormats = std::to_array<UnreadFormat>(
    {{"XML that is neither GraphML nor GEXF", ".xgmml", "<?xml"},
     {"a web page", ".html", "<!doctype"},
     {"a web page", ".htm", "<html"},
     {"Tulip's TLP", ".tlp", "(tlp "},
     {"LEDA's format", ".gw", "leda.graph"},
     {"NetDraw's VNA", ".vna", "*node data"},
     {"NetDraw's VNA", "", "*tie data"},
     {"a pointer of Git LFS", "", "version https://"},
     {"RDF", ".ttl", "@prefix"},
     {"RDF", ".nt", "<http"},
     {"nauty's graph6", ".g6", ">>graph6<<"},
     {"nauty's sparse6", ".s6", ">>sparse6<<"},
     {"a Mermaid chart", ".mmd", "flowchart "},
     {"a Cypher script", ".cypher", "create ("},
     {"a TSPLIB problem", ".tsp"},
     {"YAML", ".yaml", "%yaml"},
     {"YAML", ".yml"},
     {"the Trivial Graph Format", ".tgf", "", is_tgf},
     {"the Large Graph Layout's LGL", ".lgl", "", is_lgl},
     {"a table as a database shell or Markdown draws it", "", "", has_ruled_header},
     {"a printed list of tuples", "", "", has_tuples},
     {"lists of neighbours after colons", "", "", has_lists_after_colons},
     {"NetworkX's multiline adjacency list", "", "", is_multiline_adjlist}});

}  // namespace

void refuse_unread_formats(const TextInput& input) {
  const std::string start = lower_case(trim_front(input.head()).substr(0, 32));
  for (const auto& [title, extension, mark, recognise] : kUnreadFormats) {
    if ((!mark.empty() && start.starts_with(mark)) ||
        (!extension.empty() && has_extension(input, extension)) ||
        (recognise != nullptr && recognise(input.head()))) {
      throw InputError(input.path(),
                       std::string("this looks like ") + title +
                           ", which Weft does not read; save the graph as GraphML or CSV" +
                           input.advice("if it is something else, say what with --format"));
    }
  }
}

}  // namespace weft
