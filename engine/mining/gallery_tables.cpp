#include "engine/mining/gallery_tables.h"

#include <algorithm>

#include "engine/core/text.h"
#include "engine/io/tables/row.h"
#include "engine/mining/pattern/notation.h"

namespace weft {
namespace {

void write_row(OutputFile& output, char separator, const std::vector<std::string>& fields) {
  for (const std::string& field : fields)
    output << field << (&field == &fields.back() ? '\n' : separator);
}

}  // namespace

void write_gallery(OutputFile& output, char separator, const Mined& mined) {
  const bool of_motifs = mined.query.growth == Growth::kVertexSets;
  write_row(
      output, separator,
      of_motifs
          ? std::vector<std::string>{"motif", "name", "pattern", "count", "z_score", "p_value"}
          : std::vector<std::string>{"number", "pattern", "vertices", "edges", "support"});
  const auto figure = [](std::optional<double> value) { return value ? format_exact(*value) : ""; };
  std::size_t number = 0;
  for (const Exhibit& exhibit : mined.gallery) {
    const std::string pattern = as_field(pattern_text(exhibit.pattern), separator);
    const Pattern& shape = exhibit.pattern.shape;
    write_row(output, separator,
              of_motifs ? std::vector{exhibit.name, exhibit.common_name, pattern,
                                      digits_of(exhibit.amount), figure(exhibit.z_score),
                                      figure(exhibit.p_value)}
                        : std::vector{digits_of(number++), pattern, digits_of(shape.size()),
                                      digits_of(shape.edges.size()), digits_of(exhibit.amount)});
  }
}

void write_patterns_by_graph(OutputFile& output, char separator,
                             const std::vector<Exhibit>& gallery, const GraphSet& set) {
  std::vector<std::string> fields{kGraphColumn};
  for (const Exhibit& exhibit : gallery) fields.push_back(as_field(exhibit.name, separator));
  write_row(output, separator, fields);
  for (std::uint32_t graph = 0; graph < set.size(); ++graph) {
    fields[0] = as_field(set.names[graph], separator);
    for (std::size_t index = 0; index < gallery.size(); ++index) {
      fields[index + 1] =
          digits_of(std::ranges::binary_search(gallery[index].graphs, graph) ? 1 : 0);
    }
    write_row(output, separator, fields);
  }
}

}  // namespace weft
