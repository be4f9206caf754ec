#include "app/gui/mining/inspection.h"
#include "app/gui/mining/views.h"
#include "app/gui/model/text.h"
#include "app/gui/widgets/lazy_table.h"

namespace weft {
namespace {

/// The children of one row on the way to the chosen one.
struct Branch {
  std::shared_ptr<const RowSet> rows;
  std::optional<Offset> open;  // its children, the next branch, stand after it
};

/// The tree as lines of text. Only one path is open, so any line is found by arithmetic.
struct Outline {
  std::vector<Branch> branches;

  Offset lines_from(std::size_t depth) const {
    Offset lines = 0;
    for (; depth < branches.size(); ++depth) lines += branches[depth].rows->size();
    return lines;
  }

  /// The branch that a line belongs to, and its index there.
  std::pair<std::size_t, Offset> locate(Offset line) const {
    for (std::size_t depth = 0;; ++depth) {
      const std::optional<Offset> open = branches[depth].open;
      if (!open || line <= *open) return {depth, line};
      const Offset inside = lines_from(depth + 1);
      if (line > *open + inside) return {depth, line - inside};
      line -= *open + 1;
    }
  }

  std::optional<Offset> deepest_open_line() const {
    std::optional<Offset> line;
    for (const Branch& branch : branches) {
      if (branch.open) line = *branch.open + (line ? *line + 1 : 0);
    }
    return line;
  }
};

class PrefixTree : public LazyTable {
 public:
  explicit PrefixTree(Inspection& inspection) : LazyTable("Prefix tree"), inspection_(inspection) {
    add_tree_keys(this, inspection);
    connect(&inspection, &Inspection::row_changed, this, [this] { rebuild(); });
    connect(this, &LazyTable::row_chosen, this,
            [this](Offset line) { inspection_.choose_row(path_at(inspection_, outline_, line)); });
  }

 protected:
  void showEvent(QShowEvent* /*event*/) override { rebuild(); }

 private:
  static Path path_at(const Inspection& inspection, const Outline& outline, Offset line) {
    const auto [depth, index] = outline.locate(line);
    const Rows rows = inspection.read(*outline.branches[depth].rows, index, 1);
    return rows.size() != 0 ? path_of(rows[0]) : Path();
  }

  void rebuild() {
    // The chosen line stays where it is on screen, so that it does not slip from under the pointer.
    const std::optional<Offset> before = current();
    const int lines_above = before ? row_rect(*before).top() / height_for_rows(0) - 1 : 0;
    outline_ = {};
    if (!isVisible() || !inspection_.listing()) return clear();
    const Path& row = inspection_.row();
    for (unsigned depth = 0; depth <= row.size(); ++depth) {
      const std::shared_ptr<const RowSet> rows = inspection_.children_of(row.first(depth));
      if (!rows) break;
      const auto open =
          depth < row.size() ? inspection_.find(*rows, row.first(depth + 1)) : std::nullopt;
      outline_.branches.push_back({rows, open});
      if (!open) break;
    }
    set_rows({{"Adds", Qt::AlignLeft}, {"Row", Qt::AlignLeft}}, outline_.lines_from(0),
             [&inspection = inspection_, outline = outline_, listing = inspection_.listing(),
              graph = inspection_.shared_graph()](Offset first, Offset count) {
               std::vector<DisplayRow> lines(count, {{"", ""}});
               for (Offset line = 0; line < count; ++line) {
                 const Path path = path_at(inspection, outline, first + line);
                 if (path.size() == 0) continue;
                 const auto [depth, index] = outline.locate(first + line);
                 const QString sign = path.size() == listing->query.depth     ? "• "
                                      : outline.branches[depth].open == index ? "▾ "
                                                                              : "▸ ";
                 // Deep rows are indented less, to leave room for their text.
                 lines[line].cells = {
                     QString(static_cast<qsizetype>(std::min(4 * depth, 12 + depth / 2)), ' ') +
                         sign + place_text(*graph, listing->query, path.row(), depth),
                     row_text(*graph, listing->query, path)};
               }
               return lines;
             });
    const std::optional<Offset> line = outline_.deepest_open_line();
    if (!line) return;
    set_current(row_count() - 1);
    set_current(*line - std::min<Offset>(*line, before ? std::max(0, lines_above) : 1));
    set_current(line);
  }

  Inspection& inspection_;
  Outline outline_;
};

}  // namespace

QWidget* create_prefix_tree(Inspection& inspection) { return new PrefixTree(inspection); }

}  // namespace weft
