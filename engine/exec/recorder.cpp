#include "engine/exec/recorder.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "engine/exec/readable_name.h"

namespace weft {
namespace {

// Beyond these, entries are folded and notes skipped, in stretches that grow with the time spent.
constexpr std::size_t kMostEntries = 3000;
constexpr std::size_t kMostNotes = 500;
constexpr double kStretchesPerJob = 100;
constexpr std::size_t kFolded = ~std::size_t{0};

}  // namespace

Recorder::Recorder(Context& context) : context_(context), origin_(now(context)) {}

bool Recorder::is_long_since(const Moment& moment) const {
  return clock_.seconds() - moment.queued > clock_.seconds() / kStretchesPerJob;
}

void Recorder::phase_began(const std::string& name) {
  const std::scoped_lock lock(mutex_);
  if (!phases_.empty() && phases_.back().span.name == name) return;
  if (phases_.size() >= kMostNotes && !is_long_since(phases_.back().begin)) return;
  const Moment moment = now(context_);
  if (!phases_.empty()) phases_.back().end = moment;
  phases_.push_back(
      {{Activity::kPhase, name, 0, 0, 0, context_.backend().meter().used(), false}, "", moment});
}

void Recorder::close_fold(const Moment& moment) {
  const bool on_gpu = context_.kind() == BackendKind::kCuda;
  if (folded_ != 0) {
    entries_.push_back(
        {{Activity::kMany, {}, 0, 0, folded_, context_.backend().meter().used(), on_gpu},
         "not listed singly",
         fold_begin_,
         moment});
  }
  folded_ = 0;
  fold_begin_ = moment;
}

std::size_t Recorder::begin(Context& context, Activity activity, const char* name,
                            std::uint64_t size) {
  const std::scoped_lock lock(mutex_);
  if (entries_.size() >= kMostEntries) {
    if (folded_ == 0 || is_long_since(fold_begin_)) close_fold(now(context));
    ++folded_;
    return kFolded;
  }
  const bool on_gpu = context.kind() == BackendKind::kCuda;
  entries_.push_back(
      {{activity, {}, 0, 0, size, context_.backend().meter().used(), on_gpu}, name, now(context)});
  return entries_.size() - 1;
}

void Recorder::end(Context& context, std::size_t entry) noexcept {
  if (entry == kFolded) return;
  const std::scoped_lock lock(mutex_);
  entries_[entry].end = now(context);
}

void Recorder::note(Context& context, const char* gauge, std::span<const std::uint32_t> sizes) {
  if (sizes.empty()) return;
  const std::scoped_lock lock(mutex_);
  auto series = std::ranges::find(series_, gauge, &Series::name);
  if (series == series_.end()) series = series_.insert(series, {gauge, origin_});
  if (series->notes.size() >= kMostNotes && !is_long_since(series->last)) return;
  const bool in_new_phase = !phases_.empty() && phases_.back().begin.queued > series->last.queued;
  series->notes.push_back({in_new_phase ? phases_.back().begin : series->last,
                           now(context),
                           {sizes.begin(), sizes.end()}});
  series->last = series->notes.back().end;
}

double Recorder::seconds_at(const Moment& moment) const {
  const double on_gpu = moment.event && origin_.event
                            ? context_.seconds_between(origin_.event.get(), moment.event.get())
                            : NAN;
  return std::isnan(on_gpu) ? moment.queued : on_gpu;
}

Timeline Recorder::finish() {
  const Moment last = now(context_);
  context_.synchronize();
  close_fold(last);
  if (!phases_.empty()) phases_.back().end = last;
  Timeline timeline{context_.backend().description(), seconds_at(last), {}, {}};
  std::map<const char*, std::string> names;
  for (const std::vector<Entry>* const list : {&phases_, &entries_}) {
    for (const Entry& entry : *list) {
      Timeline::Span& span = timeline.spans.emplace_back(entry.span);
      if (!names.contains(entry.symbol)) names[entry.symbol] = readable_name(entry.symbol);
      if (span.name.empty()) span.name = names[entry.symbol];
      span.begin = seconds_at(entry.begin);
      span.end = std::max(span.begin, seconds_at(entry.end));
      timeline.seconds = std::max(timeline.seconds, span.end);
    }
  }
  for (const Series& series : series_) {
    Timeline::Gauge& gauge = timeline.gauges.emplace_back(Timeline::Gauge{series.name, {}});
    for (const Note& note : series.notes) {
      // One launch may take many steps, whose own times are not known.
      double from = seconds_at(note.begin);
      const double each = std::max(seconds_at(note.end) - from, 0.0) / note.sizes.size();
      for (const std::uint32_t size : note.sizes) {
        gauge.readings.push_back({from, from + each, size});
        from += each;
      }
    }
  }
  return timeline;
}

}  // namespace weft
