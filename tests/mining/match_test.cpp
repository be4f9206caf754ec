#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "engine/mining/explain.h"
#include "engine/mining/pattern/notation.h"
#include "engine/mining/pattern/symmetry.h"
#include "tests/mining/mining_test.h"

namespace weft::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

class Match : public MiningTest {
 protected:
  /// By every route: counted, and listed in each way.
  void expect_brute_force(const SmallGraph& small, const Pattern& pattern, bool induced,
                          bool labelled) {
    const std::string text = text_of(pattern, labelled);
    SCOPED_TRACE(text + (induced ? " induced" : ""));
    const Pattern parsed = parse_pattern(text).shape;
    const GraphPointer graph = small.loaded();
    const std::vector<std::vector<Vertex>> maps = all_maps(small, pattern, induced);
    std::set<EdgeSet> subgraphs;
    for (const std::vector<Vertex>& map : maps) subgraphs.insert(image_of(pattern, map));

    Options options{{"pattern", text}, {"induced", induced ? "true" : "false"}};
    if (labelled) options["edge-label"] = "kind";
    const Result counted = count("match", graph, options);
    EXPECT_EQ(number_in(counted, "count"), subgraphs.size());
    EXPECT_EQ(number_in(counted, "embeddings"), maps.size());
    for (const bool plain : {true, false}) {
      if (!plain) options.insert({{"order", "degree"}, {"prune", "true"}, {"compact", "true"}});
      const Result listed = inspect("match", graph, options);
      const Listing& listing = *listed.mined->listing;
      std::multiset<EdgeSet> found;
      for (const Path& row : rows_of(context(), listing, pattern.size())) {
        found.insert(image_of(parsed, in_pattern_order(*graph, listing.query, row.row())));
      }
      EXPECT_EQ(found, std::multiset(subgraphs.begin(), subgraphs.end()));
    }
  }

  std::string matches(const GraphPointer& graph, const std::string& pattern,
                      const std::string& key = "count") {
    return digits_in(count("match", graph, {{"pattern", pattern}}), key);
  }
};

TEST_P(Match, RandomPatternsMatchBruteForce) {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    expect_brute_force(random_small_graph(10, 0.45, seed),
                       random_pattern(2 + seed % 6, seed / 6, seed), seed % 4 == 3, false);
  }
}

TEST_P(Match, RandomLabelledPatternsMatchBruteForce) {
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    expect_brute_force(random_small_graph(20, 0.5, seed, 2, 2),
                       random_pattern(2 + seed % 5, seed / 8, seed, 2, 2), seed % 4 == 3, true);
  }
}

TEST_P(Match, PatternsWithTwinsMatchBruteForce) {
  for (const char* text :
       {"a-c-b-d-a-e-b-f-a", "a-x-b,a-y-b,a-z-b,c-x,c-y,c-z", "a-b,a-c,a-d,b-e,b-f",
        "a-b,a-c,a-d,a-e,a-f", "a-b-c-a,a-d-b,a-e-b,c-f"}) {
    expect_brute_force(random_small_graph(9, 0.65, 5), parse_pattern(text).shape, false, false);
  }
}

TEST_P(Match, KarateHasItsFourCycles) {
  EXPECT_EQ(matches(karate(), "a-b,b-c,c-d,d-a"), "154");
  EXPECT_EQ(matches(karate(), "4-cycle", "embeddings"), "1232");
  EXPECT_EQ(
      number_in(count("match", karate(), {{"pattern", "4-cycle"}, {"induced", "true"}}), "count"),
      36);
}

TEST_P(Match, PatternsOf32Vertices) {
  Edges ring;
  for (Vertex vertex = 0; vertex < 50; ++vertex) ring.emplace_back(vertex, (vertex + 1) % 50);
  EXPECT_EQ(matches(from_edges(50, ring), "32-path"), "50");
  EXPECT_EQ(matches(from_edges(50, ring), "32-cycle"), "0");
  EXPECT_EQ(matches(generated("grid:2x18"), "32-cycle"), "3");
  EXPECT_EQ(matches(generated("complete:33"), "32-clique", "embeddings"),
            "8683317618811886495518194401280000000");  // 33!
}

TEST_P(Match, StarsAreCountedByBinomials) {
  Edges star;
  for (Vertex leaf = 1; leaf <= 1000; ++leaf) star.emplace_back(0, leaf);
  EXPECT_EQ(matches(from_edges(1001, star), "10-star"),
            "263409560461970212832400");  // 1000 choose 10
  EXPECT_THROW(matches(from_edges(1001, star), "31-star"), ResourceError);
}

TEST_P(Match, ShufflingTheVerticesChangesNoCount) {
  Edges edges = random_skewed_edges(60, 220, 3);
  const GraphPointer graph = from_edges(60, edges);
  for (auto& [from, to] : edges) std::tie(from, to) = std::pair(from * 7 % 60, to * 7 % 60);
  for (const char* pattern : {"house", "6-cycle", "a-b-c-a-d-e-f-d"}) {
    EXPECT_EQ(matches(graph, pattern), matches(from_edges(60, edges), pattern));
  }
}

TEST_P(Match, ReadsAPatternFileWithItsLabels) {
  const SmallGraph small = random_small_graph(15, 0.5, 2, 3);
  const std::string path = folder().write("query.lg", "t # 1\nv 0 2\nv 1 0\nv 2 2\ne 0 1\ne 1 2\n");
  const Pattern wedge{{2, 0, 2}, {{0, 1}, {1, 2}}};
  EXPECT_EQ(matches(small.loaded(), path, "embeddings"),
            std::to_string(all_maps(small, wedge, false).size()));
  EXPECT_EQ(
      digits_in(count("match", small.loaded(), {{"pattern", path}, {"ignore-labels", "true"}}),
                "count"),
      matches(small.loaded(), "wedge"));
}

TEST_P(Match, BadPatternsGetClearMessages) {
  const GraphPointer graph = random_small_graph(8, 0.5, 1, 2).loaded();
  std::string long_path = "v0";
  for (int vertex = 1; vertex < 33; ++vertex) long_path += "-v" + std::to_string(vertex);
  const std::pair<std::string, const char*> cases[] = {{"a-b,c-d", "several pieces"},
                                                       {long_path, "more than 32 vertices"},
                                                       {"40-cycle", "at most 32"},
                                                       {"a-a", "joins 'a' to itself"},
                                                       {"a-b,b-", "at its end"},
                                                       {"a-b c", "before 'c'"},
                                                       {"a->b", "the graph is undirected"},
                                                       {"a-[x]-b", "--edge-label"},
                                                       {"a:0-b:1,a:1-c:0", "two labels"},
                                                       {"a:0-b:green", "'green' does not occur"},
                                                       {"4-cylce", "no motif named"},
                                                       {"my-query.lg", "is not a file"},
                                                       {"trianlge", "is not a file"}};
  for (const auto& bad : cases) {
    EXPECT_THAT([&] { matches(graph, bad.first); }, ThrowsMessage<Error>(HasSubstr(bad.second)));
  }
  EXPECT_THAT([&] { count("match", graph, {{"pattern", "a:0-b:1"}, {"label", "colour"}}); },
              ThrowsMessage<UsageError>(HasSubstr("no vertex attribute 'colour'")));
  EXPECT_THAT([&] { matches(karate(), "a:0-b:1"); },
              ThrowsMessage<UsageError>(HasSubstr("--label")));
}

TEST_P(Match, ItsOwnTableChecksClean) {
  Options options{{"pattern", "a-b-c-a,c-d"}};
  saved_lines(run("match", karate(), options), karate());
  options["check"] = folder().path("out.csv");
  const auto json = nlohmann::json::parse(count("match", karate(), options).json);
  EXPECT_EQ(json["check"]["valid"], json["count"]);
  EXPECT_EQ(json["check"]["reordered"], 0);
  EXPECT_THAT(json["check"]["faults"], testing::IsEmpty());
}

TEST_P(Match, AnotherMinersFaultsAreNamed) {
  const std::string path =
      folder().write("theirs.txt",
                     "\xEF\xBB\xBF# found\r\n[7, 3, 2, 1, 0]\r\n\r\n0 1 2 3 7\r\n"
                     "0;1;2;3;4\r\n0\t1\t2\t3\r\n0,1,2,3,x\r\n0 1 2 3 3\r\n");
  const auto check = nlohmann::json::parse(
      count("cliques", karate(), {{"size", "5"}, {"check", path}}).json)["check"];
  EXPECT_EQ(check["rows"], 6);
  EXPECT_EQ(check["valid"], 1);
  std::vector<std::string> faults;
  for (const auto& row : check["faults"]) {
    faults.push_back(row["line"].dump() + ' ' + row["fault"].get<std::string>() + ": " +
                     row["cause"].get<std::string>());
  }
  EXPECT_THAT(faults, testing::ElementsAre("4 repeated: it is the same subgraph as line 2",
                                           "5 invalid: 4 is not joined to 1",
                                           "6 invalid: it has 4 ids, not 5",
                                           "7 invalid: the graph has no vertex 'x'",
                                           "8 invalid: 3 is in the row already",
                                           "null missing: it is not in the file"));
  EXPECT_EQ(check["faults"].back()["ids"], nlohmann::json({"0", "1", "2", "3", "13"}));
}

TEST_P(Match, QuotedIdsAreCheckedAndOnlyAHeaderIsSkipped) {
  Graph named = *generated("complete:3");
  named.ids = column_of("id", {"x;1", "y", "z"});
  const GraphPointer graph = std::make_shared<const Graph>(std::move(named));
  const auto tally = [&](const GraphPointer& checked, const std::string& rows) {
    const Result result =
        count("cliques", checked, {{"size", "3"}, {"check", folder().write("rows.txt", rows)}});
    return digits_in(result, "valid") + " of " + digits_in(result, "rows");
  };
  EXPECT_EQ(tally(graph, "v1,v2,v3\n\"x;1\",y,z\n"), "1 of 1");
  EXPECT_EQ(tally(graph, "p q r\n\"x;1\" y z\n"), "1 of 2");
  EXPECT_EQ(tally(karate(), "a b c\n0 1 2\n"), "1 of 1");
  EXPECT_EQ(tally(karate(), "97 98 99\n0 1 2\n"), "1 of 2");
}

TEST_P(Match, SortedIdsAreMatchedInAnotherOrder) {
  const std::string path = folder().write("sets.txt", "0 1 2\n");
  const auto check = nlohmann::json::parse(
      count("match", from_edges(3, {{0, 2}, {1, 2}}), {{"pattern", "a-b-c"}, {"check", path}})
          .json)["check"];
  EXPECT_EQ(check["reordered"], 1);
  EXPECT_EQ(check["missing"], 0);
}

WEFT_TEST_ON_EACH_BACKEND(Match);

TEST(Patterns, CanonicalFormsAgreeWithBruteForce) {
  std::map<Pattern, Pattern> canonical_of;
  std::set<Pattern> forms;
  for (std::uint64_t seed = 0; seed < 1500; ++seed) {
    const Pattern pattern =
        random_pattern(4 + seed % 3, seed % 13, seed, 1 + seed % 2, 1 + seed % 5 / 4);
    const Pattern form = canonical_form(pattern);
    EXPECT_EQ(canonical_of.emplace(least_form(pattern), form).first->second, form);
    forms.insert(form);
  }
  EXPECT_EQ(forms.size(), canonical_of.size());
}

TEST(Patterns, RegularGraphsHaveTheirKnownSymmetries) {
  const auto symmetries = [](const Pattern& pattern) {
    return digits_of(plan_matching(pattern, false, {}).automorphisms);
  };
  Pattern cube{std::vector<Label>(32), {}};
  Pattern shrikhande{std::vector<Label>(16), {}};
  for (unsigned vertex = 0; vertex < 32; ++vertex) {
    for (unsigned bit = 1; bit < 32; bit *= 2) cube.join(vertex, vertex ^ bit);
  }
  for (unsigned vertex = 0; vertex < 16; ++vertex) {
    for (const unsigned step : {1, 4, 5}) {
      shrikhande.join(vertex, (vertex / 4 + step / 4) % 4 * 4 + (vertex + step) % 4);
    }
  }
  EXPECT_EQ(symmetries(cube), "3840");
  EXPECT_EQ(symmetries(shrikhande), "192");
  EXPECT_EQ(symmetries(parse_pattern("a-b-c-d-e-a,f-h-j-g-i-f,a-f,b-g,c-h,d-i,e-j").shape), "120");
}

TEST(Patterns, AwkwardWordsSurviveAsText) {
  NamedPattern pattern{{{0, 1, 0}, {{0, 1, 1}, {1, 2, 0}}},
                       {"a b", "\"", "x->y"},
                       {{""}, {"Zoë: 1", "a|b"}},
                       {{"["}, {"é"}}};
  const NamedPattern read = parse_pattern(pattern_text(pattern));
  EXPECT_EQ(read.vertex_names, pattern.vertex_names);
  EXPECT_EQ(read.label_names, pattern.label_names);
  EXPECT_EQ(read.edge_label_names[read.shape.edges[0].label][0], "é");
}

}  // namespace
}  // namespace weft::test
