#include "engine/session/periods.h"

#include <condition_variable>
#include <nlohmann/json.hpp>
#include <thread>

#include "engine/analysis/table_writer.h"
#include "engine/core/stopwatch.h"
#include "engine/core/text.h"
#include "engine/explore/time_axis.h"
#include "engine/table/categories.h"

namespace weft {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::size_t kMostPeriods = 10'000;
/// More periods, or more values in all, get no columns.
constexpr std::size_t kMostColumns = 400;
constexpr std::size_t kMostValues = 50'000'000;

/// Gives a context a progress of its own, since each analysis runs one to its end, and passes a
/// cancel on to it.
class QuietContext {
 public:
  explicit QuietContext(Context& outer)
      : context(outer.backend().create_context(Priority::kNormal)) {
    relay_ = std::jthread(
        [&job = outer.progress(), &own = context->progress()](const std::stop_token& stop) {
          std::mutex mutex;
          std::unique_lock lock(mutex);
          std::condition_variable_any never;
          while (!stop.stop_requested() && !job.cancelled())
            never.wait_for(lock, stop, std::chrono::milliseconds(10), [] { return false; });
          if (job.cancelled()) own.cancel();
        });
  }

  std::shared_ptr<Context> context;

 private:
  std::jthread relay_;
};

std::vector<double> cut_periods(const TimeAxis& axis, const std::string& every,
                                const Filter& range) {
  const TimeSpan span = axis.parse_span(every);
  const double first = std::isinf(range.from) ? axis.round_down(axis.first(), span) : range.from;
  std::vector<double> bounds{first};
  while (std::isinf(range.to) ? bounds.back() <= axis.last() : bounds.back() < range.to) {
    if (bounds.size() > kMostPeriods) {
      throw UsageError("--every " + every + " gives more than " + format_count(kMostPeriods) +
                       " periods; take a longer span");
    }
    bounds.push_back(
        std::min(axis.advance(first, span, static_cast<int>(bounds.size())), range.to));
  }
  return bounds;
}

/// `last` has each vertex's number from the last period in which it had edges. One that has none in
/// this period is in no group.
Column renumbered(const Column& groups, const Column& degrees, std::vector<std::uint32_t>& last) {
  std::vector<std::uint32_t> codes = codes_of(groups);
  for (std::size_t vertex = 0; vertex < codes.size(); ++vertex) {
    if (!(degrees.number(vertex) > 0)) codes[vertex] = kNoRow;
  }
  last.resize(codes.size(), kNoRow);
  const std::vector<std::uint32_t> numbers = match_groups(last, codes, groups.category_count());
  std::uint32_t count = 0;
  for (std::size_t vertex = 0; vertex < codes.size(); ++vertex) {
    if (codes[vertex] == kNoRow) continue;
    last[vertex] = codes[vertex] = numbers[codes[vertex]];
    count = std::max(count, codes[vertex] + 1);
  }
  return Column::of_categories({}, std::move(codes), count);
}

/// The numbers of one period, by name.
Json figures_of(const Graph& graph, const Result& result) {
  Json figures{{"edges", graph.edge_count()}, {"rows", graph.row_count()}};
  const GraphView lists = graph.undirected.view();
  figures["active_vertices"] = std::ranges::count_if(
      all_vertices(graph), [&](Vertex vertex) { return lists.degree(vertex) != 0; });
  const Json own = Json::parse(result.json);
  for (const auto& [name, value] : own.items()) {
    if (value.is_number() && name != "sources" && name != "iterations") figures[name] = value;
  }
  if (result.columns.empty() || result.columns[0].is_category()) return figures;
  const Column& column = result.columns[0];
  if (const std::vector<RankedRow>& top = column.summary().top; !top.empty() && top[0].value > 0) {
    figures["top_vertex"] = graph.display_name(top[0].row);
    figures["top_" + column.name] = top[0].value;
  }
  return figures;
}

std::string to_eight_digits(double value) {
  if (std::abs(value) >= 1e8 || std::abs(value) < 1e-12) return format_exact(value);
  const double unit = std::pow(10, 7 - std::floor(std::log10(std::abs(value))));
  return format_exact(std::round(value * unit) / unit);
}

SummaryTable as_table(const std::vector<Json>& lines) {
  std::vector<std::string> names;
  for (const Json& line : lines) {
    for (const auto& [name, value] : line.items()) {
      if (std::ranges::count(names, name) == 0) names.push_back(name);
    }
  }
  SummaryTable table{names};
  for (const Json& line : lines) {
    std::vector<std::string>& cells = table.emplace_back();
    for (const std::string& name : names) {
      const Json value = line.value(name, Json(""));
      cells.push_back(value.is_string()         ? value.get<std::string>()
                      : value.is_number_float() ? to_eight_digits(value.get<double>())
                                                : value.dump());
    }
  }
  return table;
}

class PeriodRun {
 public:
  PeriodRun(Context& context, const Finding& finding, Request request)
      : progress_(context.progress()),
        quiet_(context),
        host_(create_host_context(context.backend().host_threads())),
        finding_(finding),
        request_(std::move(request)) {
    host_->report_with(*quiet_.context);
    request_.preview = nullptr;
    request_.inspected = false;
    request_.wants_details = true;
  }

  Result run() && {
    const Stopwatch running;
    const AnalysisStep& step = *finding_.origin->as<AnalysisStep>();
    const Filter range = period_among(finding_.filters()).value_or(Filter{.names = {""}});
    const TimeAxis axis = TimeAxis::require(
        *finding_.scope->graph, step.time_column.empty() ? range.names[0] : step.time_column);
    const std::vector<double> bounds = cut_periods(axis, step.every, range);
    const std::size_t count = bounds.size() - 1;
    keeps_columns_ = count <= kMostColumns && count * finding_.scope->keys.size() <= kMostValues;
    for (std::size_t period = 0; period < count; ++period) {
      progress_.begin_phase("From " + axis.spell(bounds[period]), 0, 1);
      progress_.advance(static_cast<double>(period) / static_cast<double>(count));
      add_period(axis, bounds[period], bounds[period + 1]);
    }
    all_.json = R"({"periods":[)" + listed_ + "]}";
    all_.facts = {{"Periods", format_count(count)}};
    all_.definition +=
        " It is computed for each " + step.every + " of " + excerpt(axis.column()) + '.';
    all_.tables = {as_table(lines_)};
    all_.write_table = table_writer(all_.tables[0]);
    all_.compute_seconds = running.seconds();
    return std::move(all_);
  }

 private:
  void add_period(const TimeAxis& axis, double from, double to) {
    const GraphVersion& scope = *finding_.scope;
    const auto bound = [&](double time) {
      return axis.has_dates() ? Json(axis.spell(time)) : Json(time);
    };
    Json entry{{"from", bound(from)}, {"to", bound(to)}};
    Json& line = lines_.emplace_back(entry);
    Result result;
    result.json = "null";
    try {
      Residence next;
      const Filter period = axis.period(from, to);
      const GraphVersion version =
          apply_filter(*host_, *quiet_.context, next, scope, {&period, 1}, {});
      residence_ = std::move(next);
      const Graph& graph = *version.graph;
      entry["graph"] = {{"vertices", graph.vertex_count()},
                        {"edges", graph.edge_count()},
                        {"self_loops", graph.self_loops.size()},
                        {"directed", graph.directed},
                        {"weighted", graph.weighted},
                        {"rows", graph.row_count()}};
      line.update(figures_of(graph, {}));
      Request request = request_;
      request.known_columns =
          carry_columns(*host_, request.known_columns, Element::kVertex, scope, version);
      const Analysis& analysis = *finding_.analysis;
      result = run_analysis(*quiet_.context, analysis,
                            {*quiet_.context, version.graph, analysis.placement}, request);
      line.update(figures_of(graph, result));
      all_.definition = result.definition;
      all_.is_estimate = all_.is_estimate || result.is_estimate;
      if (keeps_columns_ && !result.columns.empty())
        add_column(result.columns[0], version, axis.spell(from));
    } catch (const InputError& error) {
      entry["problem"] = error.what();
      if (all_.warnings.empty())
        all_.warnings.push_back("some periods have no result, such as that from " +
                                axis.spell(from) + ": " + error.what());
    }
    // The result goes in as text: its counts may have more digits than a parser keeps.
    std::string text = entry.dump(-1, ' ', false, Json::error_handler_t::replace);
    text.pop_back();
    listed_.append(listed_.empty() ? "" : ",")
        .append(text)
        .append(R"(,"result":)")
        .append(result.json) += '}';
  }

  void add_column(const Column& found, const GraphVersion& version, const std::string& start) {
    const Table carried = carry_columns(*host_, {found, degree_column(*version.graph)},
                                        Element::kVertex, version, *finding_.scope);
    Column kept = found.is_category() ? renumbered(carried[0], carried[1], last_groups_)
                                      : Column::of_reals({}, carried[0].numbers());
    kept.name = found.name + ' ' + start;
    all_.columns.push_back(std::move(kept));
  }

  Progress& progress_;
  QuietContext quiet_;
  std::shared_ptr<Context> host_;
  const Finding& finding_;
  Request request_;
  Residence residence_;  // keeps the rows on the back end for the next period
  bool keeps_columns_ = true;
  std::vector<std::uint32_t> last_groups_;
  std::string listed_;
  std::vector<Json> lines_;
  Result all_;
};

}  // namespace

Result compute_finding(Context& context, const ResidentGraph& graph, const Finding& finding,
                       const Request& request) {
  if (finding.every().empty()) return run_analysis(context, *finding.analysis, graph, request);
  if (finding.analysis->name == "layout") throw UsageError("--every does not go with layout");
  return PeriodRun(context, finding, request).run();
}

}  // namespace weft
