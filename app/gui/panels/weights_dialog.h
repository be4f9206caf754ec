#pragma once

// The one question about a graph's weights: what they mean, and how its rows give them.

#include <functional>

#include "app/gui/model/document.h"

class QComboBox;
class QWidget;

namespace weft {

/// A list of the ways to merge rows that `has_weights` or not. Each entry's data is its MergeRule,
/// or nothing for the usual one.
void offer_merge_rules(QComboBox& list, bool has_weights, std::optional<MergeRule> chosen);
std::optional<MergeRule> chosen_merge_rule(const QComboBox& list);

/// Calls `then` once the graph has the answer; never if none is given.
void ask_about_weights(Document& document, QWidget* parent, const std::function<void()>& then = {});

/// Calls `proceed` at once, unless the analysis must first be told what the weights mean.
void when_weights_are_clear(Document& document, const Analysis& analysis, const Request& request,
                            QWidget* parent, const std::function<void()>& proceed);
void run_asking(Document& document, const Analysis& analysis, const Request& request,
                QWidget* parent, const Periods& periods = {});

}  // namespace weft
