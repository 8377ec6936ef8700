#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "device/every_backend.hpp"
#include "quarkline/core/error.hpp"
#include "quarkline/device/cpu/host_memory.hpp"

namespace quarkline {
namespace {

TEST(Device, AGpuThatIsNotThereIsBadInput) {
  const Capability cuda = capability(Backend::cuda);
  EXPECT_EQ(cuda.available, cuda_device_count() > 0);
  EXPECT_EQ(cuda.available, cuda.reason.empty());
  EXPECT_THAT([] { Device::cuda(cuda_device_count()); }, throws<InputError>("GPU", cuda.reason));
}

TEST(Device, UsesAnInstructionSetOrSaysWhyNot) {
  for (const auto set : {InstructionSet::baseline, InstructionSet::avx2, InstructionSet::avx512}) {
    if (const Capability runs = capability(set); runs.available) {
      EXPECT_THAT(Device::cpu(set).description(), testing::HasSubstr(runs.name));
      EXPECT_GE(Device::cpu().instruction_set(), set);
    } else {
      EXPECT_THAT([&] { Device::cpu(set); }, throws<InputError>(runs.name, runs.reason));
    }
  }
}

TEST(Device, RanksShareTheCores) {
  if (std::getenv("OMP_NUM_THREADS") != nullptr) GTEST_SKIP() << "OMP_NUM_THREADS is set";
  const int alone = Device::cpu().processors();
  EXPECT_EQ(Device::cpu({}, {}, 2).processors(), std::max(1, alone / 2));
  EXPECT_EQ(Device::cpu({}, {}, 2 * alone).processors(), 1);
}

/// A stand-in for /proc and /sys.
class HostMemory : public testing::Test {
 protected:
  void SetUp() override { write("proc/meminfo", "MemTotal: 900 kB\nMemAvailable: 100 kB\n"); }
  void TearDown() override { std::filesystem::remove_all(root_); }

  void write(const std::filesystem::path& path, std::string_view text) const {
    std::filesystem::create_directories((root_ / path).parent_path());
    std::ofstream(root_ / path) << text;
  }
  [[nodiscard]] std::size_t available() const { return available_host_memory(root_); }

 private:
  std::filesystem::path root_ = testing::TempDir() + "host-memory-" + std::to_string(getpid());
};

TEST_F(HostMemory, IsWhatTheKernelCallsAvailable) { EXPECT_EQ(available(), 100 * 1024); }

TEST_F(HostMemory, IsBoundedByAnyEnclosingControlGroup) {
  write("proc/self/cgroup", "0::/job/step\n");
  write("sys/fs/cgroup/job/step/memory.max", "max\n");
  write("sys/fs/cgroup/job/memory.max", "5000\n");
  write("sys/fs/cgroup/job/memory.current", "3000\n");
  write("sys/fs/cgroup/job/memory.stat", "anon 2700\ninactive_file 200\nactive_file 100\n");
  EXPECT_EQ(available(), 2300);
}

TEST_F(HostMemory, IsBoundedByALimitOnTheAddressSpace) {
  write("proc/self/status", "VmPeak:\t9 kB\nVmSize:\t4 kB\n");
  write("proc/self/limits", "Max address space unlimited unlimited bytes\n");
  EXPECT_EQ(available(), 100 * 1024);
  write("proc/self/limits", "Max open files 9 9 files\nMax address space 5000 unlimited bytes\n");
  EXPECT_EQ(available(), 5000 - 4096);
}

TEST_F(HostMemory, IsBoundedByAControlGroupOfVersionOne) {
  write("proc/self/cgroup", "5:cpu:/\n4:memory:/job\n");
  write("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
  write("sys/fs/cgroup/memory/job/memory.limit_in_bytes", "5000\n");
  write("sys/fs/cgroup/memory/job/memory.usage_in_bytes", "4000\n");
  EXPECT_EQ(available(), 1000);
}

}  // namespace
}  // namespace quarkline
