// The ways in which a document comes by its graph.

#include <QFile>
#include <QFileInfo>
#include <QTemporaryDir>
#include <QUndoStack>
#include <algorithm>

#include "app/gui/model/document.h"
#include "app/gui/model/known_file.h"
#include "app/gui/model/text.h"
#include "engine/core/text.h"
#include "engine/graph/generators.h"
#include "engine/project/archive.h"
#include "engine/project/file_stamp.h"

namespace weft {
namespace {

/// The readers take files, so a resource is copied out first.
LoadedGraph load_resource(Context& host, const QString& resource) {
  const QTemporaryDir folder;
  const QString copy = folder.filePath(QFileInfo(resource).fileName());
  if (!folder.isValid() || !QFile::copy(resource, copy)) {
    throw InputError("the sample could not be copied to a temporary folder");
  }
  return load_graph(host, QFile::encodeName(copy).toStdString());
}

State given(const Resources& resources, std::shared_ptr<const Graph> graph,
            const std::string& name) {
  return apply(resources, {},
               GivenStep{std::make_shared<GraphVersion>(first_version(std::move(graph))), name});
}

std::string describe_size(const Stage& stage) {
  const Graph& graph = stage.graph();
  return counted(graph.vertex_count(), "vertex", "vertices") + " and " +
         counted(graph.edge_count(), graph.directed ? "arc" : "edge") + ", in " +
         counted(drawable_of(stage)->component_count, "component") + '.';
}

/// Any step may hold a copy of the graph, on the host and in the back end, so a large one gets
/// fewer.
int undo_limit(const Graph& graph, const Backend& backend) {
  constexpr Offset kRowsKept = 100'000'000;
  const Offset rows = graph.row_count() + graph.vertex_count() + 1;
  const Offset affordable = backend.available_bytes() / 2 / (rows * (graph.weighted ? 48 : 24));
  return static_cast<int>(
      std::clamp<Offset>(affordable, 1, std::clamp<Offset>(kRowsKept / rows, 5, 200)));
}

struct Opened {
  bool is_project = false;
  std::vector<std::string> notes;
  std::optional<std::string> copy_of;
  std::string stamp;
  Inputs inputs;
};

}  // namespace

std::shared_ptr<Job> Document::open(const std::string& source, const OpenOptions& options) {
  const std::string file_name = QFileInfo(to_qt(source)).fileName().toStdString();
  const std::string title = file_name.empty() ? source : file_name;
  const auto opened = std::make_shared<Opened>();
  auto open = [=](const Resources& resources) {
    opened->is_project = opens_as_project(source, options);
    // First, so that no change can slip in unseen.
    if (opened->is_project) opened->stamp = file_stamp(source);
    opened->inputs.add_graph(source, options);
    std::vector<std::string>& notes = opened->notes;
    const Project project = open_project(resources, source, options, notes);
    opened->copy_of = project.copy_of;
    if (project.copy_of) opened->stamp = project.copy_of_stamp.value_or("");
    if (opened->is_project) return project.state;
    if (place_as_in_file(project.state))
      notes.emplace_back("the vertices are at their x and y; Restart lays them out anew");
    if (!notes.empty()) notes.insert(notes.begin(), describe_size(*project.state.stage));
    return project.state;
  };
  return begin(title, std::move(open), [=, this](const State& state) {
    if (opened->is_project) {
      start_project(state,
                    opened->copy_of.value_or(has_project_name(source) ? full_path(source) : ""),
                    opened->copy_of || changes_project(options));
      known_file_->set(project_path_, opened->stamp);
    } else {
      start_history(state, opened->notes);
    }
    inputs_ = opened->inputs;
    if (opened->is_project) inputs_.add_project(project_path_);
    if (!opened->notes.empty()) emit noted("Opened " + title, opened->notes);
    emit file_opened(opened->copy_of.value_or(source));
  });
}

std::shared_ptr<Job> Document::open_sample(const std::string& source, const std::string& name) {
  return begin(
      name,
      [=](const Resources& resources) {
        Context& host = resources.host;
        return given(resources,
                     (is_generator_spec(source) ? load_graph(host, source)
                                                : load_resource(host, to_qt(source)))
                         .graph,
                     name);
      },
      [this](const State& first) { start_history(first); });
}

std::shared_ptr<Job> Document::open_blank() {
  return begin(
      "Sketch",
      [](const Resources& resources) {
        return given(resources, std::make_shared<Graph>(), "Sketch");
      },
      [this](State first) {
        first.appearance.labels = LabelRule::kTop;
        first.appearance.label_count = 200;
        first.appearance.vertex_scale = std::sqrt(2.F);
        start_history(first);
      });
}

std::shared_ptr<Job> Document::take_over(Handover work) {
  const auto handed = std::make_shared<Handover>(std::move(work));
  return begin(
      handed->state.stage->name,
      [handed](const Resources& resources) { return attached(resources, handed->state); },
      [handed, this](const State& state) {
        start_project(state, handed->path, handed->modified);
        inputs_ = handed->inputs;
        known_file_ = handed->known_file;
        emit file_opened(handed->path);
        if (handed->request) run(*handed->analysis, *handed->request);
      });
}

std::shared_ptr<Job> Document::begin(const std::string& name, Opening open,
                                     std::function<void(const State&)> accept) {
  const auto first = std::make_shared<State>();
  loader_.supersede();
  newest_stage_.reset();
  return jobs_.start(
      loader_, "Opening " + name,
      [this, first, make = std::move(open)](const auto& progress) {
        *first = make(loader_resources(progress));
        place_as_in_file(*first);
        prepare_readings(*upload_context_, *first);
      },
      [first, take = std::move(accept)] { take(std::exchange(*first, {})); });
}

void Document::start_history(const State& first, std::vector<std::string> notes) {
  project_path_.clear();
  known_file_ = std::make_shared<KnownFile>();
  inputs_ = {};
  notes_ = std::move(notes);
  ++openings_;
  restore(first);
  history_->clear();
  history_->setUndoLimit(undo_limit(*stage().whole.version->graph, *backend_));
}

void Document::start_project(const State& state, std::string path, bool modified) {
  // Undo leads from a part back to the graph that it was opened from, which keeps its work.
  std::vector<State> layers{state};
  while (layers.back().outer) layers.push_back(layers.back().left());
  start_history(layers.back());
  for (std::size_t layer = layers.size() - 1; layer-- > 0;) {
    commit("open " + to_qt(layers[layer].stage->name), layers[layer]);
  }
  project_path_ = std::move(path);
  if (modified) {
    history_->resetClean();
  } else {
    history_->setClean();
  }
  if (state_.shown) emit finding_added();
  emit camera_restored(state.camera);
}

}  // namespace weft
