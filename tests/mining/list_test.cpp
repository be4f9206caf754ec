#include <gmock/gmock.h>

#include <thread>

#include "engine/jobs/time_left.h"
#include "engine/mining/embedding_table.h"
#include "engine/mining/explain.h"
#include "engine/mining/list/sampler.h"
#include "engine/mining/row_set.h"
#include "tests/mining/mining_test.h"
#include "tests/oracles/naive.h"

namespace weft::test {
namespace {

class Lists : public MiningTest {
 protected:
  Listing list(const GraphPointer& graph, const Query& query) {
    const ResidentGraph resident(context(), graph);
    Counter counter(context(), resident);
    return build_listing(context(), resident, counter, query, {.inspected = true});
  }

  /// One query for each way to grow.
  std::vector<Query> queries(const GraphPointer& graph) {
    return {
        run("match", graph,
            {{"pattern", "a:0-b:1-c:0-d:1-a, a-e:1"}, {"induced", "true"}, {"prune", "true"}})
            .mined->query,
        run("motifs", graph, {{"order", "degree"}}).mined->query,
        run("frequent", graph, {{"support", "6"}}).mined->query,
        run("match", graph, {{"pattern", "a-b-c,a!-c"}, {"having", "a.degree > 3"}}).mined->query};
  }
};

TEST_P(Lists, TheFunnelIsTheSumOfWhatEachRowExplains) {
  const GraphPointer graph = random_small_graph(30, 0.14, 3, 2).loaded();
  Funnel all{};
  for (const Query& query : queries(graph)) {
    const Listing listing = list(graph, query);
    std::vector<Path> rows{{}};
    for (unsigned level = 1; level <= query.depth; ++level) {
      Funnel funnel{};
      std::vector<Path> children;
      for (const Path& row : rows) {
        for (const Candidate& candidate : candidates_of(*graph, query, row)) {
          ++funnel[candidate.ruling.verdict];
          if (candidate.ruling.verdict == Verdict::kKept) {
            children.push_back(child_of(query, row, candidate));
          } else {
            EXPECT_NE(explain(*graph, query, row, candidate), "");
          }
        }
      }
      EXPECT_THAT(listing.levels[level - 1].funnel.value_or(Funnel{}).counts,
                  testing::ElementsAreArray(funnel.counts));
      EXPECT_TRUE(rows_of(context(), listing, level) == children);
      rows = children;
      all = all + funnel;
    }
  }
  for (unsigned verdict = 0; verdict <= kFirstCondition; ++verdict) {
    EXPECT_EQ(all.counts[verdict] == 0, static_cast<Verdict>(verdict) == Verdict::kDirection)
        << verdict;
  }
}

TEST_P(Lists, APrefixListsJustItsDescendants) {
  const GraphPointer graph = random_small_graph(24, 0.3, 4, 2).loaded();
  for (Query query : queries(graph)) {
    std::vector<Path> rows = rows_of(context(), list(graph, query), query.depth);
    ASSERT_GT(rows.size(), 3);
    query.prefix = rows[rows.size() / 2].first(3);
    std::erase_if(rows, [&](const Path& row) { return row.first(3) != query.prefix; });
    EXPECT_TRUE(rows_of(context(), list(graph, query), query.depth) == rows);
  }
}

TEST_P(Lists, ATriangleOfKarateExplainsItsCandidates) {
  const GraphPointer graph = karate();
  const Query query = run("cliques", graph).mined->query;
  const Path row{{0, 1, 2}, {}};
  std::vector<std::string> lines;
  for (const Candidate& candidate : candidates_of(*graph, query, row)) {
    lines.push_back(std::to_string(candidate.vertex) + ' ' +
                    explain(*graph, query, row, candidate));
  }
  EXPECT_THAT(lines, testing::ElementsAre("0 is in the row already", "1 is in the row already",
                                          "3 ", "7 ", "8 is not joined to 1",
                                          "9 is not joined to 0", "13 ", "27 is not joined to 0",
                                          "28 is not joined to 0", "32 is not joined to 0"));
}

TEST_P(Lists, LargeListSpillsAndStaysTheSame) {
  constexpr std::size_t kLimit = 256 << 10;
  const GraphPointer graph = random_small_graph(110, 0.5, 1).loaded();
  for (const char* compact : {"false", "true"}) {
    const Options options{{"size", "7"}, {"levels", "true"}, {"compact", compact}};
    const Result roomy = run("cliques", graph, options);
    const auto tight = open_context(0, kLimit);
    const Result spilled = run_on(*tight, "cliques", graph, options);
    const Listing& listing = *spilled.mined->listing;
    EXPECT_LE(tight->backend().meter().peak(), kLimit);
    EXPECT_EQ(valid_rows(spilled), valid_rows(roomy));
    std::uint64_t rows = 0;
    for (const std::uint64_t valid : valid_rows(spilled)) rows += valid;
    EXPECT_GT(rows * listing.list.bytes_per_row(), 6 * kLimit);
    EXPECT_GT(listing.list.footprint(5).spilled, 0);

    const std::vector<Path> last = rows_of(context(), *roomy.mined->listing, 7);
    for (unsigned level = 1; level <= 7; ++level) {
      std::vector<Path> found;
      const RowSet set(listing, level);
      for (Offset first = 0; first < set.size(); first += 1000) {
        const Rows some = set.read(*tight, first, std::min<Offset>(1000, set.size() - first));
        for (std::size_t index = 0; index < some.size(); ++index)
          found.push_back(path_of(some[index]));
      }
      EXPECT_TRUE(found == rows_of(context(), *roomy.mined->listing, level));
      if (!listing.is_compacted()) continue;
      std::set<Path> alive;
      for (const Path& row : last) alive.insert(row.first(level));
      EXPECT_TRUE(found == std::vector(alive.begin(), alive.end()));
    }
  }
}

TEST_P(Lists, LargeGraphIsMinedInLessMemoryThanItTakes) {
  const GraphPointer graph = generated("grid:150x150");
  const std::size_t limit = graph->undirected.targets.size() * sizeof(Vertex);
  for (const char* name : {"motifs", "match"}) {
    Options options{{"details", "false"}};
    if (std::string(name) == "match") options["pattern"] = "6-cycle";
    const Result tight = run_on(*open_context(0, limit), name, graph, options);
    EXPECT_EQ(tight.json, run(name, graph, options).json);
    const bool on_processor = GetParam() == BackendChoice::kCuda && options.size() == 1;
    EXPECT_EQ(tight.warnings.size(), on_processor ? 1 : 0);
  }
}

TEST_P(Lists, CliquesOfALargeGraphAreCountedInPartitions) {
  const GraphPointer graph = generated("rmat:12");
  const std::size_t limit = graph->undirected.targets.size() * sizeof(Vertex);
  for (const char* size : {"3", "4", "5"}) {
    const Options options{{"size", size}, {"details", "false"}};
    const auto tight = open_context(0, limit);
    const Result streamed = run_on(*tight, "cliques", graph, options);
    EXPECT_EQ(streamed.json, run("cliques", graph, options).json);
    EXPECT_THAT(streamed.warnings, testing::IsEmpty());
    EXPECT_LE(tight->backend().meter().peak(), limit);
  }
}

TEST_P(Lists, CountsPerVertexUnderATightLimitAreRightOrRefused) {
  const GraphPointer graph = generated("rmat:8");
  const auto tight = open_context(0, 48 << 10);
  const Result cliques = run_on(*tight, "cliques", graph);
  EXPECT_EQ(cliques.columns.at(0).numbers(), run("cliques", graph).columns.at(0).numbers());
  const Options options{{"per-vertex", "true"}};
  EXPECT_EQ(run_on(*tight, "motifs", graph, options).columns.at(3).numbers(),
            run("motifs", graph, options).columns.at(3).numbers());
  EXPECT_THAT([&] { run_on(*open_context(0, 8 << 10), "motifs", graph, options); },
              testing::ThrowsMessage<ResourceError>(testing::HasSubstr("needs about")));
}

TEST_P(Lists, ACompactedLevelIsSavedAsItIsShown) {
  const GraphPointer graph = karate();
  const Result result = inspect("cliques", graph, {{"size", "5"}, {"compact", "true"}});
  OutputFile output(folder().path("triangles.csv"));
  write_embeddings(output, ',', context(), *graph, result.mined->query, 3,
                   &result.mined->listing->list);
  output.commit();
  EXPECT_EQ(folder().read("triangles.csv"), "v1,v2,v3\n0,1,2\n");
}

TEST_P(Lists, RowNumbersPass32Bits) {
  // Chunks that claim their rows without holding them stand in for the first 2^33.
  EmbeddingList stored{false, std::vector<StoredLevel>(2)};
  constexpr std::uint32_t kMany = 1U << 31;
  for (StoredLevel& level : stored.levels) {
    for (Offset chunk = 0; chunk < 4; ++chunk) level.chunks.push_back({chunk * kMany, kMany});
  }
  const Offset first = Offset{4} * kMany;
  stored.levels[0].chunks.push_back({first, 2, 0, upload<std::uint32_t>(context(), {5, 6, 0, 0})});
  stored.levels[1].chunks.push_back({first, 2, 4, upload<std::uint32_t>(context(), {7, 8, 0, 1})});
  EXPECT_THAT(stored.read(context(), 2, {first, first + 1}).vertices,
              testing::ElementsAre(5, 7, 6, 8));
  EXPECT_THROW(stored.read(context(), 2, {first + 2}), std::out_of_range);
}

TEST_P(Lists, ALevelThatIsNotKeptHasAnEvenSample) {
  const GraphPointer graph = generated("complete:40");
  const Result result = inspect("cliques", graph, {{"max-rows", "10000"}});
  const Listing& listing = *result.mined->listing;
  EXPECT_THAT(valid_rows(result), testing::ElementsAre(40, 780, 9880, 91390));
  EXPECT_TRUE(listing.keeps(3));
  EXPECT_FALSE(listing.keeps(4));
  EXPECT_THAT(result.columns.at(0).numbers(), testing::Each(9139));
  const std::vector<Path> sample = rows_of(context(), listing, 4);
  EXPECT_NEAR(sample.size(), 7500, 2500);
  // A tenth of the cliques hold vertex 0.
  EXPECT_NEAR(std::ranges::count(sample, 0, [](const Path& row) { return row.vertices[0]; }),
              sample.size() / 10.0, 2);
}

TEST_P(Lists, EachRowIsSampledForAsManySeedsAsAnyOther) {
  std::vector<int> times(100);
  for (std::uint64_t seed = 0; seed < 16; ++seed) {
    Sampler sampler(10, seed);
    for (Vertex first = 0; first < 100; first += 25) {
      std::vector<Vertex> vertices(25);
      std::iota(vertices.begin(), vertices.end(), first);
      sampler.take(context(), {1, 25, upload(context(), vertices)});
    }
    for (const Vertex vertex : sampler.rows().vertices) ++times[vertex];
  }
  EXPECT_THAT(times, testing::Each(1));
}

TEST_P(Lists, LargeLevelsThatCannotBeVisitedStillHaveExactCounts) {
  Edges star;
  for (Vertex leaf = 1; leaf <= 300'000; ++leaf) star.emplace_back(0, leaf);
  const GraphPointer graph = from_edges(300'001, star);
  const Result result = inspect("match", graph, {{"pattern", "4-star"}, {"prune", "true"}});
  const Listing& listing = *result.mined->listing;
  for (unsigned leaves = 2; leaves <= 4; ++leaves) {
    EXPECT_FALSE(listing.levels[leaves].is_estimate);
    EXPECT_TRUE(listing.levels[leaves].valid == binomial(300'000, leaves));
  }
  EXPECT_FALSE(listing.levels[4].funnel.has_value());
  EXPECT_GT(listing.levels[4].sample.size(), 100);
  EXPECT_THAT([&] { saved_lines(result, graph); },
              testing::ThrowsMessage<ResourceError>(testing::HasSubstr("cannot be saved")));
}

TEST_P(Lists, RowsAreFoundByTheirVerticesAndJoinedIntoAGraph) {
  const GraphPointer graph = from_edges(90, random_skewed_edges(90, 600, 2));
  const ResidentGraph resident(context(), graph);
  const std::vector<Clique> cliques = naive_cliques(graph->undirected.view(), 4);
  const std::vector<Vertex> wanted{cliques.at(9)[1], cliques[9][3]};
  std::vector<Vertex> expected;
  EdgeSet edges;
  for (const Clique& clique : cliques) {
    edges.merge(image_of(complete_pattern(4), clique));
    if (std::ranges::count(clique, wanted[0]) + std::ranges::count(clique, wanted[1]) == 2) {
      expected.insert(expected.end(), clique.begin(), clique.end());
    }
  }
  for (const char* most_rows : {"1000000", "100"}) {
    const Result result = inspect("cliques", graph, {{"max-rows", most_rows}});
    const Listing& listing = *result.mined->listing;
    const RowSet holding(context(), resident, listing, 4, wanted);
    EXPECT_EQ(holding.read(context(), 0, holding.size()).vertices, expected);
    EXPECT_EQ(RowSet(listing, 4).find(context(), {cliques[9], {}}), 9);
    EXPECT_EQ(holding.find(context(), {{0, 0, 0, 0}, {}}), std::nullopt);
    EXPECT_EQ(union_of_level(context(), resident, listing, 4).edges,
              Edges(edges.begin(), edges.end()));
  }
}

TEST_P(Lists, LargeSearchSaysHowLongItWillTakeAndCancels) {
  const auto progress = std::make_shared<Progress>();
  context().report_to(progress);
  TimeLeft time_left;
  std::optional<double> left;
  std::jthread watcher([&](const std::stop_token& stop) {
    while (!stop.stop_requested() && !(left = time_left.seconds(progress->fraction()))) {
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    progress->cancel();
  });
  EXPECT_THROW(count("match", generated("complete:100"), {{"pattern", "14-cycle"}}), Cancelled);
  watcher.join();
  EXPECT_THAT(rough_duration(left.value_or(0)), testing::EndsWith(",000 years"));
}

WEFT_TEST_ON_EACH_BACKEND(Lists);

}  // namespace
}  // namespace weft::test
