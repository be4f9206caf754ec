#include "engine/mining/cliques/maximal_list.h"

#include <algorithm>
#include <numeric>

#include "engine/core/text.h"
#include "engine/io/tables/row.h"
#include "engine/mining/list/search.h"
#include "engine/mining/match_file.h"

namespace weft {
namespace {

/// Rows of ids under the header of the largest, `width`.
class CliqueWriter {
 public:
  CliqueWriter(OutputFile& output, char separator, Context& context, const Graph& graph,
               std::size_t width)
      : output_(output),
        separator_(separator),
        ids_(as_fields(graph.ids, separator, context.progress())),
        width_(width) {
    output << "size";
    for (std::size_t place = 1; place <= width; ++place)
      output << separator << 'v' << std::to_string(place);
    output << '\n';
  }

  void write(std::span<const Vertex> clique) {
    members_.assign(clique.begin(), clique.end());
    std::ranges::sort(members_);
    output_ << std::to_string(clique.size());
    for (const Vertex member : members_) output_ << separator_ << ids_[member];
    output_ << std::string(width_ - clique.size(), separator_) << '\n';
  }

 private:
  OutputFile& output_;
  char separator_;
  Texts ids_;
  std::size_t width_;
  std::vector<Vertex> members_;
};

std::vector<Vertex> in_order(std::vector<Vertex> members, Vertex size, const Progress& progress) {
  std::vector<std::span<Vertex>> cliques;
  for (std::size_t first = 0; first < members.size(); first += size) {
    progress.throw_if_cancelled();
    std::ranges::sort(cliques.emplace_back(&members[first], size));
  }
  std::ranges::sort(cliques, std::ranges::lexicographical_compare);
  std::vector<Vertex> sorted;
  sorted.reserve(members.size());
  for (const std::span<Vertex> clique : cliques)
    sorted.insert(sorted.end(), clique.begin(), clique.end());
  return sorted;
}

Fingerprint fingerprint(std::span<const Vertex> clique) {
  Fingerprint print;
  for (const Vertex member : clique) print.add(member, 0);
  return print;
}

/// Empty if the vertices are a maximal clique.
std::string fault_of(const Graph& graph, const std::vector<Vertex>& vertices, Vertex least) {
  const Adjacency lists{graph.undirected.view()};
  const auto name = [&](Vertex vertex) { return std::string(graph.ids[vertex]); };
  if (vertices.size() < least)
    return "it has " + counted(vertices.size(), "id") + ", not " + format_count(least) + " or more";
  for (std::size_t place = 1; place < vertices.size(); ++place) {
    for (const Vertex earlier : std::span(vertices).first(place)) {
      if (earlier == vertices[place]) return name(earlier) + " is there twice";
      if (!lists.joined(earlier, vertices[place]))
        return name(vertices[place]) + " is not joined to " + name(earlier);
    }
  }
  const Vertex quietest =
      std::ranges::min(vertices, {}, [&](Vertex vertex) { return lists.degree(vertex); });
  for (const Vertex other : lists.neighbours(quietest)) {
    if (std::ranges::all_of(vertices, [&](Vertex member) { return lists.joined(other, member); }))
      return name(other) + " is joined to them all, so it is not maximal";
  }
  return "";
}

/// Ends a search from within.
struct EnoughFound : std::exception {};

}  // namespace

MaximalCliques search_maximal_cliques(Context& context, const ResidentGraph& graph,
                                      const MaximalSearch& wanted, const std::string& phase,
                                      Span span) {
  const Query plain;
  const Search search(context, graph, plain);
  Pace pace(context.progress(), phase, span);
  return find_maximal_cliques(context, search.rule().graph, wanted, pace);
}

MaximalList::MaximalList(Context& context, const ResidentGraph& graph, Vertex least,
                         std::vector<std::uint64_t> of_size, Span span)
    : least_(least),
      least_listed_(of_size.size()),
      of_size_(std::move(of_size)),
      members_(of_size_.size()) {
  constexpr std::uint64_t kMostMembers = 1 << 24;
  for (std::uint64_t members = 0; least_listed_ > least; --least_listed_) {
    members += of_size_[least_listed_ - 1] * (least_listed_ - 1);
    if (members > kMostMembers) break;
  }
  if (least_listed_ == of_size_.size()) return;
  const auto keep = [this](std::span<const Vertex> clique) {
    members_[clique.size()].insert(members_[clique.size()].end(), clique.begin(), clique.end());
  };
  search_maximal_cliques(context, graph, {least_listed_, false, keep}, "Listing cliques", span);
  for (Vertex size = least_listed_; size < members_.size(); ++size)
    members_[size] = in_order(std::move(members_[size]), size, context.progress());
}

void MaximalList::write(OutputFile& output, char separator, Context& context,
                        const ResidentGraph& graph) const {
  CliqueWriter writer(output, separator, context, graph.host(), of_size_.size() - 1);
  for (Vertex size = of_size_.size(); size-- > least_listed_;) {
    context.progress().throw_if_cancelled();
    for (Offset index = 0; index < of_size_[size]; ++index) writer.write(clique(size, index));
  }
  if (least_listed_ <= least_) return;
  const auto write_rest = [&](std::span<const Vertex> found) {
    if (!lists(found.size())) writer.write(found);
  };
  search_maximal_cliques(context, graph, {least_, false, write_rest}, "Saving cliques");
}

void write_clique(OutputFile& output, char separator, Context& context, const Graph& graph,
                  std::span<const Vertex> clique) {
  CliqueWriter writer(output, separator, context, graph, clique.size());
  if (!clique.empty()) writer.write(clique);
}

MatchCheck check_maximal_cliques(Context& context, const ResidentGraph& graph, Vertex least,
                                 const std::vector<std::uint64_t>& of_size, const std::string& path,
                                 Span span) {
  context.progress().begin_phase("Reading cliques", span.from, span.part(0, 0.5).to);
  MatchFile file(graph.host());
  file.read(path, context.progress(), [&](FaultyRow& row) {
    if (row.cause.empty()) row.cause = fault_of(graph.host(), row.vertices, least);
    return row.cause.empty() && file.accept(fingerprint(row.vertices), row);
  });
  file.expect(std::accumulate(of_size.begin(), of_size.end(), Count{0}));
  MatchCheck& check = file.check();
  if (check.missing == 0) return std::move(check);
  const std::size_t listed = check.examples.size();
  const auto note_if_missing = [&](std::span<const Vertex> clique) {
    if (file.has(fingerprint(clique))) return;
    std::vector<Vertex> members(clique.begin(), clique.end());
    std::ranges::sort(members);
    if (!file.note_missing(std::move(members))) throw EnoughFound();
  };
  try {
    search_maximal_cliques(context, graph, {least, false, note_if_missing},
                           "Finding missing cliques", span.part(0.5, 1));
  } catch (const EnoughFound&) {
    std::ranges::sort(std::span(check.examples).subspan(listed), {}, &FaultyRow::vertices);
  }
  return std::move(check);
}

}  // namespace weft
