#include "app/gui/model/samples.h"

#include <array>

#include "engine/core/error.h"

namespace weft {
namespace {

constexpr std::array kSamples{
    Sample{"karate", "Karate club", "Zachary's 34 members, 1977", ":/samples/karate.txt",
           "betweenness"},
    Sample{"florence", "Florentine families", "Padgett's 20 marriages", ":/samples/florence.txt",
           "closeness"},
    Sample{"purines", "Three molecules", "Caffeine, adenine and guanine", ":/samples/purines.dot",
           "frequent"},
    Sample{"meadow", "A meadow", "A made-up food web, with arrows", ":/samples/meadow.dot",
           "motifs"},
    Sample{"choir", "A choir's messages", "Made up, with dates to play", ":/samples/choir.csv",
           "timeline"},
    Sample{"planted", "Planted groups", "12 communities of 80 to find", "planted:12x80",
           "communities"},
    Sample{"grid", "Grid", "A 30 by 30 mesh to unfold", "grid:30x30", "grid"},
    Sample{"rmat", "Scale-free network", "An R-MAT graph with large hubs", "rmat:12", "hub"},
};

}  // namespace

std::span<const Sample> samples() { return kSamples; }

const Sample& sample_named(const std::string& key) {
  std::string keys;
  for (const Sample& sample : kSamples) {
    if (sample.key == key) return sample;
    keys.append(keys.empty() ? "" : ", ").append(sample.key);
  }
  throw UsageError("there is no sample '" + key + "'; there are " + keys);
}

}  // namespace weft
