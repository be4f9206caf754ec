#pragma once

#include <vector>

#include "engine/io/format.h"

namespace weft {

/// The cells that a matrix fills in. Zeros are no edges.
class MatrixCells {
 public:
  void add(Vertex row, Vertex column, double value);

  /// Of a square matrix. It is undirected if it is symmetric but for rounding, or if only one
  /// triangle is filled in.
  EdgeList finish(const Reading& reading, Texts ids) &&;
  /// An undirected edge for each cell, without ids. It is unweighted if all are 1.
  EdgeList as_listed(const Reading& reading) &&;

 private:
  struct Cell {
    Vertex row;
    Vertex column;
    double value;
  };

  bool is_symmetric();

  std::vector<Cell> cells_;
  bool fills_upper_ = false;
  bool fills_lower_ = false;
};

}  // namespace weft
