#pragma once

// The steps that can be undone.

#include <QUndoCommand>
#include <functional>

#include "engine/session/state.h"

namespace weft {

class JobList;
class LiveLayout;

/// Goes from one state of the document to another: an edit, a filter, a result or a new look.
class StateCommand : public QUndoCommand {
 public:
  using Restore = std::function<void(const State&)>;

  /// Successive commands of one `series`, such as the moves of a slider, are undone together.
  StateCommand(const QString& action, State before, State after, Restore restore, QString series);

  void undo() override { restore_(before_); }
  void redo() override { restore_(after_); }
  int id() const override { return series_.isEmpty() ? -1 : 1; }
  bool mergeWith(const QUndoCommand* next) override;

 private:
  State before_;
  State after_;
  Restore restore_;
  QString series_;
};

/// A layout run or a drag. It is pushed before anything moves, since where the vertices will end up
/// is known only when it is undone.
class MoveCommand : public QUndoCommand {
 public:
  MoveCommand(const QString& action, LiveLayout& layout, JobList& jobs, Arrangement before);

  void undo() override { exchange(); }
  void redo() override;

 private:
  void exchange();

  LiveLayout& layout_;
  JobList& jobs_;
  Arrangement other_;
  bool pushed_ = false;
};

}  // namespace weft
