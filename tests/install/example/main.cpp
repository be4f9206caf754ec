#include <weft/weft.h>

#include <iostream>

int main(int argc, char** argv) try {
  weft::Network network(argc > 1 ? argv[1] : "complete:5");
  std::cout << network.run("triangles").json << '\n';
  weft::Answer found = network.run("betweenness --edges");
  std::cout << network.ids()[0] << ": " << found.columns["betweenness"][0] << '\n';
  std::cout << network.edges()[0].second << ": " << found.edge_columns.begin()->second[0] << '\n';
} catch (const weft::Failure& failure) {
  std::cerr << failure.what() << '\n';
  return failure.exit_code();
}
