#include "engine/io/tables/vocabulary.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <map>
#include <utility>

#include "engine/graph/weight_rule.h"
#include "engine/io/words.h"

namespace weft {
namespace {

// Whole names, as plain_name() gives them.
constexpr std::string_view kWeightNames = "weight weights edgeweight combinedscore";
constexpr std::string_view kKeyNames = "id key index idx row no nr number suid eid unnamed0";
constexpr std::string_view kTotalNames = "all grandtotal sum total totals";

// Words within a name.
constexpr std::string_view kRowWords =
    "edge interaction link record relation relationship row transaction";
constexpr std::string_view kCodeWords =
    "category class color colour desc description direction evidence interaction kind label layer "
    "method mode note postcode predicate rel relation relationship role status type zip zipcode";
constexpr std::string_view kTimeWords =
    "created date datetime day epoch hour month period since t time timestamp timestep ts unixts "
    "until updated wave week when year";
constexpr std::string_view kAmountWords =
    "amount cor corr correlation depth duration level n num price prob probability pval pvalue "
    "quantity rating size sum total val value w weight";
constexpr std::string_view kVertexWords =
    "account address airport alter character city company country disease drug ego gene "
    "interactor ip name node protein station symbol term vertex who whom word";
constexpr std::string_view kPersonWords =
    "actor author boss buyer colleague contact customer employee follower friend manager member "
    "partner people person player recipient reviewer sender student supervisor user";
constexpr std::string_view kThingWords =
    "album article artist book business club committee course event film game group item movie "
    "organisation organization paper product project song tag track venue";

constexpr std::string_view kEdgePartWords =
    "adjacency arc connection edge edgelist interaction link matrix out relation relationship tie";
constexpr std::string_view kVertexPartWords =
    "actor attribute node nodelist people person vertex vertice";
constexpr std::string_view kNotePartWords =
    "about bib citation codebook doc docx htm html jpg legend licence license md meta note pdf png "
    "read readme";

struct EndWords {
  std::string_view source;
  std::string_view target;
  bool is_sure_alone = false;  ///< `start` and `end` may as well be times.
};

constexpr auto kEndWords = std::to_array<EndWords>({{"source", "target", true},
                                                    {"from", "to", true},
                                                    {"src", "dst", true},
                                                    {"src", "dest", true},
                                                    {"source", "destination", true},
                                                    {"source", "dest", true},
                                                    {"src", "tgt", true},
                                                    {"src", "trg", true},
                                                    {"src", "target", true},
                                                    {"origin", "destination", true},
                                                    {"origin", "dest", true},
                                                    {"sender", "recipient", true},
                                                    {"sender", "receiver", true},
                                                    {"caller", "callee", true},
                                                    {"citing", "cited", true},
                                                    {"ego", "alter", true},
                                                    {"level0", "level1", true},
                                                    {"start", "end"},
                                                    {"head", "tail"},
                                                    {"parent", "child"},
                                                    {"follower", "followee"},
                                                    {"follower", "followed"},
                                                    {"subject", "object"},
                                                    {"bait", "prey"},
                                                    {"regulator", "target"},
                                                    {"tf", "target"},
                                                    {"exporter", "importer"},
                                                    {"winner", "loser"},
                                                    {"1", "2"},
                                                    {"a", "b"},
                                                    {"i", "j"},
                                                    {"u", "v"}});

/// The ends as graph databases export them: Neo4j's importer, its APOC, Neptune and ArangoDB.
constexpr auto kDatabaseEnds = std::to_array<EndWords>(
    {{":START_ID", ":END_ID"}, {"_start", "_end"}, {"~from", "~to"}, {"_from", "_to"}});
constexpr std::string_view kDatabaseTypes =
    "bool boolean byte char date datetime double float int long short string string[]";

/// Wider tables are matrices.
constexpr std::size_t kMostNamesTried = 256;

bool is_among(std::string_view word, std::string_view list) {
  for (std::string_view listed = take_word(list); !listed.empty(); listed = take_word(list)) {
    if (word == listed) return true;
  }
  return false;
}

/// `users` and `userid` count as `user`.
bool is_form_of(std::string_view word, std::string_view list) {
  const auto has_ending = [&](std::string_view ending) {
    return word.size() > ending.size() + 2 && word.ends_with(ending) &&
           is_among(word.substr(0, word.size() - ending.size()), list);
  };
  return is_among(word, list) || has_ending("s") || has_ending("id");
}

/// "FromNodeId" gives from, node and id.
std::vector<std::string> words_of(std::string_view name) {
  std::vector<std::string> words;
  unsigned char last = ' ';
  for (const unsigned char letter : name) {
    if (std::isalpha(letter) != 0) {
      if (std::isalpha(last) == 0 || (std::islower(last) != 0 && std::isupper(letter) != 0)) {
        words.emplace_back();
      }
      words.back() += static_cast<char>(std::tolower(letter));
    }
    last = letter;
  }
  return words;
}

bool has_word(const std::vector<std::string>& words, std::string_view list) {
  return std::ranges::any_of(words,
                             [&](const std::string& word) { return is_form_of(word, list); });
}

/// How well a name's other words suit an end. The lower, the better.
enum StemRank { kNoStem, kIdStem, kVertexStem, kOtherStem };

StemRank rank_of_stem(const std::string& stem, const std::string& name) {
  if (stem.empty()) return kNoStem;
  if (is_form_of(stem, "id idx index node vertex")) return kIdStem;
  const bool is_vertex = names_a_vertex(kind_of_name(name)) || names_a_vertex(kind_of_name(stem));
  return is_vertex || stem == "label" ? kVertexStem : kOtherStem;
}

std::optional<NamedEnds> find_database_ends(const std::vector<std::string>& header) {
  for (const EndWords& ends : kDatabaseEnds) {
    const auto find = [&](std::string_view word) {
      return std::ranges::find_if(header, [&](const std::string& name) {
        return word[0] == ':' ? name.find(word) != std::string::npos : name == word;
      });
    };
    const auto source = find(ends.source);
    const auto target = find(ends.target);
    if (source == header.end() || target == header.end() || source == target) continue;
    // `:START_ID(Person)` names the set that the ids are from.
    const auto set_of = [](const std::string& name) {
      return name.substr(std::min(name.find('('), name.size()));
    };
    return NamedEnds{.source = static_cast<std::size_t>(source - header.begin()),
                     .target = static_cast<std::size_t>(target - header.begin()),
                     .is_directed = true,
                     .is_two_mode = set_of(*source) != set_of(*target)};
  }
  return std::nullopt;
}

}  // namespace

std::string plain_name(std::string_view name) {
  std::string plain = lower_case(name);
  std::erase_if(plain, [](char character) {
    return std::string_view(" _-.:#").find(character) != std::string::npos;
  });
  return plain;
}

std::optional<std::size_t> find_column(const std::vector<std::string>& header,
                                       std::string_view name) {
  auto found = std::ranges::find(header, name);
  if (found == header.end()) found = std::ranges::find(header, plain_name(name), plain_name);
  if (found == header.end()) return std::nullopt;
  return found - header.begin();
}

NameKind kind_of_name(std::string_view name) {
  const std::string plain = plain_name(name);
  const std::vector<std::string> words = words_of(name);
  if (is_among(plain, kWeightNames)) return NameKind::kWeight;
  if (is_among(plain, kKeyNames)) return NameKind::kKey;
  if (words.empty()) return NameKind::kUnknown;
  const bool is_id = is_among(words.back(), "id code key") || plain == "edgeid" || plain == "rowid";
  if (is_id && has_word(words, kRowWords)) return NameKind::kKey;
  if (meaning_of_name(name) != WeightMeaning::kUnknown && !is_id) return NameKind::kAmount;
  if (is_form_of(words.back(), kCodeWords) || (is_id && has_word(words, kCodeWords))) {
    return NameKind::kCode;
  }
  if (has_word(words, kTimeWords) || (words.size() > 1 && is_among(words.back(), "at on"))) {
    return NameKind::kTime;
  }
  if (has_word(words, kAmountWords) && !is_id) return NameKind::kAmount;
  if (has_word(words, kPersonWords)) return NameKind::kPerson;
  if (has_word(words, kThingWords)) return NameKind::kThing;
  return is_id || has_word(words, kVertexWords) ? NameKind::kVertex : NameKind::kUnknown;
}

std::vector<NamedEnds> find_named_ends(const std::vector<std::string>& header) {
  if (const std::optional<NamedEnds> ends = find_database_ends(header)) return {*ends};
  const std::size_t width = std::min(header.size(), kMostNamesTried);
  std::map<std::string, std::size_t> columns;
  for (std::size_t column = 0; column < width; ++column)
    columns.emplace(plain_name(header[column]), column);

  std::multimap<std::pair<StemRank, std::size_t>, NamedEnds> ranked;
  for (const auto& [name, source] : columns) {
    for (const EndWords& ends : kEndWords) {
      for (const std::size_t at : {name.find(ends.source), name.rfind(ends.source)}) {
        if (at == std::string::npos) continue;
        const auto target =
            columns.find(std::string(name).replace(at, ends.source.size(), ends.target));
        if (target == columns.end()) continue;
        const std::string stem = std::string(name).erase(at, ends.source.size());
        const StemRank rank = rank_of_stem(stem, header[source]);
        const bool is_sure = rank == kNoStem ? ends.is_sure_alone : rank != kOtherStem;
        ranked.emplace(std::pair(is_sure ? rank : kOtherStem, source),
                       NamedEnds{source, target->second, stem, is_sure, ends.source.size() > 1});
      }
    }
  }
  std::vector<NamedEnds> found;
  for (auto& [rank, ends] : ranked) found.push_back(std::move(ends));
  return found;
}

bool names_a_total(std::string_view name) { return is_among(plain_name(name), kTotalNames); }

std::string without_declared_type(const std::string& name) {
  const std::size_t colon = name.rfind(':');
  if (colon == 0) return name.substr(1);
  const bool is_typed =
      colon != std::string::npos && is_among(lower_case(name.substr(colon + 1)), kDatabaseTypes);
  return is_typed ? name.substr(0, colon) : name;
}

PartKind kind_of_part(std::string_view name) {
  const std::vector<std::string> words = words_of(name);
  if (has_word(words, kNotePartWords)) return PartKind::kNotes;
  if (has_word(words, kEdgePartWords)) return PartKind::kEdges;
  return has_word(words, kVertexPartWords) ? PartKind::kVertices : PartKind::kUnknown;
}

}  // namespace weft
