#include "engine/mining/list/spill.h"

#include <sys/mman.h>

#include "engine/core/error.h"
#include "engine/exec/cpu/temporary_file.h"

namespace weft::cpu {
namespace {

class DirectSpillQueue final : public SpillQueue {
 public:
  explicit DirectSpillQueue(Context& context) : context_(context) {}

  void send(Buffer<std::uint32_t> cells, std::uint32_t* to) override {
    context_.copy_to_host(to, cells.data(), cells.bytes());
  }
  void wait() override {}

 private:
  Context& context_;
};

}  // namespace

std::shared_ptr<std::byte> allocate_spill(Context& /*context*/, std::size_t bytes) {
  try {
    return {static_cast<std::byte*>(map_temporary_file(bytes)),
            [bytes](std::byte* start) { munmap(start, bytes); }};
  } catch (const ResourceError&) {
    return nullptr;
  }
}

std::unique_ptr<SpillQueue> open_spill_queue(Context& context) {
  return std::make_unique<DirectSpillQueue>(context);
}

}  // namespace weft::cpu
