#include <fcntl.h>
#include <gmock/gmock.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <nlohmann/json.hpp>

#include "app/command/command.h"
#include "tests/support/backend_test.h"
#include "tests/support/full_disk.h"
#include "tests/support/scratch_folder.h"

namespace weft {
namespace {

using nlohmann::json;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::StartsWith;
using Words = std::vector<std::string>;

/// Runs the real program, which lies beside this one.
class Program {
 protected:
  pid_t start(Words words) {
    words.insert(words.begin(),
                 std::filesystem::read_symlink("/proc/self/exe").replace_filename("weft-cli"));
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
      posix_spawn_file_actions_addopen(&actions, stream,
                                       streams_.path(std::to_string(stream)).c_str(),
                                       O_WRONLY | O_CREAT | O_TRUNC, 0600);
    }
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, streams_.path("0").c_str(),
                                     O_RDONLY | O_CREAT, 0600);
    // As from a shell, even while a FullDisk makes this process ignore the signal.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t usual;
    sigemptyset(&usual);
    sigaddset(&usual, SIGXFSZ);
    posix_spawnattr_setsigdefault(&attributes, &usual);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
    pid_t process = 0;
    const int error =
        posix_spawn(&process, arguments[0], &actions, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw std::runtime_error("cannot start " + words[0]);
    return process;
  }

  static int exit_code(pid_t process) {
    int status = 0;
    waitpid(process, &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }

  int run(const Words& words) { return exit_code(start(words)); }
  void set_input(std::string_view text) const { streams_.write("0", text); }
  /// The standard input becomes another name for this file.
  void redirect_input(const std::string& path) const {
    std::filesystem::remove(streams_.path("0"));
    std::filesystem::create_symlink(path, streams_.path("0"));
  }
  std::string output() const { return streams_.read("1"); }
  std::string errors() const { return streams_.read("2"); }

  test::ScratchFolder folder;

 private:
  test::ScratchFolder streams_;
};

class Cli : public testing::Test, protected Program {
 protected:
  /// Adds `option` and the file's path to `words`.
  void expect_refused(Words words, const std::string& name, const std::string& option = "--out") {
    const std::string before = folder.read(name);
    words.insert(words.end(), {option, folder.path(name)});
    SCOPED_TRACE(testing::PrintToString(words));
    EXPECT_EQ(run(words), 2);
    EXPECT_THAT(errors(), HasSubstr("will not replace"));
    EXPECT_EQ(folder.read(name), before);
  }
};

class CliAnalyses : public test::BackendTest, protected Program {
 protected:
  std::string backend() const { return context().backend().name(); }

  int run_on_backend(Words words) {
    words.insert(words.end(), {"--backend", backend()});
    return run(words);
  }

  json report(Words words) {
    words.emplace_back("--json");
    EXPECT_EQ(run_on_backend(words), 0) << errors();
    return json::parse(output());
  }
};

TEST_P(CliAnalyses, JsonHasTheAgreedShape) {
  const json found = report({"triangles", folder.write("g.txt", "a b\nb c\nc a\nb a\nd d\n")});
  EXPECT_EQ(found["command"], "triangles");
  EXPECT_EQ(found["backend"], backend());
  EXPECT_EQ(found["graph"], json::parse(R"({"vertices": 4, "edges": 3, "self_loops": 1,
                                            "directed": false, "weighted": false, "rows": 5})"));
  EXPECT_EQ(found["result"]["triangles"], 1);
  for (const char* part : {"load", "upload", "compute", "prepare"}) {
    EXPECT_TRUE(found["seconds"].at(part).is_number()) << part;
  }
  EXPECT_GT(found["peak_bytes"], 0);
  EXPECT_THAT(errors(), HasSubstr("note: 1 row repeats an edge."));
}

TEST_P(CliAnalyses, AProjectGathersResultsAndReplaysThem) {
  const std::string project = folder.path("work.weft");
  set_input("a b\nb c\nc a\nc d\n");
  report({"triangles", "-", "--out", project});
  EXPECT_EQ(report({"cores", project, "--out", project})["result"]["max_core"], 2);
  const json replayed = report({"replay", project, "--out", folder.path("again.csv")});
  EXPECT_EQ(replayed["result"]["results"][0]["result"]["triangles"], 1);
  EXPECT_THAT(folder.read("again.csv"), StartsWith("id,triangles,clustering,core\na,1,1,2\n"));
  report({"degree", project, "--out", folder.path("more.csv")});
  EXPECT_THAT(folder.read("more.csv"), StartsWith("id,degree,triangles,clustering,core\n"));
  EXPECT_EQ(report({"match", "complete:4", "--pattern", project})["result"]["count"], 12);
  EXPECT_EQ(run({"replay", folder.path("more.csv")}), 1);
  EXPECT_EQ(run({"replay", project, "--edges-out", project}), 2);
}

TEST_P(CliAnalyses, ConditionsKeepRowsAndAProjectTellsOfThem) {
  const std::string graph =
      folder.write("g.csv", "source,target,weight,kind\na,b,1,x\na,b,2,y\nb,c,4,y\nc,d,8,x\n");
  const std::string project = folder.path("work.weft");
  // The degree is that after the rows' condition, in whichever order the two are given.
  const json part = report({"info", graph, "--where-vertex", "degree > 0", "--where", "kind = 'y'",
                            "--out", project})["graph"];
  EXPECT_EQ(part["vertices"], 3);
  EXPECT_EQ(part["rows"], 2);
  ASSERT_EQ(run_on_backend({"info", project}), 0);
  EXPECT_THAT(output(),
              HasSubstr("3 of 4 vertices: edges where kind = 'y'; vertices where degree > 0"));
  EXPECT_EQ(run_on_backend({"info", graph, "--where", "kin = 'y'"}), 2);
  EXPECT_EQ(run_on_backend({"closeness", graph}), 2);
  EXPECT_EQ(
      report({"distances", graph, "--source", "a", "--weight-as", "length"})["result"]["farthest"],
      13);
  ASSERT_EQ(run({"convert", graph, "--merge", "sum", "--out", folder.path("merged.csv")}), 0);
  EXPECT_THAT(folder.read("merged.csv"), HasSubstr("a,b,3,Undirected,x\nb,c,"));
}

TEST_P(CliAnalyses, ARunOnASampleIsReplayedLikeAnyOther) {
  const std::string graph = folder.write("g.txt", "a b\nb c\nc d\nd e\n");
  const std::string project = folder.path("work.weft");
  ASSERT_EQ(run_on_backend({"betweenness", graph, "--samples", "3", "--out", project}), 0);
  folder.write("g.txt", "hub a\nhub b\nhub c\nhub d\n");
  EXPECT_EQ(report({"replay", project})["result"]["results"][0]["result"]["top"][0]["id"], "hub");
}

TEST_P(CliAnalyses, EachCommandTakesItsOptions) {
  EXPECT_EQ(report({"info", "star:7"})["result"]["max_degree"], 7);
  EXPECT_EQ(report({"layout", "grid:5x5", "--iterations", "3"})["result"]["iterations"], 3);
  EXPECT_EQ(report({"communities", "planted:4x50", "--seed", "2"})["result"]["communities"], 4);
  EXPECT_EQ(report({"cliques", "complete:8", "--size=5", "--threads", "3"})["result"]["count"], 56);
  const json top = report({"betweenness", "path:3", "--normalize"})["result"]["top"][0];
  EXPECT_EQ(top, json::parse(R"({"id": "1", "value": 1})"));
}

TEST_P(CliAnalyses, OutHasARowAVertexAndKeepsTextAsText) {
  const std::string graph = folder.write("g.csv", "source,target\n=1+1,007\n007,\"a,b\"\n");
  ASSERT_EQ(run_on_backend({"betweenness", graph, "--out", folder.path("out.csv")}), 0);
  EXPECT_EQ(folder.read("out.csv"), "id,betweenness\n'=1+1,0\n007,1\n\"a,b\",0\n");
  EXPECT_THAT(output(), ContainsRegex("3 vertices, 2 edges.*\n  007 +1\n"));
  ASSERT_EQ(run_on_backend({"info", "star:2", "--out", folder.path("out.gml")}), 0);
  EXPECT_THAT(folder.read("out.gml"), HasSubstr("node [ id 0 degree 2"));
}

TEST_P(CliAnalyses, OutHasARowAnEmbedding) {
  report({"cliques", "complete:40", "--out", folder.path("out.csv")});
  const std::string table = folder.read("out.csv");
  EXPECT_THAT(table, StartsWith("v1,v2,v3,v4\n0,1,2,3\n0,1,2,4\n"));
  EXPECT_TRUE(table.ends_with("\n36,37,38,39\n"));
  EXPECT_EQ(std::ranges::count(table, '\n'), 1 + 91390);
}

TEST_P(CliAnalyses, AListTooLongToSaveIsAnErrorAndLeavesNoFile) {
  Words words{"cliques", "complete:200", "--size", "9", "--memory-limit", "64M"};
  const json counted = report(words);
  EXPECT_EQ(counted["result"]["count"], 1175445251780800);
  EXPECT_LE(counted["peak_bytes"], 64 << 20);
  words.insert(words.end(), {"--out", folder.path("out.csv")});
  EXPECT_EQ(run_on_backend(words), 3);
  EXPECT_THAT(errors(), HasSubstr("embeddings cannot be saved"));
  EXPECT_EQ(folder.file_count(), 0U);
}

TEST_P(CliAnalyses, InterruptGives130AndLeavesNoFile) {
  const std::string pipe = folder.path("pipe");
  ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
  const pid_t process =
      start({"info", pipe, "--backend", backend(), "--out", folder.path("out.csv")});
  {
    std::ofstream writer(pipe);  // opens once the program is reading
    writer << "a b" << std::flush;
    kill(process, SIGINT);
  }
  EXPECT_EQ(exit_code(process), 130);
  EXPECT_EQ(folder.file_count(), 1U);
}

TEST_P(CliAnalyses, EdgesOutHasARowAnEdge) {
  const std::string graph = folder.write("g.txt", "a:b\nb:c\nc:a\nc:d\n");
  report({"triangles", graph, "--separator", ":", "--edges-out", folder.path("edges.csv")});
  EXPECT_EQ(folder.read("edges.csv"),
            "Source,Target,Type,triangles\na,b,Undirected,1\na,c,Undirected,1\nb,c,Undirected,1\n"
            "c,d,Undirected,0\n");
}

TEST_P(CliAnalyses, ReadsTheStandardInputAndAVertexTable) {
  set_input("graph { a -- b; c }");
  report({"distances", "-", "--source", "a", "--vertices",
          folder.write("v.csv", "id,age\nb,7\nz,8\n"), "--out", folder.path("out.csv")});
  EXPECT_EQ(folder.read("out.csv"), "id,distance,age\na,0,\nb,1,7\nc,,\n");
  EXPECT_THAT(errors(), HasSubstr("matched no vertex: 'z' (line 3)"));
}

WEFT_TEST_ON_EACH_BACKEND(CliAnalyses);

TEST_F(Cli, GeneratesAndConverts) {
  ASSERT_EQ(run({"generate", "path:3", "--out", folder.path("g.mtx.gz")}), 0);
  ASSERT_EQ(run({"convert", folder.path("g.mtx.gz"), "--out", folder.path("g.csv")}), 0);
  EXPECT_EQ(folder.read("g.csv"), "Source,Target,Type\n2,1,Undirected\n3,2,Undirected\n");
}

/// Whether the process has begun to fill a file in the folder, with a name or without one.
bool is_writing(pid_t process, const std::string& folder) {
  std::error_code gone;
  for (std::filesystem::directory_iterator file("/proc/" + std::to_string(process) + "/fd", gone);
       file != end(file); file.increment(gone)) {
    if (std::filesystem::read_symlink(*file, gone).string().starts_with(folder) &&
        std::filesystem::file_size(*file, gone) != 0 && !gone) {
      return true;
    }
  }
  return false;
}

TEST_F(Cli, AKillDuringASaveLeavesTheOldFileWhole) {
  for (const std::string name : {"work.weft", "work.csv"}) {
    ASSERT_EQ(run({"generate", "path:3", "--out", folder.path(name)}), 0);
    const std::string before = folder.read(name);
    const pid_t process = start({"generate", "grid:1000x1000", "--out", folder.path(name)});
    while (!is_writing(process, folder.path(""))) ASSERT_EQ(waitpid(process, nullptr, WNOHANG), 0);
    kill(process, SIGKILL);
    EXPECT_EQ(exit_code(process), -1);
    EXPECT_EQ(folder.read(name), before);
  }
}

TEST_F(Cli, AFullDiskIsNamedAndLeavesTheOldFile) {
  for (const std::string name : {"old.csv", "old.graphml.gz", "old.weft"}) {
    folder.write(name, "old");
    const test::FullDisk disk(4096);
    EXPECT_EQ(run({"degree", "grid:90x90", "--out", folder.path(name)}), 1);
    EXPECT_THAT(errors(), HasSubstr(name + ": cannot be written: File too large"));
    EXPECT_EQ(folder.read(name), "old");
  }
  EXPECT_EQ(folder.file_count(), 3U);
  const auto help_on_a_full_disk = [this] {
    const test::FullDisk disk(100);
    return run({"--help"});
  };
  EXPECT_EQ(help_on_a_full_disk(), 1);
  EXPECT_THAT(errors(), HasSubstr("standard output cannot be written"));
}

TEST_F(Cli, NoOutputReplacesAnInputUnderAnyName) {
  const std::string graph = folder.write("g.csv", "a,b\nb,c\nc,a\nc,a\n");
  const std::string pattern = folder.write("pattern.csv", "x,y\ny,z\n");
  const std::string matches = folder.write("matches.csv", "v1,v2,v3\na,b,c\n");
  const std::string table = folder.write("table.csv", "id,age\na,7\nz,8\n");
  std::filesystem::create_directory(folder.path("below"));
  const auto expect_kept = [&](const Words& words, const std::string& name) {
    std::filesystem::create_symlink(name, folder.path("soft.csv"));
    std::filesystem::create_symlink(name, folder.path("soft.weft"));
    std::filesystem::create_hard_link(folder.path(name), folder.path("hard.csv"));
    for (const std::string& spelling :
         Words{name, "below/../" + name, "soft.csv", "soft.weft", "hard.csv"}) {
      expect_refused(words, spelling);
    }
    if (words[0] != "convert") expect_refused(words, name, "--edges-out");
    for (const char* link : {"soft.csv", "soft.weft", "hard.csv"}) {
      std::filesystem::remove(folder.path(link));
    }
  };
  expect_kept({"convert", graph}, "g.csv");
  expect_kept({"match", graph, "--pattern", pattern}, "pattern.csv");
  expect_kept({"cliques", graph, "--size", "3", "--check", matches}, "matches.csv");
  expect_kept({"degree", graph, "--vertices", table}, "table.csv");
  redirect_input(graph);
  expect_kept({"degree", "-"}, "g.csv");
  expect_kept({"convert", "/dev/stdin"}, "g.csv");
}

TEST_F(Cli, ACheckThatFindsFaultsExitsWithFour) {
  const std::string graph = folder.write("g.txt", "a b\nb c\nc a\nc d\n");
  EXPECT_EQ(run({"cliques", graph, "--size", "3", "--check", folder.write("good.txt", "a b c\n")}),
            0);
  EXPECT_EQ(run({"cliques", graph, "--size", "3", "--json", "--check",
                 folder.write("bad.txt", "a b d\n")}),
            4);
  EXPECT_EQ(json::parse(output())["result"]["check"]["missing"], 1);
}

TEST_F(Cli, ASetOfGraphsGivesTablesByGraph) {
  const std::string set = folder.write(
      "set.lg", "t # 0\nv 0 C\nv 1 O\ne 0 1 2\nt # 1\nv 0 C\nv 1 O\nv 2 O\ne 0 1 1\ne 0 2 1\n");
  const std::string table = folder.path("table.csv");
  ASSERT_EQ(
      run({"frequent", set, "--support", "1", "--closed", "--by-graph", "--out", table, "--json"}),
      0);
  EXPECT_EQ(json::parse(output())["graph"]["graphs"], 2);
  EXPECT_EQ(folder.read("table.csv"),
            "graph,a:C-[2]-b:O,\"a:C-[1]-b:O, a-[1]-c:O\"\n0,1,0\n1,0,1\n");
  ASSERT_EQ(run({"match", set, "--pattern", "a:C-b", "--by-graph", "--out", table}), 0);
  EXPECT_EQ(folder.read("table.csv"), "graph,matches\n0,1\n1,2\n");

  folder.write("X_A.txt", "1, 2\n");
  folder.write("X_graph_indicator.txt", "1\n1\n");
  expect_refused({"convert", folder.path("")}, "X_graph_indicator.txt");
}

TEST_F(Cli, AProjectsTrussesServeFiltersAndConditions) {
  const std::string project = folder.path("t.weft");
  ASSERT_EQ(run({"truss", folder.write("g.txt", "a b\nb c\nc a\nc d\n"), "--out", project}), 0);
  ASSERT_EQ(run({"info", project, "--where", "truss >= 3", "--json"}), 0);
  EXPECT_EQ(json::parse(output())["graph"]["edges"], 3);
  ASSERT_EQ(run({"match", project, "--pattern", "a-b", "--having", "a.max_truss > b.max_truss",
                 "--out", project}),
            0);
  ASSERT_EQ(run({"replay", project, "--json"}), 0);
  EXPECT_EQ(json::parse(output())["result"]["results"][1]["result"]["count"], 1);
}

TEST_F(Cli, UndirectedAlsoDropsThePatternFilesArrows) {
  const std::string graph = folder.write("g.dot", "digraph { a -> b; c -> b }");
  const std::string chain = folder.write("p.dot", "digraph { x -> y -> z }");
  ASSERT_EQ(run({"match", graph, "--pattern", chain, "--json"}), 0);
  EXPECT_EQ(json::parse(output())["result"]["count"], 0);
  ASSERT_EQ(run({"match", graph, "--pattern", chain, "--json", "--undirected"}), 0);
  EXPECT_EQ(json::parse(output())["result"]["count"], 1);
}

TEST_F(Cli, NoOutputReplacesWhatAProjectWasMadeFrom) {
  const std::string project = folder.path("work.weft");
  ASSERT_EQ(run({"match", folder.write("g.csv", "a,b\nb,c\n"), "--pattern",
                 folder.write("pattern.csv", "x,y\ny,z\n"), "--out", project}),
            0);
  ASSERT_EQ(run({"degree", project, "--vertices", folder.write("table.csv", "id,age\na,7\n"),
                 "--out", project}),
            0);
  for (const char* name : {"g.csv", "pattern.csv", "table.csv"}) {
    expect_refused({"replay", project}, name);
    expect_refused({"convert", project}, name);
    expect_refused({"degree", project, "--unweighted"}, name);
  }
  std::filesystem::create_symlink(project, folder.path("link.csv"));
  expect_refused({"convert", project}, "link.csv");
}

TEST_F(Cli, AReadingOptionCostsAProjectNothing) {
  const std::string project = folder.path("work.weft");
  const std::string graph = folder.write("g.csv", "source,target,weight,cost\na,b,2,7\nb,c,1,3\n");
  ASSERT_EQ(run({"cores", graph, "--out", project}), 0);
  for (Words words : std::vector<Words>{{"--unweighted"},
                                        {"--directed"},
                                        {"--undirected"},
                                        {"--weight", "cost"},
                                        {"--format", "csv"}}) {
    words.insert(words.begin(), {"pagerank", project});
    expect_refused(words, "work.weft");
  }
  ASSERT_EQ(run({"pagerank", project, "--merge", "max", "--no-header", "--out", project}), 0);
  ASSERT_EQ(run({"convert", project, "--out", folder.path("all.gml")}), 0);
  EXPECT_THAT(folder.read("all.gml"), ContainsRegex("core 1 pagerank"));

  // The save would move the project onto its own backup, which is the input here.
  const std::string backup = folder.read("work.weft.bak");
  expect_refused({"pagerank", project + ".bak", "--unweighted"}, "work.weft");
  EXPECT_EQ(folder.read("work.weft.bak"), backup);
  EXPECT_EQ(run({"pagerank", project, "--unweighted", "--out", folder.path("other.weft")}), 0);
}

TEST_F(Cli, ASaveOverAnotherCommandsWorkIsRefused) {
  const std::string project = folder.path("work.weft");
  const std::string pipe = folder.path("pipe");
  ASSERT_EQ(run({"generate", "path:4", "--out", project}), 0);
  ASSERT_EQ(run({"cores", project, "--out", folder.path("theirs.weft")}), 0);
  const std::string theirs = folder.read("theirs.weft");
  ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
  const pid_t slow = start({"degree", project, "--vertices", pipe, "--out", project});
  {
    std::ofstream table(pipe);  // opens once the program has read the project
    std::filesystem::rename(folder.path("theirs.weft"), project);
    table << "id,age\n1,7\n";
  }
  EXPECT_EQ(exit_code(slow), 1);
  EXPECT_THAT(errors(), HasSubstr("work.weft: it was changed on disk"));
  EXPECT_EQ(folder.read("work.weft"), theirs);
}

TEST_F(Cli, TwoOutputsCannotShareAFile) {
  const std::filesystem::path before = std::filesystem::current_path();
  std::filesystem::current_path(folder.path(""));
  EXPECT_EQ(run({"degree", "path:3", "--out", "new.csv", "--edges-out", "./new.csv"}), 2);
  std::filesystem::current_path(before);
  EXPECT_EQ(folder.file_count(), 0U);
}

TEST_F(Cli, DevicesSaysWhichBackEndWorksAndWhy) {
  ASSERT_EQ(run({"devices", "--json"}), 0);
  const json report = json::parse(output());
  EXPECT_EQ(report.at("backend"), why_no_cuda().empty() ? "cuda" : "cpu");
  EXPECT_EQ(report.at("result").at("why_no_cuda").is_null(), why_no_cuda().empty());
  EXPECT_TRUE(!why_no_cuda().empty() || !report.at("result").at("gpus").empty());
  ASSERT_EQ(run({"devices"}), 0);
  EXPECT_THAT(output(), ContainsRegex("Processor +.*thread"));
  EXPECT_THAT(output(), HasSubstr(why_no_cuda()));
}

TEST_F(Cli, BadInputGives1) {
  EXPECT_EQ(run({"info", folder.write("bad.txt", "a b 1\nb c x\n"), "--json"}), 1);
  EXPECT_THAT(errors(), HasSubstr("bad.txt, line 2: the weight 'x'"));
  EXPECT_EQ(output(), "");
  EXPECT_EQ(run({"info", folder.path("absent.txt")}), 1);
  EXPECT_EQ(run({"info", "path:3", "--out", folder.path("absent/out.csv")}), 1);
}

TEST_F(Cli, BadUsageGives2) {
  const std::string graph = folder.write("g.csv", "a,b\n");
  for (const Words& words : std::vector<Words>{{},
                                               {"dance", graph},
                                               {"info"},
                                               {"info", graph, "--size", "3"},
                                               {"cliques", graph, "--size", "99"},
                                               {"info", graph, "--seed", "-1"},
                                               {"info", graph, "--memory-limit", "lots"},
                                               {"info", graph, "--directed", "--undirected"},
                                               {"info", graph, "--format", "doc"},
                                               {"info", graph, "--out", folder.path("out.doc")},
                                               {"info", graph, "--out", graph},
                                               {"info", graph, "--edges-out", graph},
                                               {"info", graph, "--edges-out", folder.path("e.gml")},
                                               {"info", graph, "--separator", "ab"},
                                               {"convert", graph},
                                               {"generate", graph}}) {
    EXPECT_EQ(run(words), 2) << testing::PrintToString(words);
    EXPECT_THAT(errors(), StartsWith("weft-cli: "));
  }
}

TEST_F(Cli, LimitsGive3) {
  EXPECT_EQ(run({"info", "rmat:40"}), 3);
  EXPECT_EQ(run({"communities", "rmat:10", "--memory-limit", "1K"}), 3);
  EXPECT_EQ(run({"info", "path:2", "--backend", "cuda"}), why_no_cuda().empty() ? 0 : 3);
}

TEST_F(Cli, HelpCoversTheCatalogue) {
  for (const Analysis& analysis : catalogue()) {
    ASSERT_EQ(run({analysis.name, "--help"}), 0);
    for (const Parameter& parameter : analysis.parameters) {
      EXPECT_THAT(output(), HasSubstr(parameter.in_form ? parameter.help : "--" + parameter.name));
    }
  }
}

TEST(Command, ParsesALineWithoutItsGraph) {
  const Command command = parse_command(" cliques --size 5 --levels --seed 2", 9);
  EXPECT_EQ(command.analysis->name, "cliques");
  EXPECT_EQ(command.request.arguments.integer("size"), 5);
  EXPECT_TRUE(command.request.arguments.flag("levels"));
  EXPECT_EQ(command.request.seed, 2U);
  EXPECT_EQ(parse_command("layout", 9).request.seed, 9U);
  for (const char* line : {"", "dance", "cliques --size", "cliques --size 1", "info g.txt"}) {
    EXPECT_THROW(parse_command(line), UsageError) << line;
  }
}

}  // namespace
}  // namespace weft
