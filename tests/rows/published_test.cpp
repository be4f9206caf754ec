#include "tests/rows/session_test.h"
#include "tests/support/reference_data.h"

namespace weft::test {
namespace {

class PublicTables : public SessionTest {
 protected:
  static std::size_t rows_joining(const State& state, const std::string& source,
                                  const std::string& target) {
    const std::vector<Vertex> ends = vertices_with_ids(state.graph(), {source, target});
    return rows_between(state.graph(), ends[0], ends[1]).size();
  }

  double distance(const std::string& name, const std::string& source, const std::string& target,
                  const OpenOptions& options = {}) {
    return number_in(run(open(reference_path("cases/rows/" + name), options), "distances",
                         {{"source", source}, {"target", target}}),
                     "target_distance");
  }
};

TEST_P(PublicTables, FlightsByAirline) {
  WEFT_SKIP_WITHOUT_REFERENCE_DATA();
  OpenOptions options;
  options.directed = true;
  const State all = open(reference_path("graphs/flights-routes.csv.gz"), options);
  EXPECT_EQ(all.graph().row_count(), 67'663);
  EXPECT_EQ(all.graph().edge_count(), 37'594);
  EXPECT_EQ(rows_joining(all, "ORD", "ATL"), 20);
  EXPECT_EQ(rows_where(all, "airline = 'UA'").graph().edge_count(), 2180);
  const State own = rows_where(all, "airline in ('UA', 'AA') and codeshare is null");
  EXPECT_EQ(own.graph().row_count(), 2170);
  EXPECT_EQ(own.graph().edge_count(), 2032);
}

TEST_P(PublicTables, HospitalContactsByDay) {
  WEFT_SKIP_WITHOUT_REFERENCE_DATA();
  const State all = open(reference_path("graphs/hospital-contacts.csv.gz"));
  EXPECT_EQ(all.graph().row_count(), 32'424);
  EXPECT_EQ(all.graph().edge_count(), 1139);
  EXPECT_EQ(rows_joining(all, "1115", "1210"), 1059);
  std::vector<Offset> pairs;
  for (int day = 6; day <= 10; ++day)
    pairs.push_back(rows_where(all, "day(time) = " + std::to_string(day)).graph().edge_count());
  EXPECT_THAT(pairs, ElementsAre(179, 474, 452, 422, 326));
}

TEST_P(PublicTables, ParallelRoadsAndRelations) {
  WEFT_SKIP_WITHOUT_REFERENCE_DATA();
  EXPECT_EQ(distance("parallel.gr", "1", "3"), 15);
  EXPECT_EQ(distance("roads_oneway.csv", "A", "C"), 20);
  OpenOptions options;
  options.weight_column = "length";
  EXPECT_EQ(distance("osmnx_lengths.graphml", "11", "12", options), 20);
  EXPECT_EQ(number_in(run(open(reference_path("cases/rows/relations.csv")), "match",
                          {{"pattern", "x-[knows]-y"}, {"edge-label", "rel"}}),
                      "count"),
            2);
}

WEFT_TEST_ON_EACH_BACKEND(PublicTables);

}  // namespace
}  // namespace weft::test
