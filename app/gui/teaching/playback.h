#pragma once

#include <QObject>
#include <QTimer>
#include <QVariantAnimation>
#include <optional>

#include "app/command/command.h"
#include "app/gui/model/document.h"
#include "engine/trace/trace.h"

namespace weft {

/// A trace of the graph on show, and the step of it that is being looked at. When the graph
/// changes, the trace is recorded again and starts over.
class Playback : public QObject {
  Q_OBJECT

 public:
  explicit Playback(Document& document);

  /// The selected vertex, if there is one, serves as the example.
  std::shared_ptr<Job> start(const Command& command);
  void close();

  /// What is traced, or is about to be.
  const std::optional<Command>& command() const { return command_; }
  /// Null until it has been recorded.
  const std::shared_ptr<const Trace>& trace() const { return trace_; }
  std::size_t index() const { return index_; }
  const TraceStep& step() const { return trace_->steps[index_]; }
  bool at_end() const { return !trace_ || index_ + 1 == trace_->steps.size(); }

  /// A neighbouring step is reached by an animation, from `departure()`.
  void go_to(std::size_t index);
  std::size_t departure() const { return departure_; }
  /// From 0 to 1.
  double arrival() const;

  /// From the last step, it starts over.
  void play();
  void pause();
  bool is_playing() const { return beat_.isActive(); }
  /// 1 leaves time to read each sentence.
  void set_speed(double speed);
  double speed() const { return speed_; }
  int milliseconds_per_step() const { return beat_.interval(); }

 signals:
  /// Always followed by step_changed().
  void trace_changed();
  void step_changed();
  void animated();
  void playing_changed();

 private:
  std::shared_ptr<Job> record();
  void set_trace(std::shared_ptr<const Trace> trace);
  void on_stage_changed();

  Document& document_;
  std::optional<Command> command_;
  std::string focus_id_;
  std::shared_ptr<const Places> places_;  // tells one graph from another
  std::shared_ptr<Job> recording_;
  std::shared_ptr<const Trace> trace_;
  std::size_t index_ = 0;
  std::size_t departure_ = 0;
  double speed_ = 1;
  QTimer beat_;
  QVariantAnimation glide_;
};

}  // namespace weft
