#include "engine/graph/generators.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "engine/core/hash.h"
#include "engine/core/text.h"
#include "engine/exec/portable.h"
#include "engine/graph/host_vector.h"
#include "engine/graph/numbered_ids.h"

namespace weft {
namespace {

using Edge = std::pair<std::uint64_t, std::uint64_t>;

/// A parsed spec, such as `grid:3x4`.
struct Recipe {
  Context& host;
  const std::string& spec;
  std::uint64_t seed;
  std::uint64_t first = 0;
  std::uint64_t second = 0;
  std::uint64_t third = 0;

  /// Call this before any product of the two numbers is taken in integers.
  void require_room(double vertices, double edges) const {
    require_room_for_graph(host, spec, vertices, edges);
  }

  template <class EdgeAt>
  EdgeList make(std::uint64_t vertices, std::uint64_t count, EdgeAt edge_at) const {
    require_room(static_cast<double>(vertices), static_cast<double>(count));
    EdgeList edges;
    edges.ids = numbered_ids(host, static_cast<Vertex>(vertices), 0);
    edges.sources = host_vector<Vertex>(host, count);
    edges.targets = host_vector<Vertex>(host, count);
    cpu::for_each_chunk(host, count, 65536, [&](std::size_t begin, std::size_t end, unsigned) {
      for (std::size_t index = begin; index < end; ++index) {
        const Edge edge = edge_at(index);
        edges.sources[index] = static_cast<Vertex>(edge.first);
        edges.targets[index] = static_cast<Vertex>(edge.second);
      }
      host.progress().advance(static_cast<double>(end) / static_cast<double>(count));
    });
    return edges;
  }
};

std::uint64_t pair_count(std::uint64_t vertices) { return vertices * (vertices - 1) / 2; }

/// Numbers the unordered pairs: each vertex with the next round a ring, then the next but one...
Edge pair_at(std::uint64_t index, std::uint64_t vertices) {
  const std::uint64_t vertex = index % vertices;
  return std::minmax({vertex, (vertex + index / vertices + 1) % vertices});
}

/// Element `index` of a random permutation of [0, count), which draws without repeats and without
/// state: a Feistel network, applied again until it lands in range.
std::uint64_t shuffled(std::uint64_t index, std::uint64_t count, std::uint64_t seed) {
  const int half_bits = divide_up(cpu::bits_for(count - 1), 2);
  const std::uint64_t mask = (std::uint64_t{1} << half_bits) - 1;
  do {
    std::uint64_t left = index >> half_bits;
    std::uint64_t right = index & mask;
    for (std::uint64_t round = 0; round < 4; ++round) {
      left = std::exchange(right, left ^ (random_bits(seed, 4 * right + round) & mask));
    }
    index = (left << half_bits) | right;
  } while (index >= count);
  return index;
}

void drop_self_loops(Context& host, EdgeList& edges) {
  std::size_t kept = 0;
  for (std::size_t edge = 0; edge < edges.sources.size(); ++edge) {
    host.progress().throw_if_cancelled();
    if (edges.sources[edge] == edges.targets[edge]) continue;
    edges.sources[kept] = edges.sources[edge];
    edges.targets[kept++] = edges.targets[edge];
  }
  edges.sources.resize(kept);
  edges.targets.resize(kept);
}

/// Each vertex's rank by a random key.
Buffer<Vertex> random_ranks(Context& host, std::size_t count, std::uint64_t seed) {
  auto keys = cpu::tabulate<std::uint64_t>(
      host, count, [=](std::size_t vertex) { return random_bits(seed, vertex); });
  auto order = cpu::sequence<Vertex>(host, count);
  cpu::sort_pairs(host, keys, order, 64);
  return cpu::invert(host, order);
}

/// R-MAT (Chakrabarti, Zhan and Faloutsos 2004) with Graph500's probabilities.
EdgeList rmat(const Recipe& recipe) {
  constexpr std::uint64_t kEdgesPerVertex = 16;
  constexpr std::uint64_t kLargestScale = 31;
  constexpr std::array kQuadrantBounds{static_cast<std::uint64_t>(0x1p32 * 0.57),
                                       static_cast<std::uint64_t>(0x1p32 * 0.76),
                                       static_cast<std::uint64_t>(0x1p32 * 0.95)};
  const std::uint64_t scale = recipe.first;
  if (scale > kLargestScale) {
    throw ResourceError(recipe.spec + ": the scale is over the limit of 31");
  }
  const std::uint64_t vertices = std::uint64_t{1} << scale;
  recipe.require_room(vertices, vertices * kEdgesPerVertex);
  const Buffer<Vertex> ranks = random_ranks(recipe.host, vertices, ~recipe.seed);
  EdgeList edges = recipe.make(vertices, vertices * kEdgesPerVertex, [&](std::uint64_t index) {
    Edge edge;
    for (std::uint64_t level = 0; level < scale; ++level) {
      const std::uint64_t draw = random_bits(recipe.seed, index * scale + level) >> 32;
      std::uint64_t quadrant = 0;
      for (const std::uint64_t bound : kQuadrantBounds) quadrant += bound <= draw ? 1 : 0;
      edge = {2 * edge.first + (quadrant >> 1), 2 * edge.second + (quadrant & 1)};
    }
    return Edge{ranks.data()[edge.first], ranks.data()[edge.second]};
  });
  drop_self_loops(recipe.host, edges);
  return edges;
}

EdgeList grid(const Recipe& recipe) {
  const std::uint64_t width = recipe.first;
  const std::uint64_t height = recipe.second;
  recipe.require_room(static_cast<double>(width) * static_cast<double>(height), 0);
  const std::uint64_t across = (width - 1) * height;
  return recipe.make(width * height, across + width * (height - 1), [=](std::uint64_t index) {
    if (index >= across) return Edge{index - across, index - across + width};
    const std::uint64_t left = index + index / (width - 1);
    return Edge{left, left + 1};
  });
}

EdgeList complete(const Recipe& recipe) {
  const std::uint64_t vertices = recipe.first;
  return recipe.make(vertices, pair_count(vertices),
                     [=](std::uint64_t index) { return pair_at(index, vertices); });
}

EdgeList planted(const Recipe& recipe) {
  const std::uint64_t groups = recipe.first;
  const std::uint64_t size = recipe.second;
  recipe.require_room(static_cast<double>(groups) * static_cast<double>(size), 0);
  const std::uint64_t vertices = groups * size;
  const std::uint64_t inside_each = std::min(8 * size, pair_count(size));
  const std::uint64_t inside = groups * inside_each;
  const std::uint64_t between = groups > 1 ? inside / 4 : 0;
  return recipe.make(vertices, inside + between, [&](std::uint64_t index) {
    if (index < inside) {
      const std::uint64_t group = index / inside_each;
      const Edge local = pair_at(
          shuffled(index % inside_each, pair_count(size), random_bits(recipe.seed, group)), size);
      return Edge{group * size + local.first, group * size + local.second};
    }
    const std::uint64_t source = random_bits(~recipe.seed, 2 * index) % vertices;
    const std::uint64_t step = random_bits(~recipe.seed, 2 * index + 1) % (vertices - size);
    return Edge{source, ((source / size + 1) * size + step) % vertices};
  });
}

EdgeList path(const Recipe& recipe) {
  return recipe.make(recipe.first, recipe.first - 1,
                     [](std::uint64_t index) { return Edge{index, index + 1}; });
}

EdgeList star(const Recipe& recipe) {
  recipe.require_room(static_cast<double>(recipe.first) + 1, 0);
  return recipe.make(recipe.first + 1, recipe.first,
                     [](std::uint64_t index) { return Edge{0, index + 1}; });
}

EdgeList diamonds(const Recipe& recipe) {
  recipe.require_room(3 * static_cast<double>(recipe.first) + 1, 0);
  return recipe.make(3 * recipe.first + 1, 4 * recipe.first, [](std::uint64_t index) {
    const std::uint64_t joint = index / 4 * 3;
    const std::uint64_t side = joint + 1 + index % 2;
    return index % 4 < 2 ? Edge{joint, side} : Edge{side, joint + 3};
  });
}

EdgeList uniform_random(const Recipe& recipe) {
  const std::uint64_t vertices = recipe.first;
  recipe.require_room(static_cast<double>(vertices), 0);
  const std::uint64_t pairs = pair_count(vertices);
  if (recipe.second > pairs) {
    throw UsageError(recipe.spec + ": that many vertices have room for only " +
                     std::to_string(pairs) + " edges");
  }
  return recipe.make(vertices, recipe.second, [&](std::uint64_t index) {
    return pair_at(shuffled(index, pairs, recipe.seed), vertices);
  });
}

/// Watts and Strogatz 1998. A moved edge that meets another merges with it.
EdgeList small_world(const Recipe& recipe) {
  const std::uint64_t vertices = recipe.first;
  if (recipe.second % 2 != 0 || recipe.second >= vertices || recipe.third > 100) {
    throw UsageError(recipe.spec +
                     ": the neighbours must be even and fewer than the vertices, and the "
                     "percentage at most 100");
  }
  recipe.require_room(static_cast<double>(vertices), 0);
  return recipe.make(vertices, vertices * recipe.second / 2, [&](std::uint64_t index) {
    const std::uint64_t source = index % vertices;
    const bool moves = random_bits(recipe.seed, 2 * index) % 100 < recipe.third;
    const std::uint64_t step =
        moves ? random_bits(recipe.seed, 2 * index + 1) % (vertices - 1) : index / vertices;
    return Edge{source, (source + 1 + step) % vertices};
  });
}

/// Barabási and Albert 1999. An edge copies a random end of an earlier edge, and works that end out
/// again from its hash, so edges are independent (Sanders and Schulz 2016).
EdgeList preferential(const Recipe& recipe) {
  const std::uint64_t each = recipe.second;
  recipe.require_room(static_cast<double>(recipe.first),
                      static_cast<double>(recipe.first) * static_cast<double>(each));
  return recipe.make(recipe.first, (recipe.first - 1) * each, [&](std::uint64_t index) {
    for (std::uint64_t edge = index; edge >= each;) {
      const std::uint64_t end = random_bits(recipe.seed, edge) % (2 * (edge - edge % each));
      edge = end / 2;
      if (end % 2 == 0) return Edge{index / each + 1, edge / each + 1};
    }
    return Edge{index / each + 1, 0};
  });
}

EdgeList tree(const Recipe& recipe) {
  return recipe.make(recipe.first, recipe.first - 1,
                     [&](std::uint64_t index) { return Edge{index / recipe.second, index + 1}; });
}

EdgeList barbell(const Recipe& recipe) {
  const std::uint64_t size = recipe.first;
  const std::uint64_t bar = recipe.second;
  recipe.require_room(2 * static_cast<double>(size) + static_cast<double>(bar), 0);
  const std::uint64_t pairs = pair_count(size);
  return recipe.make(2 * size + bar, 2 * pairs + bar + 1, [=](std::uint64_t index) {
    if (index >= 2 * pairs) return Edge{size - 1 + index - 2 * pairs, size + index - 2 * pairs};
    const std::uint64_t first = index < pairs ? 0 : size + bar;
    const Edge local = pair_at(index % pairs, size);
    return Edge{first + local.first, first + local.second};
  });
}

struct Generator {
  GeneratorHelp help;
  EdgeList (*make)(const Recipe&);

  std::string_view prefix() const { return help.form.substr(0, help.form.find(':') + 1); }
};

const std::vector<Generator>& generators() {
  static const std::vector<Generator> all{
      {{"random:NxM",
        "N vertices and M distinct edges, drawn evenly",
        "Random",
        {{"Vertices", 30}, {"Edges", 45, 0}}},
       uniform_random},
      {{"smallworld:NxKxP",
        "a ring of N vertices with K neighbours each, and P% of the edges moved",
        "Small world",
        {{"Vertices", 30}, {"Neighbours", 4}, {"Percent moved", 10, 0}}},
       small_world},
      {{"preferential:NxM",
        "each of N vertices joins up to M earlier ones, chosen by degree",
        "Preferential attachment",
        {{"Vertices", 40}, {"Edges from each", 2}}},
       preferential},
      {{"planted:GROUPSxSIZE",
        "dense groups with few edges between them",
        "Planted communities",
        {{"Groups", 4}, {"Vertices in each", 8}}},
       planted},
      {{"grid:WxH", "a square lattice", "Grid", {{"Width", 6}, {"Height", 5}}}, grid},
      {{"tree:NxB",
        "N vertices, level by level, with B children each",
        "Tree",
        {{"Vertices", 31}, {"Children of each", 2}}},
       tree},
      {{"barbell:NxP",
        "two cliques of N vertices, with a path of P between them",
        "Barbell",
        {{"Vertices in a clique", 6}, {"Vertices between", 3, 0}}},
       barbell},
      {{"rmat:SCALE",
        "R-MAT: 2^SCALE vertices, and 16 times as many edges drawn",
        "R-MAT",
        {{"Scale", 12}}},
       rmat},
      {{"complete:N", "every pair of N vertices", "Complete", {{"Vertices", 7}}}, complete},
      {{"path:N", "N vertices in a row", "Path", {{"Vertices", 10}}}, path},
      {{"star:N", "a hub and N leaves", "Star", {{"Leaves", 10}}}, star},
      {{"diamonds:N",
        "a chain of N diamonds, with 2^N shortest paths",
        "Chain of diamonds",
        {{"Diamonds", 4}}},
       diamonds},
  };
  return all;
}

const Generator* find_generator(std::string_view spec) {
  for (const Generator& generator : generators()) {
    if (spec.starts_with(generator.prefix())) return &generator;
  }
  return nullptr;
}

/// False unless `text` is just the generator's numbers, with an x between them.
bool read_numbers(std::string_view text, const GeneratorHelp& help, Recipe& recipe) {
  const std::array places{&recipe.first, &recipe.second, &recipe.third};
  for (std::size_t index = 0; index < help.numbers.size(); ++index) {
    const bool last = index + 1 == help.numbers.size();
    const std::size_t end = last ? text.size() : text.find('x');
    if (end == std::string_view::npos) return false;
    const auto number = parse_number<std::uint64_t>(text.substr(0, end));
    if (!number || *number < help.numbers[index].least) return false;
    *places.at(index) = *number;
    text.remove_prefix(last ? end : end + 1);
  }
  return true;
}

}  // namespace

std::vector<GeneratorHelp> describe_generators() {
  std::vector<GeneratorHelp> all(generators().size());
  std::ranges::transform(generators(), all.begin(), &Generator::help);
  return all;
}

bool is_generator_spec(std::string_view text) { return find_generator(text) != nullptr; }

EdgeList generate_edges(Context& host, const std::string& spec, std::uint64_t seed) {
  const Generator* const generator = find_generator(spec);
  if (generator == nullptr) {
    std::string forms;
    for (const Generator& known : generators()) forms.append(" ").append(known.help.form);
    throw UsageError("'" + spec + "' names no generator. There are:" + forms);
  }
  Recipe recipe{host, spec, seed};
  const std::string_view numbers = std::string_view(spec).substr(generator->prefix().size());
  if (!read_numbers(numbers, generator->help, recipe)) {
    throw UsageError("'" + spec + "' should have the form " + std::string(generator->help.form) +
                     ", with whole numbers from 1");
  }
  EdgeList edges = generator->make(recipe);
  edges.keeps_repeats = false;
  return edges;
}

}  // namespace weft
