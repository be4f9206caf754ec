// The thread pool and the CPU's primitives. The GPU's are tested through the analyses.

#include <gtest/gtest.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <numeric>
#include <stdexcept>

#include "engine/core/hash.h"
#include "engine/core/text.h"
#include "engine/exec/cpu/free_memory.h"
#include "engine/exec/cpu/primitives.h"
#include "tests/support/scratch_folder.h"

namespace weft::test {
namespace {

TEST(ThreadPool, CoversEachIndexOnceInLoopAfterLoop) {
  cpu::ThreadPool pool(6);
  std::vector<int> visits(97);
  for (int loop = 1; loop <= 3000; ++loop) {
    pool.run(visits.size(), 1 + loop % 7, [&](std::size_t begin, std::size_t end, unsigned) {
      for (std::size_t index = begin; index < end; ++index) ++visits[index];
    });
    ASSERT_EQ(std::ranges::count(visits, loop), visits.size());
  }
}

TEST(ThreadPool, PassesOnAnExceptionAndCarriesOn) {
  cpu::ThreadPool pool(4);
  const auto fail_midway = [](std::size_t begin, std::size_t, unsigned) {
    if (begin == 500) throw std::range_error("midway");
  };
  EXPECT_THROW(pool.run(1000, 1, fail_midway), std::range_error);
  std::atomic<std::size_t> covered = 0;
  pool.run(1000, 3, [&](std::size_t begin, std::size_t end, unsigned) { covered += end - begin; });
  EXPECT_EQ(covered, 1000);
}

/// Leaves this process only so many more bytes of addresses.
void limit_addresses(std::size_t room) {
  std::size_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages;
  const rlimit limit{pages * sysconf(_SC_PAGESIZE) + room, RLIM_INFINITY};
  setrlimit(RLIMIT_AS, &limit);
}

[[noreturn]] void start_too_many_threads() {
  alarm(60);
  limit_addresses(200 << 20);
  try {
    const cpu::ThreadPool pool(2000);
  } catch (const ResourceError& error) {
    std::fputs(error.what(), stderr);
  }
  std::_Exit(0);
}

[[noreturn]] void report_free_memory_under_a_limit() {
  const auto host = create_host_context(1);
  limit_addresses(100 << 20);
  std::_Exit(
      static_cast<int>(std::min<std::size_t>(host->backend().available_bytes() / 10'000'000, 99)));
}

TEST(SystemLimitsDeathTest, AreReportedAndCountedIn) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
  GTEST_SKIP() << "a sanitizer cannot work under a limit on addresses";
#endif
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(start_too_many_threads(), testing::ExitedWithCode(0), "2000 threads.*--threads");
  EXPECT_EXIT(report_free_memory_under_a_limit(), testing::ExitedWithCode(10), "");
}

TEST(ControlGroups, LeaveTheLeastOfTheirLimitsLessWhatCannotBeDropped) {
  const ScratchFolder folder;
  std::filesystem::create_directories(folder.path("jobs/mine"));
  std::filesystem::create_directories(folder.path("memory/old"));
  const auto free_in = [&](const char* membership) {
    return cpu::ControlGroups(folder.write("cgroup", membership), folder.path("")).free_bytes();
  };
  folder.write("jobs/mine/memory.max", "max\n");
  EXPECT_EQ(free_in("0::/jobs/mine\n"), std::numeric_limits<std::size_t>::max());
  folder.write("jobs/memory.max", "1000\n");
  folder.write("jobs/memory.current", "700\n");
  folder.write("jobs/memory.stat", "anon 500\ninactive_file 200\n");
  EXPECT_EQ(free_in("0::/jobs/mine\n"), 500);
  folder.write("memory/old/memory.limit_in_bytes", "300\n");
  folder.write("memory/old/memory.usage_in_bytes", "100\n");
  EXPECT_EQ(free_in("5:cpu:/jobs\n4:memory:/old\n"), 200);
}

TEST(CpuPrimitives, SortStablyAndScanAsTheStandardLibraryDoes) {
  const auto context = create_host_context(3);
  for (const int bits : {1, 11, 12, 40, 64}) {
    std::vector<std::uint64_t> keys(150'001);
    for (std::size_t index = 0; index < keys.size(); ++index) {
      keys[index] = random_bits(bits, index) >> (64 - bits);
    }
    std::vector<std::uint32_t> order(keys.size());
    std::iota(order.begin(), order.end(), 0);
    auto sorted_keys = upload(*context, keys);
    auto sorted_order = upload(*context, order);
    cpu::sort_pairs(*context, sorted_keys, sorted_order, bits);
    std::ranges::stable_sort(order, {}, [&](std::uint32_t index) { return keys[index]; });
    EXPECT_TRUE(download(*context, sorted_order) == order) << bits << " bits";

    auto sums = upload(*context, keys);
    cpu::exclusive_scan(*context, sums);
    std::vector<std::uint64_t> expected(keys.size());
    std::exclusive_scan(keys.begin(), keys.end(), expected.begin(), std::uint64_t{0});
    EXPECT_TRUE(download(*context, sums) == expected) << bits << " bits";
  }
}

TEST(Text, SpellsNumbersForPeopleAndInFull) {
  EXPECT_EQ(format_count(999), "999");
  EXPECT_EQ(format_count(30'004'668), "30,004,668");
  EXPECT_EQ(format_fixed(-123456.789, 2), "-123,456.79");
  EXPECT_EQ(format_bytes(1536), "1.5 KiB");
  EXPECT_EQ(format_exact(1e15), "1000000000000000");
  EXPECT_EQ(format_exact(0.1 + 0.2), "0.30000000000000004");
}

}  // namespace
}  // namespace weft::test
