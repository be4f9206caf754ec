#include "engine/core/hash.h"
#include "tests/rows/session_test.h"

namespace weft::test {
namespace {

class Conditions : public SessionTest {
 protected:
  State sample() const {
    return open_text(
        "source,target,row,n,big,price,word,paid,when,code\n"
        "a,b,p,7,9007199254740993,1.5,Émeu,true,2024-02-29 23:59:30,007\n"
        "b,c,q,-7,9007199254740992,,it's,false,2024-03-01 00:00:00,7\n"
        "c,a,r,,1,0,,,,\n"
        "a,a,s,0,2,100,ant,true,1969-12-31 12:00:00,007\n"
        "c,d,t,7,3,2.5,ant,false,2024-03-03 08:15:00,8\n");
  }

  /// The names of the visible rows, joined.
  static std::string names_of_rows(const State& state) {
    const Column& rows = state.graph().edge_attributes.at(0);
    std::string names;
    for (std::size_t row = 0; row < rows.size(); ++row) names += rows.text(row);
    return names;
  }
};

TEST_P(Conditions, MeanWhatTheManualSays) {
  const State state = sample();
  for (const auto& [condition, rows] : std::vector<std::pair<std::string, std::string>>{
           {"n = 7", "pt"},
           {"n != 7", "qs"},
           {"not n = 7", "qs"},
           {"n is null", "r"},
           {"n > 0 or price = 0", "prt"},
           {"not (n > 0 and price > 0)", "qrs"},
           {"n not in (7, 0)", "q"},
           {"n between -7 and 0", "qs"},
           {"n / 2 = 3.5", "pt"},
           {"n % 4 = -3", "q"},
           {"1 / n is null", "rs"},
           {"1 + 2 * n = 15 AND NOT paid", "t"},
           {"big = 9007199254740993", "p"},
           {"log(price) is null", "qr"},
           {"log10(price) = 2", "s"},
           {"round(price) = 3", "t"},
           {"floor(price) < ceil(price)", "pt"},
           {"sqrt(price) = 10 and exp(n) = 1", "s"},
           {"min(n, price) = 2.5 or max(n, price) = 100", "st"},
           {"if(paid, n, -n) = 7", "pq"},
           {"rank(price) <= 2", "st"},
           {"word = 'it''s'", "q"},
           {"lower(word) = 'émeu' and length(word) = 4", "p"},
           {"upper(word) = 'ANT'", "st"},
           {"starts_with(word, 'a') or ends_with(word, 'u')", "pst"},
           {"contains(word, '''')", "q"},
           {"word = 'none'", ""},
           {"word < 'b'", "st"},
           {"code = '007'", "ps"},
           {"paid = false", "qt"},
           {"when < '2024-03-01'", "ps"},
           {"when >= '2024-02-29T23:59:30'", "pqt"},
           {"year(when) = 1969 and day(when) = 31 and hour(when) = 12", "s"},
           {"month(when) = 3 and minute(when) = 15", "t"},
           {"weekday(when) = 7", "t"},
           {"source = target", "s"},
           {"target.degree = 1", "t"},
           {"source.id in ('b', 'c')", "qrt"}}) {
    SCOPED_TRACE(condition);
    EXPECT_NO_THROW(EXPECT_EQ(names_of_rows(rows_where(state, condition)), rows));
  }
}

TEST_P(Conditions, ThatAreWrongAreRefusedWithThePlaceAndTheCause) {
  const State state = sample();
  for (const auto& [condition, message] : std::vector<std::pair<std::string, std::string>>{
           {"n = 7 and prise > 1", "character 11"},
           {"prise > 1", "did you mean 'price'?"},
           {"lover(word) = 'a'", "did you mean 'lower'?"},
           {"word = 'ant", "a quote is still open"},
           {"(n = 7", "a closing bracket"},
           {"n =", "at its end"},
           {"n 7", "an operator"},
           {"n is 7", "'is' goes with 'null'"},
           {"word > 2", "text"},
           {"n + 1", "true or false"},
           {"word < '2024-01-01'", "'Émeu' is not a time"},
           {"when > 'soon'", "'soon'"},
           {"abs(n, 1) > 0", "takes 1 value"},
           {std::string(5000, '('), "deep"}}) {
    EXPECT_THAT([&] { rows_where(state, condition); },
                ThrowsMessage<UsageError>(HasSubstr(message)))
        << condition.substr(0, 40);
  }
}

// Long enough for every thread and block, with a dense and a sparse column, under an earlier
// filter.
TEST_P(Conditions, AgreeWithALoopOverManyRows) {
  constexpr int kRows = 150'000;
  std::uint64_t draws = 0;
  const auto random = [&] { return random_bits(1, draws++); };
  std::string table = "source,target,row,n,rare,word\n";
  std::string expected;
  for (int row = 0; row < kRows; ++row) {
    const int n = static_cast<int>(random() % 100);
    const bool is_rare = random() % 500 == 0;
    const char word = static_cast<char>('a' + random() % 26);
    const unsigned source = random() % 3000;
    table += std::to_string(source) + ',' + std::to_string(random() % 3000) + ",r" +
             std::to_string(row) + ',' + (n == 0 ? "" : std::to_string(n)) +
             (is_rare ? ",0.5," : ",,") + word + '\n';
    if (word != 'e' && (is_rare || (n != 0 && n * n % 7 == 2 && word < 'k')))
      expected += 'r' + std::to_string(row);
  }
  const FilterStep step{{where(Element::kEdge, "word != 'e'"),
                         where(Element::kEdge, "rare = 0.5 or n * n % 7 = 2 and word < 'k'")}};
  EXPECT_TRUE(names_of_rows(after(open_text(table), step)) == expected);
}

WEFT_TEST_ON_EACH_BACKEND(Conditions);

}  // namespace
}  // namespace weft::test
