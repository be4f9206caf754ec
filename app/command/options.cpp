#include "app/command/options.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <functional>
#include <limits>
#include <string>
#include <utility>
#include <vector>

#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/io/format.h"

namespace weft {
namespace {

constexpr const char* kComputingGroup = "Computing";
constexpr const char* kReadingGroup = "Reading the graph";
constexpr std::uint64_t kMostSkippedLines = 1000;

[[noreturn]] void reject(const std::string& option, const std::string& wanted,
                         const std::string& text) {
  throw CLI::ValidationError(option + " takes " + wanted + ", not '" + text + "'");
}

CLI::Option* add_value(CLI::App& parser, const std::string& option, const std::string& placeholder,
                       const std::string& help,
                       const std::function<void(const std::string&)>& store) {
  return parser.add_option_function<std::string>(option, store, help)->type_name(placeholder);
}

CLI::Option* add_reading_text(CLI::App& parser, const std::string& option,
                              const std::string& placeholder, const std::string& help,
                              std::string& value) {
  return add_value(parser, option, placeholder, help,
                   [&value](const std::string& text) { value = text; })
      ->group(kReadingGroup);
}

template <class T>
CLI::Option* add_choice(CLI::App& parser, const std::string& option, const std::string& help,
                        const std::vector<std::pair<std::string, T>>& choices, T& chosen) {
  const std::string names =
      CLI::detail::join(choices, [](const auto& choice) { return choice.first; }, "|");
  return add_value(parser, option, names, help, [=, &chosen](const std::string& text) {
    const auto found = std::ranges::find(choices, text, &std::pair<std::string, T>::first);
    if (found == choices.end()) reject(option, names, text);
    chosen = found->second;
  });
}

/// The values of an enumeration from `first` on, by its `words`.
template <class T>
auto choices_of(std::span<const std::string_view> words, std::size_t first) {
  std::vector<std::pair<std::string, std::optional<T>>> choices;
  for (std::size_t value = first; value < words.size(); ++value) {
    choices.emplace_back(words[value], static_cast<T>(value));
  }
  return choices;
}

/// It may be repeated. The filters of an option that was added earlier come first.
void add_condition(CLI::App& parser, const std::string& option, const std::string& help,
                   Element element, std::vector<Filter>& filters) {
  const auto store = [element, &filters](const std::vector<std::string>& conditions) {
    for (const std::string& condition : conditions) filters.push_back(where(element, condition));
  };
  parser.add_option_function<std::vector<std::string>>(option, store, help)
      ->type_name("CONDITION")
      ->allow_extra_args(false)
      ->group(kReadingGroup);
}

/// Two flags that exclude each other. With neither, `value` stays unset.
void add_either_flag(CLI::App& parser, const std::string& yes, const std::string& yes_help,
                     const std::string& no, const std::string& no_help,
                     std::optional<bool>& value) {
  CLI::Option* const first = parser.add_flag_callback(yes, [&value] { value = true; }, yes_help);
  CLI::Option* const second = parser.add_flag_callback(no, [&value] { value = false; }, no_help);
  first->group(kReadingGroup)->excludes(second->group(kReadingGroup));
}

std::uint64_t parse_whole(const std::string& option, const std::string& text, std::uint64_t least,
                          std::uint64_t most) {
  const std::optional<std::uint64_t> number = parse_number<std::uint64_t>(text);
  if (!number || *number < least || *number > most) {
    reject(option, "a whole number from " + std::to_string(least) + " to " + std::to_string(most),
           text);
  }
  return *number;
}

/// "64M", "1.5GiB" or a plain number of bytes. Units are powers of 1024.
std::size_t parse_size(const std::string& option, const std::string& text) {
  double size = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), size);
  std::string unit = CLI::detail::to_lower(CLI::detail::trim_copy(stop));
  const std::size_t power = unit.empty() ? std::string::npos : std::string("kmgt").find(unit[0]);
  if (power != std::string::npos) {
    size = std::ldexp(size, 10 * static_cast<int>(power + 1));
    unit.erase(0, unit.ends_with("ib") ? 2 : 1);
  }
  if (error != std::errc() || !(unit.empty() || unit == "b") || !(size >= 1 && size < 0x1p63)) {
    reject(option, "a size such as 64M or 1.5G", text);
  }
  return static_cast<std::size_t>(size);
}

char parse_separator(const std::string& text) {
  if (text == "tab" || text == "\\t") return '\t';
  if (text == "space") return ' ';
  if (text == "comma") return ',';
  if (text == "semicolon") return ';';
  if (text.size() != 1 || text.find_first_of("\"\n\r") == 0 || (text[0] & 0x80) != 0) {
    reject("--separator", "tab, space, comma, semicolon or one character", text);
  }
  return text[0];
}

std::vector<ColumnRole> parse_roles(const std::string& text) {
  std::vector<ColumnRole> roles;
  for (const std::string& word : CLI::detail::split(text + ",", ',')) {
    const auto* const found = std::ranges::find(kRoleWords, word);
    if (found == kRoleWords.end())
      reject("--roles", "a list of " + CLI::detail::join(kRoleWords, ", "), text);
    roles.push_back(static_cast<ColumnRole>(found - kRoleWords.begin()));
  }
  return roles;
}

void add_table_options(CLI::App& parser, LoadOptions& options) {
  add_value(parser, "--separator", "CHARACTER", "What separates a table's fields, or tab or space.",
            [&options](const std::string& text) { options.separator = parse_separator(text); })
      ->group(kReadingGroup);
  add_choice<std::optional<char>>(parser, "--decimal", "A table's decimal mark.",
                                  {{"point", '.'}, {"comma", ','}}, options.decimal_mark)
      ->group(kReadingGroup);
  add_value(parser, "--skip-lines", "N", "Pass over a table's first lines.",
            [&options](const std::string& text) {
              options.skip_lines = parse_whole("--skip-lines", text, 0, kMostSkippedLines);
            })
      ->group(kReadingGroup);
  add_either_flag(parser, "--header", "A table's first row names its columns.", "--no-header",
                  "A table's first row is an edge.", options.header);
  add_reading_text(parser, "--source-column", "COLUMN", "The column where edges start.",
                   options.source_column);
  add_reading_text(parser, "--target-column", "COLUMN", "The column where they end.",
                   options.target_column);
  add_value(parser, "--roles", "ROLE,ROLE...",
            "What each column is: " + CLI::detail::join(kRoleWords, ", ") + ".",
            [&options](const std::string& text) { options.roles = parse_roles(text); })
      ->group(kReadingGroup)
      ->excludes("--source-column", "--target-column", "--weight");
  add_choice<std::optional<bool>>(parser, "--na", "What NA or NULL is among the ends.",
                                  {{"id", true}, {"missing", false}}, options.na_is_id)
      ->group(kReadingGroup);
}

void add_definition(CLI::App& parser, const std::string& option, const std::string& help,
                    Element element, std::vector<ColumnEdit>& definitions) {
  const auto store = [element, &definitions](const std::vector<std::string>& texts) {
    for (const std::string& text : texts) definitions.push_back(parse_definition(element, text));
  };
  parser.add_option_function<std::vector<std::string>>(option, store, help)
      ->type_name("'NAME = FORMULA'")
      ->allow_extra_args(false)
      ->group(kReadingGroup);
}

void add_time_options(CLI::App& parser, OpenOptions& options) {
  add_reading_text(parser, "--time", "COLUMN", "The column of times. Default: the first.",
                   options.time_column);
  add_reading_text(parser, "--from", "TIME", "Keep the rows from this time on.", options.from);
  add_reading_text(parser, "--to", "TIME", "Keep the rows before this time.", options.to);
  add_reading_text(parser, "--every", "SPAN",
                   "Run once for each period, such as 15m, 1h, 1d, 1w, 1mo or 1y.", options.every);
  add_choice<std::string>(parser, "--dates", "The order in dates such as 03/04/2024.",
                          {{"day-first", "day-first"}, {"month-first", "month-first"}},
                          options.date_order)
      ->group(kReadingGroup);
}

void add_projection_options(CLI::App& parser, SideProjection& projection) {
  CLI::Option* const side =
      add_choice<unsigned>(parser, "--project",
                           "Keep that side of a two-mode graph, joined by shared neighbours.",
                           {{"1", 1}, {"2", 2}}, projection.side)
          ->group(kReadingGroup);
  add_choice<bool>(parser, "--project-by", "What weighs those edges. Default: shared.",
                   {{"shared", false}, {"jaccard", true}}, projection.by_jaccard)
      ->group(kReadingGroup)
      ->needs(side);
  add_value(parser, "--least-weight", "NUMBER", "Leave the lighter ones out.",
            [&projection](const std::string& text) {
              projection.least_weight = parse_real(text).value_or(-1);
              if (projection.least_weight < 0)
                reject("--least-weight", "a number of 0 or more", text);
            })
      ->group(kReadingGroup)
      ->needs(side);
}

void add_input_options(CLI::App& parser, LoadOptions& options) {
  add_reading_text(parser, "--encoding", "NAME",
                   "Of text that is not Unicode, such as windows-1252.", options.input.encoding);
  add_reading_text(parser, "--sheet", "NAME", "A workbook's sheet.", options.input.sheet);
  add_reading_text(parser, "--member", "NAME", "An archive's file.", options.input.member);
  add_reading_text(parser, "--vertex-sheet", "NAME", "The same for the vertex table.",
                   options.vertex_sheet);
  add_reading_text(parser, "--vertex-member", "NAME", "Likewise.", options.vertex_member);
}

std::vector<unsigned> parse_devices(const std::string& text) {
  constexpr std::size_t kMostDevices = 16;
  std::vector<unsigned> devices;
  for (const std::string& word : CLI::detail::split(text + ",", ',')) {
    const std::optional<unsigned> device = parse_number<unsigned>(word);
    if (!device || devices.size() == kMostDevices) {
      reject("--devices", "up to 16 numbers of GPUs, such as 0,1", text);
    }
    devices.push_back(*device);
  }
  return devices;
}

std::string placeholder_of(const Parameter& parameter) {
  if (parameter.kind == ParameterKind::kChoice) return CLI::detail::join(parameter.choices, "|");
  switch (parameter.kind) {
    case ParameterKind::kInteger:
      return "N";
    case ParameterKind::kVertex:
      return "ID";
    case ParameterKind::kLabels:
    case ParameterKind::kEdgeLabels:
      return "COLUMN";
    case ParameterKind::kFile:
      return "FILE";
    case ParameterKind::kPattern:
      return "PATTERN";
    case ParameterKind::kCondition:
      return "CONDITION";
    default:
      return "NUMBER";
  }
}

std::string help_of(const Parameter& parameter) {
  const std::string& fallback =
      parameter.default_value.empty() ? parameter.unset_meaning : parameter.default_value;
  return parameter.help + "." + (fallback.empty() ? "" : " Default: " + fallback + ".");
}

}  // namespace

void add_threads_option(CLI::App& parser, unsigned& threads) {
  constexpr unsigned kMostThreads = 1024;
  add_value(parser, "--threads", "N", "CPU threads. Default: all cores.",
            [&threads](const std::string& text) {
              threads = static_cast<unsigned>(parse_whole("--threads", text, 1, kMostThreads));
            })
      ->group(kComputingGroup);
}

void add_backend_options(CLI::App& parser, BackendOptions& options) {
  add_choice<BackendChoice>(parser, "--backend",
                            "Where to compute. Default: auto, the GPU if one works.",
                            {{"auto", BackendChoice::kAuto},
                             {"cuda", BackendChoice::kCuda},
                             {"cpu", BackendChoice::kCpu}},
                            options.choice)
      ->group(kComputingGroup);
  add_threads_option(parser, options.threads);
  add_value(parser, "--memory-limit", "SIZE", "The most memory to compute in, such as 64M.",
            [&options](const std::string& text) {
              options.memory_limit = parse_size("--memory-limit", text);
            })
      ->group(kComputingGroup);
  add_value(parser, "--devices", "N,N...",
            "The GPUs that share the work. A repeated one makes two partitions on one card.",
            [&options](const std::string& text) { options.devices = parse_devices(text); })
      ->group(kComputingGroup);
}

void add_open_options(CLI::App& parser, OpenOptions& options) {
  add_reading_text(parser, "--format", "NAME",
                   "One of " + readable_format_names() + ". Default: detected.", options.format);
  add_either_flag(parser, "--directed", "Each edge leads from its source to its target.",
                  "--undirected", "Ignore any direction that the file declares.", options.directed);
  CLI::Option* const unweighted =
      parser
          .add_flag_callback(
              "--unweighted", [&options] { options.unweighted = true; }, "Ignore edge weights.")
          ->group(kReadingGroup);
  add_reading_text(parser, "--weight", "COLUMN",
                   "The weights' column, by name or by number from 1.", options.weight_column)
      ->excludes(unweighted);
  add_choice(parser, "--weight-as", "What the weights mean. Default: what their name tells.",
             choices_of<WeightMeaning>(kMeaningWords, 1), options.weight_as)
      ->group(kReadingGroup);
  add_choice(parser, "--merge",
             "How the rows between two vertices give one weight. Default: sum, or min for lengths.",
             choices_of<MergeRule>(kMergeWords, 0), options.merge)
      ->group(kReadingGroup);
  add_condition(parser, "--where", "Keep the edge rows for which it holds, and every vertex.",
                Element::kEdge, options.filters);
  add_condition(parser, "--where-vertex", "Keep the vertices for which it holds.", Element::kVertex,
                options.filters);
  add_reading_text(parser, "--vertices", "FILE", "A table of vertex attributes, joined by id.",
                   options.vertex_table);
  add_reading_text(parser, "--vertex-key", "COLUMN",
                   "That table's column of ids. Default: guessed.", options.vertex_key);
  add_reading_text(parser, "--join-by", "ATTRIBUTE",
                   "What that column holds, such as label. Default: the id.", options.join_by);
  add_reading_text(parser, "--edge-table", "FILE",
                   "A table of edge attributes, joined by the ends.", options.edge_table);
  add_value(parser, "--join-columns", "NAME,NAME...",
            "The columns of a joined table that come in. Default: all.",
            [&options](const std::string& text) {
              options.joined_columns = CLI::detail::split(text, ',');
            })
      ->group(kReadingGroup);
  add_definition(parser, "--define", "Add a column to the vertices.", Element::kVertex,
                 options.definitions);
  add_definition(parser, "--define-edge", "Add one to the edge rows.", Element::kEdge,
                 options.definitions);
  add_time_options(parser, options);
  add_projection_options(parser, options.projection);
  add_either_flag(parser, "--two-mode", "Sources and targets are separate sets of ids.",
                  "--one-mode", "They are one set, whatever the file suggests.", options.two_mode);
  add_table_options(parser, options);
  add_input_options(parser, options);
}

void add_seed_option(CLI::App& parser, std::uint64_t& seed) {
  add_value(parser, "--seed", "N", "The same seed gives the same result. Default: 1.",
            [&seed](const std::string& text) {
              seed = parse_whole("--seed", text, 0, std::numeric_limits<std::uint64_t>::max());
            })
      ->group(kComputingGroup);
}

void add_analysis_options(CLI::App& parser, const Analysis& analysis, Arguments& arguments) {
  for (const Parameter& parameter : analysis.parameters) {
    const auto store = [&arguments, &parameter](const std::string& text) {
      try {
        arguments.set(parameter.name, text);
      } catch (const UsageError& error) {
        throw CLI::ValidationError(error.what());
      }
    };
    const std::string option = "--" + parameter.name;
    if (parser.get_option_no_throw(option) != nullptr) continue;
    if (parameter.kind == ParameterKind::kFlag) {
      parser.add_flag_function(
          option, [store](std::int64_t count) { store(count > 0 ? "true" : "false"); },
          parameter.help + ".");
    } else {
      add_value(parser, option, placeholder_of(parameter), help_of(parameter), store)
          ->required(parameter.required);
    }
  }
}

}  // namespace weft
