#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>

#include "engine/core/types.h"

namespace weft {

/// What a larger weight says of an edge. A length is 1 over a strength.
enum class WeightMeaning : std::uint8_t { kUnknown, kStrength, kLength, kIgnored };

/// How the rows between two vertices give their edge one weight.
enum class MergeRule : std::uint8_t { kSum, kMean, kMin, kMax, kFirst, kCount };

struct WeightRule {
  WeightMeaning meaning = WeightMeaning::kUnknown;
  std::optional<MergeRule> chosen_merge{};

  /// Unless another is chosen, strengths add up, and of lengths the shortest counts.
  MergeRule merge() const {
    return chosen_merge.value_or(meaning == WeightMeaning::kLength ? MergeRule::kMin
                                                                   : MergeRule::kSum);
  }
  bool operator==(const WeightRule&) const = default;
};

/// The words of `--weight-as` and `--merge`, in the order of their enumerations.
inline constexpr std::array<std::string_view, 4> kMeaningWords{"unknown", "strength", "length",
                                                               "ignore"};
inline constexpr std::array<std::string_view, 6> kMergeWords{"sum", "mean",  "min",
                                                             "max", "first", "count"};

/// The word must be among kMeaningWords.
inline WeightMeaning meaning_named(std::string_view word) {
  return static_cast<WeightMeaning>(std::ranges::find(kMeaningWords, word) - kMeaningWords.begin());
}

/// What the name of a column of weights tells: `km` and `travel_time` are lengths.
WeightMeaning meaning_of_name(std::string_view name);

/// What a row has if its file gives it no weight. It counts as 1, but is never the least of
/// several.
inline constexpr double kNoWeight = std::numeric_limits<double>::infinity();

/// The weight of the rows so far, taken in the order of the file.
class MergedWeight {
 public:
  WEFT_HOST_DEVICE explicit MergedWeight(MergeRule rule) : rule_(rule) {}

  WEFT_HOST_DEVICE void add(double weight) {
    if (weight == kNoWeight && rule_ != MergeRule::kMin) weight = 1;
    if (rows_++ == 0) {
      merged_ = weight;
    } else if (rule_ == MergeRule::kSum || rule_ == MergeRule::kMean) {
      merged_ += weight;
    } else if (rule_ != MergeRule::kFirst) {
      merged_ = rule_ == MergeRule::kMin ? std::min(merged_, weight) : std::max(merged_, weight);
    }
  }
  WEFT_HOST_DEVICE bool empty() const { return rows_ == 0; }
  WEFT_HOST_DEVICE double value() const {
    if (merged_ == kNoWeight && rule_ == MergeRule::kMin) return 1;
    const auto rows = static_cast<double>(rows_);
    return rule_ == MergeRule::kCount ? rows : rule_ == MergeRule::kMean ? merged_ / rows : merged_;
  }

 private:
  MergeRule rule_;
  double merged_ = 0;
  Offset rows_ = 0;
};

}  // namespace weft
