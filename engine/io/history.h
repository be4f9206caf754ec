#pragma once

// When a vertex or an edge exists, and what values it has when, as GEXF and Pajek tell it.

#include <map>
#include <string>
#include <vector>

#include "engine/io/graph_collector.h"

namespace weft {

/// An empty end is open.
struct Spell {
  std::string start;
  std::string end;

  bool is_timeless() const { return start.empty() && end.empty(); }
};

class History {
 public:
  void add_spell(const Spell& spell);
  void add_value(const NamedValue& value, const Spell& spell);

  /// Adds `start` and `end`, from the first spell to the last, and `spells` if there are several. A
  /// value that changes is its latest, and `NAME_history` lists all.
  void add_to(NamedValues& values) const;

 private:
  std::vector<Spell> spells_;
  std::map<std::string, std::vector<std::pair<Spell, NamedValue>>> changes_;
};

}  // namespace weft
