#include "app/gui/teaching/playback.h"

#include <QPointer>

namespace weft {
namespace {

constexpr int kStepMilliseconds = 2000;

Vertex vertex_with_id(const Graph& graph, std::string_view id) {
  for (Vertex vertex = 0; !id.empty() && vertex < graph.vertex_count(); ++vertex) {
    if (graph.ids[vertex] == id) return vertex;
  }
  return kNoVertex;
}

/// The same, less the vertices that the graph no longer has.
Request surviving_request(const Command& command, const Graph& graph) {
  Request request = command.analysis->default_request();
  request.seed = command.request.seed;
  for (const Parameter& parameter : command.analysis->parameters) {
    const std::string& text = command.request.arguments.text(parameter.name);
    const bool gone =
        parameter.kind == ParameterKind::kVertex && vertex_with_id(graph, text) == kNoVertex;
    if (!text.empty() && !gone) request.arguments.set(parameter.name, text);
  }
  return request;
}

}  // namespace

Playback::Playback(Document& document) : document_(document) {
  set_speed(1);
  glide_.setStartValue(0.0);
  glide_.setEndValue(1.0);
  glide_.setEasingCurve(QEasingCurve::InOutQuad);
  connect(&glide_, &QVariantAnimation::valueChanged, this, &Playback::animated);
  connect(&glide_, &QVariantAnimation::finished, this, &Playback::animated);
  connect(&beat_, &QTimer::timeout, this, [this] { go_to(index_ + 1); });
  connect(&document.presentation(), &Presentation::stage_changed, this,
          &Playback::on_stage_changed);
  connect(&document, &Document::finding_added, this, &Playback::close);
  connect(&document.jobs(), &JobList::ended, this, [this](const Job& job) {
    if (&job == recording_.get() && !job.succeeded()) close();
  });
}

std::shared_ptr<Job> Playback::start(const Command& command) {
  require_traceable(*command.analysis, command.request, command.is_parallel);
  command_ = command;
  places_ = document_.places();
  const std::vector<Vertex>& selected = document_.presentation().selected_vertices();
  focus_id_ = selected.empty() ? "" : document_.graph().ids.text(selected[0]);
  pause();
  document_.presentation().clear_selection();
  return record();
}

void Playback::close() {
  if (!std::exchange(command_, std::nullopt)) return;
  pause();
  if (recording_) document_.jobs().cancel(*std::exchange(recording_, nullptr));
  set_trace(nullptr);
}

std::shared_ptr<Job> Playback::record() {
  if (recording_) document_.jobs().cancel(*std::exchange(recording_, nullptr));
  set_trace(nullptr);
  if (!command_ || document_.graph().vertex_count() == 0) return nullptr;
  Command asked = *command_;
  asked.request.known_columns = document_.known_columns();
  const auto recorded = std::make_shared<Trace>();
  return recording_ = document_.run_in_turn(
             "Recording the steps",
             [asked, recorded, graph = document_.drawable(), focus = focus_id_](Context& context) {
               *recorded =
                   trace_analysis(context, *asked.analysis, graph->resident, asked.request,
                                  vertex_with_id(graph->resident.host(), focus), asked.is_parallel);
             },
             [self = QPointer(this), recorded] {
               if (self) self->set_trace(recorded);
             });
}

void Playback::on_stage_changed() {
  if (!command_) return;
  if (document_.places() != places_) return close();
  command_->request = surviving_request(*command_, document_.graph());
  record();
}

void Playback::set_trace(std::shared_ptr<const Trace> trace) {
  glide_.stop();
  trace_ = std::move(trace);
  index_ = departure_ = 0;
  emit trace_changed();
  emit step_changed();
}

void Playback::go_to(std::size_t index) {
  if (!trace_) return;
  if (index + 1 >= trace_->steps.size()) pause();
  if (index == index_ || index >= trace_->steps.size()) return;
  glide_.stop();
  departure_ = std::exchange(index_, index);
  if (trace_->detailed && (departure_ + 1 == index_ || index_ + 1 == departure_)) {
    const bool reshapes = trace_->steps[departure_].merged_into != step().merged_into;
    glide_.setDuration(std::min(reshapes ? 1000 : 300, beat_.interval() / 2));
    glide_.start();
  }
  emit step_changed();
}

double Playback::arrival() const {
  return glide_.state() == QAbstractAnimation::Running ? glide_.currentValue().toDouble() : 1;
}

void Playback::play() {
  if (!trace_ || is_playing()) return;
  go_to(at_end() ? 0 : index_ + 1);
  if (at_end()) return;
  beat_.start();
  emit playing_changed();
}

void Playback::pause() {
  if (!is_playing()) return;
  beat_.stop();
  emit playing_changed();
}

void Playback::set_speed(double speed) {
  speed_ = speed;
  beat_.setInterval(static_cast<int>(kStepMilliseconds / speed));
}

}  // namespace weft
