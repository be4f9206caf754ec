#include "engine/exec/portable.h"
#include "engine/table/expression/machine.h"

namespace weft::WEFT_BACKEND {
namespace {

using namespace expression;

template <class T, class Convert>
Buffer<T> run_on_rows(Context& context, Residence& residence, const Program& program,
                      std::size_t rows, Convert convert) {
  std::vector<CellsView> views(program.columns.size());
  for (std::size_t index = 0; index < views.size(); ++index) {
    views[index] = program.columns[index].place(context, residence);
  }
  const Buffer<CellsView> columns = upload(context, views);
  const Buffer<Instruction> code = upload(context, program.code);
  const Buffer<Value> constants = upload(context, program.constants);
  const Machine machine{code.data(), static_cast<std::uint32_t>(code.size()), constants.data(),
                        columns.data()};
  return tabulate<T>(context, rows, [=] WEFT_DEVICE(RowNumber row) {
    return convert(machine.run([=](std::uint32_t) { return row; }));
  });
}

}  // namespace

Mask run_condition(Context& context, Residence& residence, const Program& program,
                   std::size_t rows) {
  return run_on_rows<std::uint8_t>(context, residence, program, rows, [] WEFT_DEVICE(Value value) {
    return value.is_known && value.whole != 0;
  });
}

Buffer<Value> run_formula(Context& context, Residence& residence, const Program& program,
                          std::size_t rows) {
  return run_on_rows<Value>(context, residence, program, rows,
                            [] WEFT_DEVICE(Value value) { return value; });
}

}  // namespace weft::WEFT_BACKEND
