#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace weft {

/// The kinds from kVertex on take any text, which the analysis checks against the graph.
enum class ParameterKind {
  kInteger,
  kReal,
  kFlag,
  kChoice,
  kVertex,      ///< A vertex's id.
  kLabels,      ///< The name of a vertex attribute, or of a column of categories.
  kEdgeLabels,  ///< The name of an edge attribute.
  kPattern,     ///< A small graph: its edges, its name or its file.
  kFile,
  kCondition,  ///< On the columns of a pattern's vertices.
};

/// One option of an analysis. Forms, command lines and help are all made from these.
struct Parameter {
  std::string name;   ///< As on the command line, without the dashes.
  std::string label;  ///< As in a form.
  std::string help;
  ParameterKind kind = ParameterKind::kInteger;
  /// As text. A flag is "true" or "false". Empty means that the parameter may stay unset.
  std::string default_value{};
  double minimum = 0;
  double maximum = 0;
  std::string unset_meaning{};  ///< What a form shows while it is unset, such as "All (exact)".
  std::vector<std::string> choices{};
  bool required = false;
  bool in_form = true;  ///< False if it has no effect in the window.
};

/// Checked values for a list of parameters, which must outlive it.
class Arguments {
 public:
  explicit Arguments(const std::vector<Parameter>& parameters);

  /// Throws UsageError if there is no such parameter or `text` is no value for it.
  void set(const std::string& name, const std::string& text);

  bool has(const std::string& name) const { return !text(name).empty(); }
  const std::string& text(const std::string& name) const { return values_.at(name); }
  std::int64_t integer(const std::string& name) const;
  double real(const std::string& name) const;
  bool flag(const std::string& name) const { return text(name) == "true"; }

 private:
  const std::vector<Parameter>* parameters_;
  std::map<std::string, std::string> values_;
};

}  // namespace weft
