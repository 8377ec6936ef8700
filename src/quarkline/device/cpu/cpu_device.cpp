#include <fmt/core.h>
#include <omp.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

#include "quarkline/device/backend.hpp"
#include "quarkline/device/cpu/cpu_queue.hpp"
#include "quarkline/device/cpu/host_memory.hpp"

namespace quarkline {
namespace {

bool compiled(InstructionSet instruction_set) {
  constexpr std::array<int, 3> built{1, QUARKLINE_HAS_AVX2, QUARKLINE_HAS_AVX512};
  return built.at(std::to_underlying(instruction_set)) != 0;
}

bool processor_runs(InstructionSet instruction_set) {
#ifdef __x86_64__
  // Every processor with AVX2 has F16C too.
  const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
  const bool avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
                      __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl");
  if (instruction_set == InstructionSet::avx2) return avx2;
  if (instruction_set == InstructionSet::avx512) return avx2 && avx512;
#endif
  return instruction_set == InstructionSet::baseline;
}

int thread_count(int ranks_sharing_cores) {
  if (std::getenv("OMP_NUM_THREADS") != nullptr) return omp_get_max_threads();
  return std::clamp(omp_get_num_procs() / ranks_sharing_cores, 1, omp_get_max_threads());
}

std::size_t last_level_cache() {
  constexpr long smallest_likely = 1L << 20U;  // Some systems report no caches,
  constexpr long largest_likely = 32L << 20U;  // and some the sum over chiplets that share none.
  return static_cast<std::size_t>(
      std::clamp(std::max(sysconf(_SC_LEVEL3_CACHE_SIZE), sysconf(_SC_LEVEL2_CACHE_SIZE)),
                 smallest_likely, largest_likely));
}

class CpuDevice final : public Device::Impl {
 public:
  CpuDevice(InstructionSet instruction_set, const MemoryOptions& memory, int threads)
      : Impl({.backend = Backend::cpu,
              .instruction_set = instruction_set,
              .description = fmt::format("cpu ({}, {} thread{})", name(instruction_set), threads,
                                         threads == 1 ? "" : "s"),
              .processors = threads,
              .cache_bytes = last_level_cache(),
              .poison = memory.poison}),
        pool_("host memory", std::make_unique<HostAllocator>(threads), memory.limit) {}

  void activate() const override {}
  Pool& pool(MemorySpace /*space*/) override { return pool_; }
  std::shared_ptr<Queue::Impl> make_queue(const Device& self, QueueKind kind,
                                          QueuePriority /*priority*/) override {
    return make_cpu_queue(self, kind);
  }
  std::string trigger_obstacle() override { return {}; }

 private:
  Pool pool_;
};

}  // namespace

Capability capability(InstructionSet instruction_set) {
  std::string obstacle;
  if (!processor_runs(instruction_set)) obstacle = "this processor does not have it";
  if (!compiled(instruction_set)) obstacle = "this build does not include it";
  return capability_unless(name(instruction_set), obstacle);
}

std::shared_ptr<Device::Impl> make_cpu_device(InstructionSet instruction_set,
                                              const MemoryOptions& memory,
                                              int ranks_sharing_cores) {
  return std::make_shared<CpuDevice>(instruction_set, memory, thread_count(ranks_sharing_cores));
}

}  // namespace quarkline
