#include <cmath>
#include <random>

#include "engine/table/column_builder.h"
#include "tests/rows/session_test.h"

namespace weft::test {
namespace {

using Columns = SessionTest;

TEST_P(Columns, HaveTheTypeThatTheirCellsShowAndKeepTheirText) {
  using enum ValueType;
  for (const auto& [cells, type] : std::vector<std::pair<std::vector<std::string>, ValueType>>{
           {{"-3", "", "9007199254740993"}, kInteger},
           {{"1.5", "2", ""}, kReal},
           {{"true", "false", ""}, kBoolean},
           {{"2024-02-29", "", "1815-06-18"}, kTime},
           {{"2024-02-29 23:59:30", "1969-12-31 00:00:00", ""}, kTime},
           {{"007", "8", ""}, kText},
           {{"2023-02-29"}, kText},
           {{"1", "one", ""}, kText},
           {{"123456789012345678901234567890"}, kText}}) {
    const Column column = column_of("", cells);
    EXPECT_EQ(column.type(), type) << cells[0];
    for (std::size_t row = 0; row < cells.size(); ++row) {
      EXPECT_EQ(column.text(row), cells[row]);
      EXPECT_EQ(column.has(row), !cells[row].empty());
    }
  }
}

TEST_P(Columns, ThatAreSparseHoldOnlyTheirValues) {
  constexpr int kKeys = 500;
  std::string nodes;
  for (int key = 0; key < kKeys; ++key) {
    nodes += (key == 0 ? "" : ",") + (R"({"id": )" + std::to_string(key)) + R"(, "k)" +
             std::to_string(key) + R"(": 5})";
  }
  const State state = open_text(R"({"nodes": [)" + nodes + R"(], "links": [[0, 1]]})");
  ASSERT_EQ(state.graph().attributes.size(), kKeys);
  for (const Column& column : state.graph().attributes) EXPECT_EQ(column.cells().held(), 1);
  EXPECT_EQ(after(state, FilterStep{{where(Element::kVertex, "k77 = 5")}}).graph().ids.text(0),
            "77");
}

TEST_P(Columns, TakeOneNewValueAndKeepTheRest) {
  for (const std::vector<std::string>& kinds :
       std::vector<std::vector<std::string>>{{"1", "2", "3"},
                                             {"0.5", "1.10", "2.5"},
                                             {"true", "false", "false"},
                                             {"ant", "bee", "cat"},
                                             {"2024-01-01", "2024-01-02", "2024-01-03"}}) {
    for (RowNumber row = 0; row < 8; ++row) {
      for (const std::string& value : kinds) {
        std::vector<std::string> cells{kinds[0], kinds[1], kinds[1], kinds[0],
                                       kinds[0], kinds[1], kinds[0], row % 2 == 0 ? kinds[0] : ""};
        const Column edited = overlaid(
            column_of("", cells), spread_over(column_of("", {value}), {&row, 1}, cells.size()));
        cells[row] = value;
        for (std::size_t each = 0; each < cells.size(); ++each)
          EXPECT_EQ(edited.text(each), cells[each]);
      }
    }
  }
}

TEST_P(Columns, TheTopTenAreThoseOfAFullSort) {
  for (const unsigned kinds : {1U, 3U, 1'000'000U}) {
    std::mt19937 random(kinds);
    for (const unsigned present_in : {1U, 20'000U}) {
      std::vector<double> values(100'000);
      std::vector<std::pair<double, RowNumber>> sorted;
      for (RowNumber row = 0; row < values.size(); ++row) {
        values[row] = random() % present_in == 0 ? static_cast<double>(random() % kinds) : NAN;
        if (!std::isnan(values[row])) sorted.emplace_back(-values[row], row);
      }
      std::ranges::sort(sorted);
      sorted.resize(std::min(sorted.size(), ColumnSummary::kTopCount));
      const Column column = quantity_column(context(), "", upload(context(), values));
      std::vector<std::pair<double, RowNumber>> top;
      for (const RankedRow& ranked : column.summary().top)
        top.emplace_back(-ranked.value, ranked.row);
      EXPECT_EQ(top, sorted);
    }
  }
}

TEST_P(Columns, OfGroupsCountALargeOneAmongSmallOnes) {
  constexpr Vertex kRows = 900'000;
  std::vector<Vertex> groups(kRows);
  for (Vertex row = 0; row < kRows; ++row) groups[row] = row % 9 < 6 ? 2 : row % 9 < 8 ? 0 : 1;
  EXPECT_THAT(category_column(context(), "", upload(context(), groups), 3).summary().category_sizes,
              ElementsAre(600'000, 200'000, 100'000));
}

WEFT_TEST_ON_EACH_BACKEND(Columns);

}  // namespace
}  // namespace weft::test
