#include "engine/mining/list/chunk.h"

#include "engine/exec/portable.h"

namespace weft::WEFT_BACKEND {

Buffer<std::uint32_t> pack_rows(Context& context, const Frontier& frontier) {
  const FrontierView rows = frontier.view();
  const std::span<const std::uint32_t> parents = frontier.parents;
  const Offset size = frontier.size;
  Buffer<std::uint32_t> packed(context, size * (rows.notes != nullptr ? 3 : 2));
  const std::span<std::uint32_t> cells = packed;
  for_each(context, size, [=] WEFT_DEVICE(Offset row) {
    cells[row] = rows[row].vertices[rows.width - 1];
    cells[size + row] = parents[row];
    if (rows.notes != nullptr) cells[2 * size + row] = rows[row].notes[rows.width - 1];
  });
  return packed;
}

Frontier unpack_rows(Context& context, const Frontier& frontier, Columns columns) {
  const FrontierView above = frontier.view();
  const unsigned width = above.width + 1;
  const std::size_t cells = std::size_t{columns.rows} * width;
  Frontier rows{width,
                columns.rows,
                {context, cells},
                {context, columns.has_notes ? cells : 0},
                {context, columns.rows}};
  const std::span<Vertex> vertices = rows.vertices;
  Note* const notes = rows.notes.data();
  const std::span<std::uint32_t> parents = rows.parents;
  for_each(context, columns.rows, [=] WEFT_DEVICE(Offset row) {
    parents[row] = columns.parent(row);
    const Row parent = above[columns.parent(row)];
    for (unsigned place = 0; place < width; ++place) {
      const bool own = place == parent.size;
      vertices[row * width + place] = own ? columns.vertex(row) : parent.vertices[place];
      if (notes != nullptr)
        notes[row * width + place] = own ? columns.note(row) : parent.notes[place];
    }
  });
  return rows;
}

Buffer<std::uint32_t> gather_rows(Context& context, Columns columns,
                                  const Buffer<std::uint32_t>& rows) {
  const std::span<const std::uint32_t> wanted = rows;
  const std::size_t size = rows.size();
  return tabulate<std::uint32_t>(context, size * columns.count(), [=] WEFT_DEVICE(Offset cell) {
    return columns.at(cell / size, wanted[cell % size]);
  });
}

void mark_parents(Context& context, Columns columns, Buffer<std::uint32_t>& marks) {
  const std::span<std::uint32_t> mark_of = marks;
  for_each(context, columns.rows, [=] WEFT_DEVICE(Offset row) {
    if (row == 0 || columns.parent(row - 1) != columns.parent(row))
      mark_of[columns.parent(row)] = 1;
  });
}

Buffer<std::uint32_t> number_marked(Context& context, Buffer<std::uint32_t>& marks) {
  const std::span<const std::uint32_t> mark_of = marks;
  auto marked = tabulate_where<std::uint32_t>(
      context, marks.size() - 1, [=] WEFT_DEVICE(Offset row) { return mark_of[row] != 0; },
      [] WEFT_DEVICE(std::uint32_t row) { return row; });
  exclusive_scan(context, marks);
  return marked;
}

Buffer<std::uint32_t> remap_parents(Context& context, Columns columns,
                                    const Buffer<std::uint32_t>& new_index) {
  const std::span<const std::uint32_t> index_of = new_index;
  return tabulate<std::uint32_t>(
      context, Offset{columns.rows} * columns.count(), [=] WEFT_DEVICE(Offset cell) {
        const bool is_parent = cell >= columns.rows && cell < Offset{2} * columns.rows;
        return is_parent ? index_of[columns.cells[cell]] : columns.cells[cell];
      });
}

}  // namespace weft::WEFT_BACKEND
