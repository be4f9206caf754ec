// Patterns with arrows, gaps, sets of labels and conditions.

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <random>

#include "engine/mining/explain.h"
#include "engine/mining/pattern/notation.h"
#include "tests/mining/mining_test.h"
#include "tests/mining/row_graph.h"

namespace weft::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

/// Each kind of demand is on none, some or all of its parts.
std::string random_query(unsigned size, bool directed, std::mt19937_64& random) {
  const auto pick = [&](const std::vector<std::string>& choices, std::size_t style) {
    const std::size_t first = style == 2 ? 1 : 0;
    return style == 0 ? choices[0] : choices[first + random() % (style == 2 ? 2 : choices.size())];
  };
  const std::size_t labels = random() % 3;
  const std::size_t edge_labels = random() % 3;
  const std::size_t arrows = directed ? random() % 3 : 0;
  std::string text;
  const auto name = [](unsigned vertex) { return std::string(1, static_cast<char>('a' + vertex)); };
  for (unsigned vertex = 0; vertex < size; ++vertex) {
    text.append(name(vertex)).append(pick({"", ":0", ":1", ":0|1", ""}, labels)).append(",");
  }
  for (unsigned later = 1; later < size; ++later) {
    const unsigned parent = random() % later;
    for (unsigned earlier = 0; earlier < later; ++earlier) {
      const std::size_t kind = earlier == parent ? 0 : random() % 5;
      if (kind > 1) continue;
      const std::string arrow = pick({"-", "->", "<-", "<->"}, arrows);
      const std::string label = pick({"", "[0]-", "[1]-", "[0|2]-"}, edge_labels);
      const std::size_t dash = arrow.find('-') + 1;
      text.append(name(earlier));
      text.append(kind == 0        ? arrow.substr(0, dash) + label + arrow.substr(dash)
                  : arrow == "<->" ? "!-"
                                   : '!' + arrow);
      text.append(name(later)).append(",");
    }
  }
  return text;
}

/// As docs/mining.md says: arrows and labels tell edges apart only if each edge has them.
std::set<std::tuple<Vertex, Vertex, std::string>> subgraph_of(const NamedPattern& pattern,
                                                              const Map& map) {
  const auto all = [&](auto test) { return std::ranges::all_of(pattern.shape.edges, test); };
  const bool directed = all([](const PatternEdge& edge) { return edge.way != kEitherWay; });
  const bool labelled =
      (directed || all([](const PatternEdge& edge) { return edge.way == kEitherWay; })) &&
      all([&](const PatternEdge& edge) { return pattern.labels_of(edge).size() == 1; });
  std::set<std::tuple<Vertex, Vertex, std::string>> edges;
  for (const PatternEdge& edge : pattern.shape.edges) {
    Vertex from = map[edge.from];
    Vertex to = map[edge.to];
    if (directed ? edge.way == kBackward : from > to) std::swap(from, to);
    edges.emplace(from, to, labelled ? pattern.labels_of(edge)[0] : "");
  }
  return edges;
}

class Queries : public MiningTest {
 protected:
  static nlohmann::json json_of(const Result& result) { return nlohmann::json::parse(result.json); }
};

TEST_P(Queries, AgreeWithBruteForce) {
  const std::vector<std::pair<std::string, std::function<bool(int, int, int)>>> conditions{
      {"", [](int, int, int) { return true; }},
      {"", [](int, int, int) { return true; }},
      {"a.age > b.age", [](int a, int b, int) { return a > b; }},
      {"c.age >= 1 and a.age + b.age != c.age",
       [](int a, int b, int c) { return c >= 1 && a + b != c; }},
      {"b.age = 0 or c.age in (2, 3)", [](int, int b, int c) { return b == 0 || c >= 2; }}};
  unsigned with_rivals = 0;
  for (std::uint64_t seed = 0; seed < 600 && !HasFailure(); ++seed) {
    std::mt19937_64 random(seed);
    const RowGraph graph = random_row_graph(8, 0.4 + 0.2 * (seed % 3), seed, seed % 4 != 0, 3, 3);
    const std::string text = random_query(3 + seed % 3, graph.directed, random);
    const auto& [having, holds] = conditions[random() % conditions.size()];
    const bool induced = random() % 4 == 0;
    SCOPED_TRACE(testing::Message() << text << ' ' << having << (induced ? " induced" : ""));
    const NamedPattern pattern = parse_pattern(text);
    std::size_t maps = 0;
    std::set<std::set<std::tuple<Vertex, Vertex, std::string>>> subgraphs;
    std::string all_maps;
    for (const Map& map : maps_of(graph, pattern, induced)) {
      if (!holds(graph.ages[map[0]], graph.ages[map[1]], graph.ages[map[2]])) continue;
      ++maps;
      subgraphs.insert(subgraph_of(pattern, map));
      for (const Vertex vertex : map) all_maps += std::to_string(vertex) + ' ';
      all_maps += '\n';
    }
    Options options{{"pattern", text},
                    {"having", having},
                    {"induced", induced ? "true" : "false"},
                    {"order", seed % 2 == 0 ? "file" : "degree"}};
    if (having.empty()) options.erase("having");
    const GraphPointer loaded = graph.loaded();
    const Result counted = count("match", loaded, options);
    EXPECT_EQ(number_in(counted, "count"), subgraphs.size());
    EXPECT_EQ(number_in(counted, "embeddings"), maps);
    if (maps != 0) options["check"] = folder().write("maps.txt", all_maps);
    const Result listed = inspect("match", loaded, options);
    EXPECT_EQ(number_in(listed, "count"), subgraphs.size());
    with_rivals += maps != 0 && !listed.mined->query.plan.ties.empty() ? 1 : 0;
    if (maps == 0) continue;
    EXPECT_EQ(json_of(listed)["check"]["invalid"], 0);
    EXPECT_EQ(json_of(listed)["check"]["missing"], 0);
  }
  EXPECT_GT(with_rivals, 30);
}

TEST_P(Queries, TestEachConditionAtTheFirstLevelThatCan) {
  const GraphPointer graph = random_row_graph(12, 0.3, 1, true).loaded();
  const Result result =
      inspect("match", graph,
              {{"pattern", "a->b->c, a!-c"}, {"having", "b.age > 0 AND (a.age+1)*2 > c.age"}});
  const nlohmann::json levels = json_of(result)["levels"];
  EXPECT_GT(levels[0]["conditions"]["b.age > 0"], 0);
  EXPECT_GT(levels[1]["rejected"]["direction"], 0);
  EXPECT_GT(levels[2]["rejected"]["forbidden"], 0);
  EXPECT_GT(levels[2]["conditions"]["(a.age + 1) * 2 > c.age"], 0);

  const Query& query = result.mined->query;
  std::string reasons;
  for (const Path& row : rows_of(context(), *result.mined->listing, 2)) {
    for (const Candidate& candidate : candidates_of(*graph, query, row)) {
      reasons += explain(*graph, query, row, candidate) + '\n';
    }
  }
  EXPECT_THAT(reasons, testing::AllOf(HasSubstr("fails (a.age + 1) * 2 > c.age"),
                                      HasSubstr("has no arc "), HasSubstr("and must not be")));
}

TEST_P(Queries, TakeMoreConditionsThanTheFunnelHasLines) {
  const GraphPointer graph = from_edges(12, {{0, 1}, {2, 3}, {4, 5}, {6, 7}, {8, 9}, {10, 11}});
  std::string having = "rank(b.degree) = 1";
  for (int id = 0; id < 10; ++id) having += " and a != " + std::to_string(id);
  const Result result = count("match", graph, {{"pattern", "a-b"}, {"having", having}});
  EXPECT_EQ(number_in(result, "count"), 1);
  EXPECT_EQ(number_in(result, "embeddings"), 2);
}

TEST_P(Queries, FollowTheArrowsAndLabelsOfAFile) {
  const RowGraph graph = random_row_graph(9, 0.6, 2, true, 1, 2);
  const GraphPointer loaded = graph.loaded();
  Options options{
      {"pattern",
       folder().write("q.dot",
                      "digraph { a -> b [label=0]; b -> a [label=1]; b -> c [label=1] }")}};
  EXPECT_EQ(number_in(count("match", loaded, options), "embeddings"),
            maps_of(graph, parse_pattern("a-[0]->b-[1]->a,b-[1]->c")).size());
  const std::string partly =
      folder().write("partly.dot", "digraph { a [label=0]; a -> b [label=1]; b -> c }");
  EXPECT_EQ(number_in(count("match", loaded, {{"pattern", partly}}), "embeddings"),
            maps_of(graph, parse_pattern("a:0-[1]->b->c")).size());
  options["ignore-edge-labels"] = "true";
  EXPECT_EQ(number_in(count("match", loaded, options), "embeddings"),
            maps_of(graph, parse_pattern("a<->b->c")).size());
  options["ignore-direction"] = "true";
  const Result plain = count("match", loaded, options);
  EXPECT_EQ(number_in(plain, "embeddings"), maps_of(graph, parse_pattern("a-b-c")).size());
  EXPECT_THAT(plain.definition, HasSubstr("Direction is ignored"));
}

TEST_P(Queries, ThatCannotMatchAsWrittenAreRefused) {
  const GraphPointer graph = random_row_graph(5, 0.5, 1, false).loaded();
  for (const auto& [pattern, having, cause] : std::vector<std::array<std::string, 3>>{
           {"a->b", "true", "the graph is undirected"},
           {"a-b-c,a!->c", "true", "the graph is undirected"},
           {"a-b,b!-c", "true", "'c' is tied to the rest only by forbidden edges"},
           {"a-b,b!-a", "true", "both needs and forbids"},
           {"a-b,a!->b,b!->a", "true", "both needs and forbids"},
           {"a-b,a->b", "true", "with and without an arrow"},
           {"a-b-c,a!-[0]-c", "true", "takes no label"},
           {"a!b", "true", "needs a dash"},
           {"a-b", "a.aeg > 1", "did you mean 'a.age'"},
           {"a-b", "z.age > 1", "have no column 'z.age'"},
           {"a-b", "rank(a.age + b.age) = 1", "of one vertex"}}) {
    const Options options{{"pattern", pattern}, {"having", having}};
    EXPECT_THAT([&] { count("match", graph, options); },
                ThrowsMessage<UsageError>(HasSubstr(cause)))
        << pattern;
  }
}

WEFT_TEST_ON_EACH_BACKEND(Queries);

TEST(QueryText, ReadsBackAsTheSamePattern) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    std::mt19937_64 random(seed);
    const RowGraph graph = random_row_graph(6, 0.9, seed, true, 3, 3);
    const NamedPattern pattern = parse_pattern(random_query(4, true, random));
    const NamedPattern read = parse_pattern(pattern_text(pattern));
    EXPECT_EQ(read.shape.edges.size(), pattern.shape.edges.size());
    EXPECT_EQ(maps_of(graph, read).size(), maps_of(graph, pattern).size()) << pattern_text(pattern);
  }
}

}  // namespace
}  // namespace weft::test
