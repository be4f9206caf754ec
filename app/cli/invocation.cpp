#include "app/cli/invocation.h"

#include <algorithm>
#include <map>

#include "app/command/options.h"
#include "engine/graph/generators.h"
#include "engine/io/format.h"

namespace weft::cli {
namespace {

constexpr int kHelpColumn = 33;

std::string list_generators() {
  std::string text = "Generator specs, each of which can stand in for a file:";
  for (const GeneratorHelp& generator : describe_generators()) {
    std::string form = std::string("  ").append(generator.form);
    form.resize(kHelpColumn, ' ');
    text.append("\n").append(form).append(generator.meaning);
  }
  return text;
}

CLI::App& add_command(CLI::App& program, const std::string& name, const std::string& help,
                      Invocation& invocation) {
  CLI::App& parser = *program.add_subcommand(name, help)->group("Commands");
  parser.add_flag("--json", invocation.json, "Print one JSON object instead of a summary.");
  add_seed_option(parser, invocation.load.seed);
  return parser;
}

void add_graph(CLI::App& parser, Invocation& invocation) {
  parser
      .add_option("GRAPH", invocation.graph,
                  "A file, a project, - for stdin, or a generator spec such as rmat:16.")
      ->required()
      ->type_name("");
  add_open_options(parser, invocation.load);
}

CLI::Option* add_output(CLI::App& parser, const std::string& option, const std::string& help,
                        std::string& file) {
  return parser.add_option(option, file, help)
      ->type_name("FILE")
      ->check([](const std::string& path) { return path.empty() ? "the name is empty" : ""; });
}

void add_result_outputs(CLI::App& parser, Invocation& invocation) {
  add_output(
      parser, "--out",
      "The results as a table (.csv, .tsv), or the graph with them (such as .graphml or .weft).",
      invocation.out);
  add_output(parser, "--edges-out", "A table of the edges, with any results for them.",
             invocation.edges_out);
}

void add_file_commands(CLI::App& program, Invocation& invocation) {
  const std::string out_help =
      "The graph, as " + writable_extensions() + ", with or without .gz; or a project, .weft.";
  CLI::App& generate = add_command(program, "generate", "Make a graph from a spec", invocation);
  generate.add_option("SPEC", invocation.graph, "One of the forms below.")
      ->required()
      ->type_name("");
  generate.footer(list_generators());
  add_output(generate, "--out", out_help, invocation.out);
  add_threads_option(generate, invocation.backend.threads);

  CLI::App& convert = add_command(program, "convert", "Save a graph in another format", invocation);
  add_graph(convert, invocation);
  add_output(convert, "--out", out_help, invocation.out)->required();
  add_threads_option(convert, invocation.backend.threads);

  // Scripts pass one --backend to every command; these two always run on the processor.
  for (CLI::App* parser : {&generate, &convert}) {
    parser->add_option("--backend")->check(CLI::IsMember({"auto", "cuda", "cpu"}))->group("");
  }
}

void add_replay(CLI::App& program, Invocation& invocation) {
  CLI::App& replay =
      add_command(program, "replay", "Run the steps that a project records again", invocation);
  replay.add_option("PROJECT", invocation.graph, "A .weft file.")->required()->type_name("");
  add_result_outputs(replay, invocation);
  add_backend_options(replay, invocation.backend);
  replay.footer("Each step keeps the seed that it had.");
}

}  // namespace

std::optional<Invocation> parse_invocation(int argc, const char* const* argv) {
  Invocation invocation;
  CLI::App program("Weft lays out and mines big graphs, on the GPU or the processor.", "weft-cli");
  program.set_version_flag("--version", "weft-cli " WEFT_VERSION);
  program.get_formatter()->column_width(kHelpColumn);
  program.get_formatter()->label("SUBCOMMAND", "COMMAND");
  program.require_subcommand(0, 1);

  std::map<std::string, Command> commands;
  for (const Analysis& analysis : catalogue()) {
    Command& command =
        commands.emplace(analysis.name, Command{&analysis, analysis.default_request()})
            .first->second;
    CLI::App& parser = add_command(program, analysis.name, analysis.help, invocation);
    add_backend_options(parser, invocation.backend);
    add_graph(parser, invocation);
    add_analysis_options(parser, analysis, command.request.arguments);
    add_result_outputs(parser, invocation);
    parser.footer(analysis.credit);
  }
  add_file_commands(program, invocation);
  add_replay(program, invocation);
  program.add_subcommand("devices", "Describe this machine and this build, for a bug report")
      ->group("Commands")
      ->add_flag("--json", invocation.json, "Print one JSON object instead of a summary.");
  program.footer("For a command's options: weft-cli COMMAND --help\n\n" + list_generators());

  try {
    program.parse(argc, argv);
  } catch (const CLI::Success& request_for_help) {
    program.exit(request_for_help);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    const std::vector<CLI::App*> chosen = program.get_subcommands();
    if (chosen.empty()) {
      throw UsageError(std::string("there is no command '") + argv[1] + "'; see weft-cli --help");
    }
    throw UsageError(std::string(error.what()) + "; see weft-cli " + chosen[0]->get_name() +
                     " --help");
  }
  if (program.get_subcommands().empty())
    throw UsageError("a command is needed\n\n" + program.help());

  invocation.name = program.get_subcommands()[0]->get_name();
  if (const auto found = commands.find(invocation.name); found != commands.end()) {
    Command& command = invocation.command.emplace(found->second);
    command.request.seed = invocation.load.seed;
    command.every = invocation.load.every;
    command.time_column = invocation.load.time_column;
    command.request.wants_details = !invocation.out.empty();
    const bool has_edge_results =
        std::ranges::any_of(command.analysis->parameters, [](const Parameter& parameter) {
          return parameter.name == "edges" && parameter.kind == ParameterKind::kFlag;
        });
    if (has_edge_results && !invocation.edges_out.empty())
      command.request.arguments.set("edges", "true");
    // A pattern's file is read as the graph is.
    if (invocation.name == "match" && invocation.load.directed == false) {
      command.request.arguments.set("ignore-direction", "true");
    }
  } else if (!invocation.load.every.empty()) {
    throw UsageError("--every needs an analysis to run");
  }
  return invocation;
}

}  // namespace weft::cli
