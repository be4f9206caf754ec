#include <weft/weft.h>

#include <iostream>

int main(int argc, char** argv) try {
  weft::Network network(argc > 1 ? argv[1] : "complete:5");
  std::cout << network.run("triangles").json << '\n';
  weft::Answer found = network.run("betweenness --edges");
  std::cout << network.ids()[0] << ": " << found.columns["betweenness"][0] << '\n';
  std::cout << network.edges()[0].second << ": " << found.edge_columns.begin()->second[0] << '\n';

  const std::int64_t sources[] = {30, 30, 12};
  const std::int64_t targets[] = {7, 12, 7};
  const double km[] = {1, 2, 0.5};
  const double tolls[] = {5, 0, 0};
  weft::Network roads({3, sources, targets, {{"km", km}, {"toll", tolls}}},
                      "--weight km --where 'toll = 0'");
  std::cout << roads.ids()[1] << " is " << roads.run("distances --source 30").columns["distance"][1]
            << " from 30 without the toll\n";
} catch (const weft::Failure& failure) {
  std::cerr << failure.what() << '\n';
  return failure.exit_code();
}
