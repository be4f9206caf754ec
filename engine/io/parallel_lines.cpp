#include "engine/io/parallel_lines.h"

#include <algorithm>
#include <vector>

#include "engine/exec/cpu/primitives.h"

namespace weft {
namespace {

struct Chunk {
  std::string_view text;
  std::uint64_t offset = 0;  // in the file's text
  std::unique_ptr<LineBatch> batch;
  std::size_t batch_bytes = 0;
  std::uint64_t batch_lines = 0;

  void fill_batch() {
    std::size_t start = 0;
    std::uint64_t lines = 0;
    for (; start < text.size(); ++lines) {
      const std::size_t end = text.find('\n', start);
      if (!batch->add(text.substr(start, end - start))) break;
      start = end + 1;
    }
    batch->finish();
    batch_bytes = start;
    batch_lines = lines;
  }
};

}  // namespace

void read_lines_in_parallel(const Reading& reading,
                            const std::function<std::unique_ptr<LineBatch>()>& make_batch,
                            const std::function<void(std::string_view line)>& read_line,
                            const std::vector<std::function<void()>>& chores) {
  constexpr std::size_t kChunkBytes = std::size_t{1} << 16;
  TextInput& input = reading.input;
  for (std::string_view line; input.next_line(line);) {
    read_line(line);

    std::vector<Chunk> chunks;
    std::string_view rest = input.lines_at_hand();
    for (std::uint64_t offset = input.offset(); !rest.empty();) {
      const std::size_t size = rest.find('\n', std::min(kChunkBytes, rest.size() - 1)) + 1;
      chunks.push_back({rest.substr(0, size), offset, nullptr});
      rest.remove_prefix(size);
      offset += size;
    }
    cpu::for_each_chunk(reading.host, 1 + chores.size() + chunks.size(), 1,
                        [&](std::size_t task, std::size_t, unsigned) {
                          if (task == 0) return input.read_ahead();
                          if (task <= chores.size()) return chores[task - 1]();
                          Chunk& chunk = chunks[task - 1 - chores.size()];
                          chunk.batch = make_batch();
                          chunk.fill_batch();
                        });

    for (Chunk& chunk : chunks) {
      // If a row ran on into this chunk, its batch began in the middle of that row.
      if (input.offset() == chunk.offset && chunk.batch->commit()) {
        input.pass_over(chunk.batch_bytes, chunk.batch_lines);
      }
      while (input.offset() < chunk.offset + chunk.text.size() && input.next_line(line)) {
        read_line(line);
      }
    }
  }
  for (const std::function<void()>& chore : chores) chore();
}

}  // namespace weft
