#include "app/gui/launch_options.h"

#include <QFile>
#include <QRegularExpression>

#include "app/command/options.h"
#include "app/gui/figure/picture_export.h"
#include "engine/project/archive.h"

namespace weft {
namespace {

QSize parse_size(const std::string& text) {
  constexpr int kLeast = 64;
  constexpr int kMost = 16384;
  const QRegularExpressionMatch match =
      QRegularExpression(R"(^(\d+)x(\d+)$)").match(QString::fromStdString(text));
  const QSize size(match.captured(1).toInt(), match.captured(2).toInt());
  if (size.expandedTo({kLeast, kLeast}).boundedTo({kMost, kMost}) != size) {
    throw UsageError("--size takes WIDTHxHEIGHT, each from " + std::to_string(kLeast) + " to " +
                     std::to_string(kMost) + ", not '" + text + "'");
  }
  return size;
}

QString parse_export_path(const std::string& text, bool moves) {
  QString path = QFile::decodeName(text.c_str());
  if (path.endsWith(".gif", Qt::CaseInsensitive)) {
    if (!moves) throw UsageError("--export of a .gif needs --steps or --every");
  } else if (!is_picture_path(path) && !has_project_name(text) &&
             !path.endsWith(".html", Qt::CaseInsensitive)) {
    throw UsageError("--export writes .png, .svg, .pdf, .html, .gif and .weft files, not '" + text +
                     "'");
  }
  return path;
}

}  // namespace

std::optional<LaunchOptions> parse_launch_options(int argc, char** argv) {
  LaunchOptions options;
  Script& script = options.script;
  std::vector<std::string> commands;
  std::string picture;
  std::string steps;
  std::string size;

  CLI::App parser("Look at big graphs and mine them on the GPU.", "weft");
  parser.set_version_flag("--version", "Weft " WEFT_VERSION);
  CLI::Option* const graph =
      parser.add_option("GRAPH", script.graph,
                        "A file, a project, a lesson, or a generator spec such as grid:30x30.");
  parser.add_option("--run", commands, "A weft-cli command without the graph. May be repeated.")
      ->type_name("'COMMAND ARGS'")
      ->allow_extra_args(false)
      ->needs(graph);
  parser
      .add_option("--look", script.looks,
                  "A part of the look, such as size=degree or edges=curved. May be repeated.")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false)
      ->needs(graph);
  CLI::Option* const stepped =
      parser.add_option("--steps", steps, "Such a command to step through, after the others.")
          ->type_name("'COMMAND ARGS'")
          ->needs(graph);
  parser.add_option("--speed", script.speed, "Of the steps. At 1, each lasts two seconds.")
      ->check(CLI::Range(0.1, 50.0))
      ->needs(stepped);
  parser
      .add_flag("--every-step", script.exports_every_step,
                "Give an exported PDF a page for each step.")
      ->needs(stepped);
  const CLI::Option* const exports =
      parser
          .add_option(
              "--export", picture,
              "Save the view, the steps or the project, once the layout and commands are done.")
          ->type_name("FILE.png|svg|pdf|html|gif|weft")
          ->needs(graph);
  const CLI::Option* const sized =
      parser.add_option("--size", size, "Of the window and of the exported picture.")
          ->type_name("WxH");
  parser.add_flag("--light", options.light, "Use the light theme.");
  parser.add_flag("--quit", options.quit, "Exit afterwards.");
  parser.add_flag("--no-interop", options.render.force_copy,
                  "Copy the picture to OpenGL instead of sharing the GPU's buffers with it.");
  add_backend_options(parser, options.backend);
  add_seed_option(parser, script.load_options.seed);
  add_open_options(parser, script.load_options);

  try {
    parser.parse(argc, argv);
  } catch (const CLI::Success& request) {
    parser.exit(request);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw UsageError(error.what());
  }
  for (const std::string& line : commands) {
    script.commands.push_back(parse_command(line, script.load_options.seed));
  }
  if (stepped->count() != 0) script.steps = parse_steps(steps, script.load_options.seed);
  if (exports->count() != 0)
    script.export_path =
        parse_export_path(picture, script.steps || !script.load_options.every.empty());
  if (sized->count() != 0) options.window_size = script.picture_size = parse_size(size);
  return options;
}

}  // namespace weft
