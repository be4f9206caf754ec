#include "app/gui/model/commands.h"

#include <utility>

#include "app/gui/model/live_layout.h"

namespace weft {

StateCommand::StateCommand(const QString& action, State before, State after, Restore restore,
                           QString series)
    : QUndoCommand(action),
      before_(std::move(before)),
      after_(std::move(after)),
      restore_(std::move(restore)),
      series_(std::move(series)) {}

bool StateCommand::mergeWith(const QUndoCommand* next) {
  const auto& command = dynamic_cast<const StateCommand&>(*next);
  if (command.series_ != series_) return false;
  after_ = command.after_;
  return true;
}

MoveCommand::MoveCommand(const QString& action, LiveLayout& layout, JobList& jobs,
                         Arrangement before)
    : QUndoCommand(action), layout_(layout), jobs_(jobs), other_(std::move(before)) {}

void MoveCommand::redo() {
  if (std::exchange(pushed_, true)) exchange();
}

void MoveCommand::exchange() {
  jobs_.guard("Moving the vertices", [this] {
    Arrangement current = layout_.arrangement();
    if (current.positions.size() != other_.positions.size())
      return;  // the graph could not be shown
    layout_.place(std::exchange(other_, std::move(current)));
  });
}

}  // namespace weft
