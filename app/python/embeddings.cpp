// Embeddings are searched for as they are read, so they need not fit in memory. A search pushes its
// rows and Python pulls them, so the search has a thread of its own.

#include <algorithm>
#include <condition_variable>
#include <thread>

#include "app/python/bridge.h"
#include "engine/jobs/job.h"
#include "engine/mining/cliques/maximal.h"
#include "engine/mining/explain.h"
#include "engine/mining/mined.h"

namespace weft::python {
namespace {

/// Rows of one width, end to end. kNoVertex fills a shorter one up.
struct Batch {
  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> tags;
};

class Stream {
 public:
  using Search = std::function<void(Context&, Stream&)>;

  Stream(Backend& backend, std::size_t width, std::size_t batch_rows, Search search)
      : width_(width),
        batch_rows_(batch_rows),
        thread_([this, context = backend.create_context(Priority::kNormal),
                 fill = std::move(search)] { run(*context, fill); }) {}
  ~Stream() {
    const std::scoped_lock lock(mutex_);
    job_.progress->cancel();
    changed_.notify_all();
  }

  /// For the search. It waits while a full batch is unread.
  void add(std::span<const Vertex> row, std::uint32_t tag) {
    filling_.vertices.insert(filling_.vertices.end(), row.begin(), row.end());
    filling_.vertices.insert(filling_.vertices.end(), width_ - row.size(), kNoVertex);
    filling_.tags.push_back(tag);
    if (filling_.tags.size() == batch_rows_) publish();
  }

  /// Empty after the last.
  Batch take(Progress& progress) {
    std::unique_lock lock(mutex_);
    while (!changed_.wait_for(lock, std::chrono::milliseconds(20),
                              [&] { return ready_ || has_ended_; })) {
      progress.advance(job_.progress->fraction());
    }
    if (!ready_ && !job_.succeeded()) throw Error(job_.outcome, job_.failure);
    changed_.notify_all();
    return std::exchange(ready_, {}).value_or(Batch());
  }

 private:
  void run(Context& context, const Search& search) {
    context.report_to(job_.progress);
    job_.attempt([&] {
      search(context, *this);
      publish();
    });
    const std::scoped_lock lock(mutex_);
    has_ended_ = true;
    changed_.notify_all();
  }

  void publish() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return !ready_ || job_.progress->cancelled(); });
    job_.progress->throw_if_cancelled();
    ready_ = std::exchange(filling_, {});
    changed_.notify_all();
  }

  std::size_t width_;
  std::size_t batch_rows_;
  Job job_{""};
  Batch filling_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::optional<Batch> ready_;
  bool has_ended_ = false;
  std::jthread thread_;  // the last, so that it ends before the rest go
};

struct Source {
  std::size_t width;
  double rows;  ///< About.
  Stream::Search search;
  std::string tag_title{};  ///< Empty if the rows have no tags.
  Json tag_names{};         ///< Null if they stand for themselves.
};

Source maximal_cliques(const Finding& finding) {
  const Arguments& arguments = finding.request.arguments;
  const Vertex least = arguments.has("size") ? arguments.integer("size") : 2;
  const std::vector<Vertex>& best = finding.result.lit.vertices;
  const auto search = [graph = finding.scope->graph, best, least,
                       wants_all = arguments.flag("maximal")](Context& context, Stream& stream) {
    std::vector<Vertex> sorted;
    const auto add = [&](std::span<const Vertex> clique) {
      sorted.assign(clique.begin(), clique.end());
      std::ranges::sort(sorted);
      if (!sorted.empty()) stream.add(sorted, sorted.size());
    };
    if (!wants_all) return add(best);
    const ResidentGraph resident(context, graph, Placement::kCopiedIfRoomy);
    const Query plain;
    Pace pace(context.progress(), "", {});
    find_maximal_cliques(context, Search(context, resident, plain).rule().graph,
                         {least, false, add}, pace);
  };
  return {best.size(), Json::parse(finding.result.json).value("count", 1.0), search, "size"};
}

void name_tags(const Query& query, Source& source) {
  if (query.growth == Growth::kPattern) return;
  source.tag_title = query.lattice ? "pattern" : "motif";
  if (query.lattice) return;
  if (query.is_directed()) {
    for (const DirectedMotif& motif : directed_motifs()) source.tag_names.push_back(motif.name);
  } else {
    for (const Motif& motif : all_motifs()) source.tag_names.push_back(motif.name);
  }
}

/// Level 0 stands for the results, as in write_embeddings().
Source rows_of_level(Context& caller, const std::shared_ptr<const Graph>& graph, const Query& query,
                     unsigned level) {
  const unsigned last = level != 0 ? level : query.depth;
  const unsigned first = level == 0 && query.lattice ? 2 : last;
  const ResidentGraph placed(caller, graph, Placement::kCopiedIfRoomy);
  const std::vector<LevelForecast> forecast = forecast_levels(caller, {caller, placed, query}, 1);
  const bool reorders =
      query.lattice || (last == query.depth && !std::ranges::is_sorted(query.plan.order));

  const auto add = [=](Stream& stream, Row row) {
    std::uint32_t tag = query.has_notes() ? tag_of(row.notes[row.size - 1]) : 0;
    if (query.lattice) tag = query.lattice->places[tag];
    if (tag == Transition::kNoPattern && level == 0) return;  // the result leaves its pattern out
    if (reorders) return stream.add(in_pattern_order(*graph, query, row), tag);
    stream.add({row.vertices, row.size}, tag);
  };
  Source source{last, 0, [=](Context& context, Stream& stream) {
                  const auto visit = [&](const Frontier& frontier) {
                    if (frontier.width < first) return true;
                    const Rows rows = pick_rows(context, frontier, {0, frontier.size});
                    for (std::size_t row = 0; row < rows.size(); ++row) add(stream, rows[row]);
                    return true;
                  };
                  const ResidentGraph resident(context, graph, Placement::kCopiedIfRoomy);
                  run_sweep(context, {context, resident, query}, {last, "", {}, visit}, forecast);
                }};
  for (unsigned number = first; number <= last; ++number) source.rows += forecast[number - 1].valid;
  name_tags(query, source);
  return source;
}

bool has_option(const Finding& finding, const std::string& name) {
  return std::ranges::count(finding.analysis->parameters, name, &Parameter::name) != 0;
}

/// A project holds no query, and neither does a result without details.
void find_query_again(Context& context, Finding& finding) {
  Request request = repeated_request(finding);
  request.wants_details = true;
  if (has_option(finding, "per-vertex")) request.arguments.set("per-vertex", "false");
  if (has_option(finding, "rewirings") && request.arguments.has("rewirings"))
    request.arguments.set("rewirings", "2");
  const ResidentGraph graph(context, finding.scope->graph, finding.analysis->placement);
  finding.result.mined = run_analysis(context, *finding.analysis, graph, request).mined;
}

Source source_of(Context& context, Finding& finding, unsigned level) {
  if (!has_option(finding, "levels")) throw UsageError(finding.title() + " has no embeddings");
  const Arguments& arguments = finding.request.arguments;
  if (has_option(finding, "maximum") && (arguments.flag("maximal") || arguments.flag("maximum"))) {
    if (level != 0) throw UsageError("maximal cliques have no levels");
    return maximal_cliques(finding);
  }
  if (!finding.result.mined) find_query_again(context, finding);
  const Query& query = finding.result.mined->query;
  if (level > query.depth) throw UsageError("the levels are 1 to " + std::to_string(query.depth));
  return rows_of_level(context, finding.scope->graph, query, level);
}

}  // namespace

Json start_embeddings(const Call& call) {
  constexpr double kBytesPerCell = 24;  // a batch, its ids, and the table that joins the batches
  const Resources resources = call.graph().resources();
  auto& finding = call.object<Finding>("result");
  const Source source = source_of(resources.context, finding, call["level"]);
  const auto room = static_cast<double>(resources.host.backend().available_bytes());
  const std::size_t rows = call["rows"];
  const double held = call["at_once"] == true ? source.rows : std::min<double>(source.rows, rows);
  if (held * source.width * kBytesPerCell > room) {
    throw ResourceError("about " + format_wide_count(roughly(held)) +
                        " embeddings do not fit in memory; batches() gives some at a time");
  }
  call.reply.object =
      std::make_shared<Stream>(resources.context.backend(), source.width, rows, source.search);
  return {{"ids", describe_ids(call, *finding.scope->graph)},
          {"width", source.width},
          {"tag_title", source.tag_title},
          {"tag_names", source.tag_names}};
}

Json next_embeddings(const Call& call) {
  call.progress->begin_phase("Listing embeddings", 0, 1);
  Batch batch = call.object<Stream>("stream").take(*call.progress);
  return {{"vertices", call.lend(std::move(batch.vertices))},
          {"tags", call.lend(std::move(batch.tags))}};
}

}  // namespace weft::python
