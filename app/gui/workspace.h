#pragma once

#include <QObject>
#include <functional>
#include <memory>

#include "engine/exec/backend.h"
#include "render/render_options.h"

namespace weft {

class Document;
class MainWindow;

/// A document and its window. If the GPU fails, or the user gives it up, both are replaced by a
/// pair on the processor that holds the same work.
class Workspace : public QObject {
  Q_OBJECT

 public:
  /// Unless it is `attended`, it asks nothing, remembers nothing and never leaves the GPU.
  Workspace(BackendOptions backend, const RenderOptions& render, bool attended);
  ~Workspace() override;

  Document& document() const;
  MainWindow& window() const;
  /// Asks about the newest work that a crash left behind, if there is any.
  void offer_recovery();
  /// Leaves unsaved work for the next start to recover, and then calls `done`.
  void save_before_exit(const std::function<void()>& done);

 signals:
  void job_failed(const std::string& cause);

 private:
  struct Pair;

  void build(const std::string& why_no_gpu);
  void move_to_processor(const std::string& reason, const std::string& cause);

  BackendOptions backend_;
  RenderOptions render_;
  bool attended_;
  bool moving_ = false;
  std::unique_ptr<Pair> pair_;
};

}  // namespace weft
