#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "engine/core/stopwatch.h"
#include "engine/exec/context.h"
#include "engine/exec/timeline.h"

namespace weft {

/// Observes a job and makes its timeline. A GPU's times come from events in its streams, so
/// taking them makes nobody wait. Any of the job's threads may report to it.
class Recorder : public Observer {
 public:
  explicit Recorder(Context& context);

  void phase_began(const std::string& name) override;
  /// Returns what to pass to end(). `name` is a literal, or the compiler's name for some code.
  std::size_t begin(Context& context, Activity activity, const char* name, std::uint64_t size);
  void end(Context& context, std::size_t entry) noexcept;
  void note(Context& context, const char* gauge, std::span<const std::uint32_t> sizes);

  /// All of the job's contexts must be idle.
  Timeline finish();

 private:
  struct Moment {
    double queued = 0;
    std::shared_ptr<void> event{};
  };
  struct Entry {
    Timeline::Span span;
    const char* symbol;
    Moment begin;
    Moment end{};
  };
  struct Note {
    Moment begin;
    Moment end;
    std::vector<std::uint32_t> sizes;
  };
  struct Series {
    std::string name;
    Moment last;
    std::vector<Note> notes{};
  };

  Moment now(Context& context) const { return {clock_.seconds(), context.record_event()}; }
  double seconds_at(const Moment& moment) const;
  bool is_long_since(const Moment& moment) const;
  void close_fold(const Moment& moment);

  Context& context_;
  Stopwatch clock_;
  Moment origin_;
  std::mutex mutex_;
  std::vector<Entry> phases_;
  std::vector<Entry> entries_;
  std::vector<Series> series_;
  std::uint64_t folded_ = 0;
  Moment fold_begin_;
};

/// Puts the work that is queued during its life on the job's timeline, if one is being recorded.
class Timed {
 public:
  /// name_of() is called only then.
  template <class Name>
  Timed(Context& context, Activity activity, std::uint64_t size, Name name_of)
      : context_(context), recorder_(context.progress().observer<Recorder>()) {
    if (recorder_ != nullptr) entry_ = recorder_->begin(context, activity, name_of(), size);
  }
  Timed(Context& context, Activity activity, std::uint64_t size, const char* name)
      : Timed(context, activity, size, [name] { return name; }) {}
  Timed(const Timed&) = delete;
  Timed& operator=(const Timed&) = delete;
  ~Timed() {
    if (recorder_ != nullptr) recorder_->end(context_, entry_);
  }

 private:
  Context& context_;
  Recorder* recorder_;
  std::size_t entry_ = 0;
};

/// Tells the timeline the size of the work that was just queued: "Frontier", 16.
inline void note_size(Context& context, const char* gauge, std::uint32_t size) {
  if (auto* const recorder = context.progress().observer<Recorder>()) {
    recorder->note(context, gauge, {&size, 1});
  }
}

}  // namespace weft
