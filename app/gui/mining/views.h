#pragma once

// The inspector's views. Each follows the inspection by itself, which must outlive it.

#include <QColor>
#include <functional>
#include <string>
#include <utility>

#include "engine/mining/list/row.h"

class QLabel;
class QStackedWidget;
class QTabBar;
class QWidget;

namespace weft {

class Inspection;

/// The result's motifs or frequent patterns, drawn.
QWidget* create_gallery(Inspection& inspection);
/// The maximal cliques by size, and a check of them.
QWidget* create_clique_view(Inspection& inspection);
/// The levels, with what became of their candidates.
QWidget* create_funnel(Inspection& inspection);
/// The chosen level as a table.
QWidget* create_row_table(Inspection& inspection);
/// The prefix tree, open along the chosen row.
QWidget* create_prefix_tree(Inspection& inspection);
/// The chosen row's candidates, and why each is kept or rejected.
QWidget* create_candidate_table(Inspection& inspection);
/// The pattern with its matching order and its rules against symmetry.
QWidget* create_plan_view(Inspection& inspection);
/// What is wrong with another miner's matches.
QWidget* create_check_view(Inspection& inspection);

QColor verdict_colour(Verdict verdict);
/// A view with a line of text above it.
QWidget* captioned(QLabel* caption, QWidget* content);
/// A bar that chooses among titled views. The caller lays both out.
std::pair<QTabBar*, QStackedWidget*> create_tabs(
    const QString& name, std::initializer_list<std::pair<const char*, QWidget*>> pages);

/// Asks for a CSV file, offering `name`.
void choose_table_to_write(QWidget& parent, Inspection& inspection, const QString& title,
                           const QString& name,
                           const std::function<void(Inspection&, const std::string&)>& write);
void choose_file_to_check(QWidget& parent, Inspection& inspection);

/// In `view`, Left goes to the chosen row's parent and Right to its first child.
void add_tree_keys(QWidget* view, Inspection& inspection);

}  // namespace weft
