#include <gmock/gmock.h>

#include <random>

#include "engine/project/open.h"
#include "engine/project/project_file.h"
#include "engine/project/replay.h"
#include "engine/session/apply.h"
#include "engine/session/export.h"
#include "tests/support/backend_test.h"
#include "tests/support/full_disk.h"
#include "tests/support/scratch_folder.h"

namespace weft {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

class Projects : public test::BackendTest {
 protected:
  Resources resources() { return {*host, context()}; }
  State open(const std::string& source, const OpenOptions& options = {}) {
    std::vector<std::string> notes;
    return open_project(resources(), source, options, notes).state;
  }

  void run(State& state, const std::string& command,
           const std::map<std::string, std::string>& arguments = {}) {
    state = apply(resources(), state, AnalysisStep{command, arguments});
  }

  /// All that it holds of its graph and its columns, as text.
  std::string exported(const State& state) {
    std::vector<std::string> cautions;
    save_graph(host->progress(), state.graph(), folder.path("out.graphml"),
               columns_to_export(state, cautions));
    return folder.read("out.graphml");
  }

  std::string saved_bytes(const State& state) {
    save_project(host->progress(), {state}, folder.path("saved.weft"));
    return folder.read("saved.weft");
  }

  /// A path of two vertices, with `members` added to the description of its sheet.
  std::string handmade(const std::string& members, const std::string& action = "import") {
    const auto bytes = []<class T>(std::initializer_list<T> values) {
      return std::string(reinterpret_cast<const char*>(values.begin()), values.size() * sizeof(T));
    };
    OutputFile output(folder.path("handmade.weft"));
    ArchiveWriter archive(output, host->progress());
    archive.add("ab", "ab");
    archive.add("lengths", bytes({1U, 1U}));
    archive.add("offsets", bytes({Offset{0}, Offset{1}, Offset{2}}));
    archive.add("targets", bytes({1U, 0U}));
    archive.add("keys", bytes({0U, 1U}));
    archive.add("from the future", "anything");
    archive.add("project", R"({"graphs": [{"ids": {"characters": "ab", "lengths": "lengths"},
      "undirected": {"offsets": "offsets", "targets": "targets"}, "keys": "keys", "next_key": 2}],
      "steps": [{"action": ")" +
                               action + R"("}], "sheets": [{)" + members + R"(
      "whole": {"graph": 0, "step": 0}, "visible": {"graph": 0, "step": 0}}]})");
    archive.finish();
    output.commit();
    return folder.path("handmade.weft");
  }

  test::ScratchFolder folder;
  std::shared_ptr<Context> host = create_host_context(2);
};

TEST_P(Projects, RandomGraphsAndTheirResultsComeBackAndReplay) {
  for (unsigned seed = 0; seed < 8; ++seed) {
    std::mt19937 random(seed);
    std::string table = "source,target,weight,note\nalone\n";
    for (unsigned edge = 0; edge < 40; ++edge) {
      table += "é" + std::to_string(random() % 15) + ",é" + std::to_string(random() % 15) + ",0." +
               std::to_string(1 + random() % 99) + (edge % 3 == 0 ? ",<b>\n" : ",\n");
    }
    OpenOptions options;
    options.directed = seed % 2 == 0;
    options.unweighted = seed % 4 < 2;
    options.merge = MergeRule::kMax;
    if (seed % 3 == 1)
      options.filters = {where(Element::kEdge, "note is null"),
                         where(Element::kVertex, "degree > 0")};
    State state = open(folder.write("g.csv", table), options);
    run(state, "communities");
    run(state, "triangles", {{"edges", "true"}});
    run(state, "match", {{"pattern", "a:0-b:0"}, {"label", "community"}});
    run(state, "layout", {{"iterations", "0"}, {"dimensions", seed < 4 ? "2" : "3"}});
    const std::string expected = exported(state);
    ASSERT_THAT(expected, HasSubstr("\"matches\""));

    saved_bytes(state);
    const State reopened = open(folder.path("saved.weft"));
    EXPECT_EQ(exported(reopened), expected) << seed;
    EXPECT_EQ(saved_bytes(reopened), saved_bytes(state)) << seed;
    std::vector<std::string> warnings;
    EXPECT_EQ(exported(replay(resources(), reopened, warnings)), expected) << seed;
    EXPECT_THAT(warnings, IsEmpty());
  }
}

TEST_P(Projects, ReplayReadsTheFilesAgainAndSaysIfTheyChangedOrWent) {
  std::filesystem::create_directory(folder.path("here"));
  State state = open(folder.write("here/g.txt", "a b\nb c\n"));
  run(state, "triangles");
  save_project(host->progress(), {state}, folder.path("here/p.weft"));
  std::filesystem::rename(folder.path("here"), folder.path("there"));
  const auto replayed = [&](std::vector<std::string>& warnings) {
    const State saved = open(folder.path("there/p.weft"));
    return replay(resources(), saved, warnings).findings.at(0)->result.json;
  };
  std::vector<std::string> changed;
  folder.write("there/g.txt", "a b\nb c\nc a\n");
  EXPECT_THAT(replayed(changed), HasSubstr("\"triangles\":1"));
  EXPECT_THAT(changed, ElementsAre(HasSubstr("has changed"), HasSubstr("other values")));
  std::vector<std::string> gone;
  std::filesystem::remove(folder.path("there/g.txt"));
  EXPECT_THAT(replayed(gone), HasSubstr("\"triangles\":0"));
  EXPECT_THAT(gone, ElementsAre(HasSubstr("g.txt is gone")));
}

// The window saved this file. It must never be saved anew: a new format gets a file of its own.
TEST_P(Projects, Format1StillOpensAndReplays) {
  const State first = open(WEFT_FIXTURES "/format-1.weft");
  saved_bytes(first);
  for (const State& state : {first, open(folder.path("saved.weft"))}) {
    EXPECT_EQ(state.stage->name, "Karate club");
    EXPECT_EQ(state.stage->whole.version->graph->edge_count(), 77U);
    EXPECT_EQ(state.graph().vertex_count(), 22U);
    EXPECT_EQ(state.stage->filters().at(0), where(Element::kVertex, "degree >= 3"));
    EXPECT_FALSE(state.places->empty());
    EXPECT_EQ(state.camera.scale, 8);
    EXPECT_EQ(state.appearance.size, (Channel{"degree", Scale::kRank}));
    EXPECT_THAT(state.appearance.pinned, ElementsAre(33));
    EXPECT_EQ(state.appearance.group_titles.at("community").at("0"), "Officers");
    EXPECT_EQ(state.findings.at(0)->marked_title(), "Communities – stale");
    EXPECT_EQ(state.findings.at(0)->result.hierarchy.size(), 2U);
    EXPECT_EQ(state.findings.at(1)->result.facts.at(0).value, "11");

    std::vector<std::string> warnings;
    const State again = replay(resources(), state, warnings);
    EXPECT_NE(again.stage->whole.version, state.stage->whole.version);
    EXPECT_THAT(again.findings.at(1)->result.json, HasSubstr("\"count\":11"));
    EXPECT_THAT(exported(again), HasSubstr("Président"));
    EXPECT_THAT(exported(again), HasSubstr("Officers"));
  }
}

// Of molecules.lg, read as directed: 3-motifs, and the matches of a-[2]-b.
TEST_P(Projects, Format1MinesAsItDidWithoutArrowsEdgeLabelsOrLaterGraphs) {
  std::vector<std::string> warnings;
  const State again = replay(resources(), open(WEFT_FIXTURES "/format-1-mining.weft"), warnings);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("only the first graph")));
  EXPECT_THAT(again.findings.at(0)->result.json, HasSubstr(R"("triangle":1)"));
  EXPECT_THAT(again.findings.at(1)->result.json, HasSubstr(R"("count":3)"));
}

// Of trips.csv: lengths, a filter on the rows, and distances from before and after it.
TEST_P(Projects, Format2StillOpensAndReplays) {
  const State saved = open(WEFT_FIXTURES "/format-2.weft");
  std::vector<std::string> warnings;
  for (const State& state : {saved, replay(resources(), saved, warnings)}) {
    const Graph& whole = *state.stage->whole.version->graph;
    EXPECT_EQ(whole.row_count(), 6U);
    EXPECT_EQ(whole.weight_rule.meaning, WeightMeaning::kLength);
    EXPECT_EQ(find_column(whole.edge_attributes, "day")->type(), ValueType::kTime);
    EXPECT_EQ(find_column(whole.edge_attributes, "day")->text(1), "2024-03-02");
    EXPECT_FALSE(find_column(whole.edge_attributes, "seats")->has(2));
    EXPECT_EQ(state.stage->filters().at(0), where(Element::kEdge, "mode = 'bus'"));
    EXPECT_EQ(state.graph().row_count(), 3U);
    EXPECT_THAT(state.findings.at(0)->result.columns.at(0).numbers(), ElementsAre(0, 2, 3));
    EXPECT_THAT(state.findings.at(1)->result.columns.at(0).numbers(), ElementsAre(0, 5, 9));
  }
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_P(Projects, EveryChangedByteAndEveryCutIsRefused) {
  State state = open("path:3");
  run(state, "degree");
  const std::string whole = saved_bytes(state);
  for (std::size_t place = 0; place < whole.size(); ++place) {
    const std::string name =
        std::to_string(place) + ".weft";  // overwriting would wait for the disk
    std::string changed = whole;
    changed[place] = static_cast<char>(changed[place] ^ (1 << place % 8));
    EXPECT_THAT([&] { open(folder.write(name, changed)); },
                ThrowsMessage<InputError>(HasSubstr(name)))
        << place;
    EXPECT_THAT([&] { open(folder.write("cut" + name, whole.substr(0, place))); },
                ThrowsMessage<InputError>(HasSubstr("cut off")))
        << place;
  }
}

TEST_P(Projects, UnknownKeysAreIgnoredAndMissingOnesTakeDefaults) {
  const State state = open(handmade(R"("glow": [1], "appearance": {"label_count": 7},)"));
  EXPECT_EQ(state.graph().ids[1], "b");
  EXPECT_EQ(state.graph().edge_count(), 1U);
  Appearance expected;
  expected.label_count = 7;
  EXPECT_EQ(state.appearance, expected);
}

TEST_P(Projects, KeptPartsMayNestButNotWithoutEnd) {
  const auto nested = [this](int depth) {
    std::string parts;
    for (int level = 0; level < depth; ++level) {
      parts.insert(0, R"("parts": [{)");
      parts += R"("whole": {"graph": 0, "step": 0}, "visible": {"graph": 0, "step": 0}}],)";
    }
    return open(handmade(parts));
  };
  EXPECT_EQ(nested(2).parts.at(0)->parts.at(0)->graph().edge_count(), 1U);
  EXPECT_THAT([&] { nested(300); }, ThrowsMessage<InputError>(HasSubstr("nest too deeply")));
}

TEST_P(Projects, WhatIsNewerOrMakesNoSenseIsNamed) {
  const auto refusal = [](const char* cause) {
    return ThrowsMessage<InputError>(HasSubstr(cause));
  };
  std::string newer = saved_bytes(open("path:3"));
  newer[kArchiveMark.size()] = kArchiveVersion + 1;
  EXPECT_THAT([&] { open(folder.write("newer.weft", newer)); }, refusal("a newer Weft"));
  EXPECT_THAT([&] { open(handmade("", "teleport")); }, refusal("does not know 'teleport'"));
  EXPECT_THAT([&] { open(handmade(R"("shown": 0,)")); }, refusal("does not exist"));
  EXPECT_THAT([&] { open(handmade(R"("plan": {"seed": -1},)")); },
              refusal("'seed' has a wrong value"));
  EXPECT_THAT([&] { open(handmade(R"("positions": "offsets",)")); }, refusal("section is missing"));
  EXPECT_THAT([&] { open(folder.write("text.weft", "a b\n")); }, refusal("not a Weft project"));

  const auto graph = std::make_shared<Graph>(open("path:3").graph());
  graph->undirected.targets = std::vector<Vertex>{2, 0, 2, 1};
  const State lopsided =
      apply(resources(), {}, GivenStep{std::make_shared<GraphVersion>(first_version(graph))});
  EXPECT_THAT([&] { open(folder.write("lopsided.weft", saved_bytes(lopsided))); },
              refusal("only one end"));
}

TEST_P(Projects, AFailedSaveLeavesTheOldFileAndAGoodOneKeepsIt) {
  const std::string first = saved_bytes(open("path:3"));
  const State large = open("grid:100x100");
  {
    const test::FullDisk disk(20'000);
    EXPECT_THROW(saved_bytes(large), InputError);
  }
  EXPECT_EQ(folder.read("saved.weft"), first);
  EXPECT_EQ(folder.file_count(), 1U);

  const std::string second = saved_bytes(large);
  EXPECT_EQ(folder.read("saved.weft.bak"), first);
  EXPECT_THAT([&] { open(folder.write("saved.weft", second.substr(0, 999))); },
              ThrowsMessage<InputError>(HasSubstr("saved.weft.bak")));
  EXPECT_EQ(open(folder.path("saved.weft.bak")).graph().vertex_count(), 3U);
}

TEST_P(Projects, ReadingOptionsApplyToAProjectsGraph) {
  saved_bytes(open(folder.write("g.csv", "source,target,weight,cost\na,b,2,7\n")));
  OpenOptions options;
  options.weight_column = "cost";
  EXPECT_THAT(open(folder.path("saved.weft"), options).graph().undirected.weights,
              ElementsAre(7, 7));
  options = {};
  options.unweighted = true;
  EXPECT_FALSE(open(folder.path("saved.weft"), options).graph().weighted);
}

WEFT_TEST_ON_EACH_BACKEND(Projects);

}  // namespace
}  // namespace weft
