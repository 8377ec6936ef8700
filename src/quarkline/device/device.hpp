#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace quarkline {

enum class Backend : std::uint8_t { cpu, cuda };
enum class InstructionSet : std::uint8_t { baseline, avx2, avx512 };

std::string_view name(Backend backend);
std::string_view name(InstructionSet instruction_set);

struct Capability {
  std::string name;
  bool available = false;
  std::string reason;  ///< Why not, when it is missing.
};

/// Whether this build and this processor can run the instruction set.
Capability capability(InstructionSet instruction_set);
/// Whether this build and this machine can run the back end.
Capability capability(Backend backend);
/// The number of usable GPUs: 0 without a driver or in a build without CUDA.
int cuda_device_count();

struct MemoryOptions {
  std::optional<std::size_t> limit;  ///< The most bytes that buffers may hold at once.
  bool poison = false;               ///< Fills every new buffer with NaN, to expose stale reads.
};

/// The CPU or one GPU, with a memory pool. Copies refer to the same device and pool.
class Device {
 public:
  /// Uses the widest instruction set that runs here, unless one is named.
  /// Unless OMP_NUM_THREADS is set, it takes its share of the cores that this process may run on:
  /// pass Communicator::ranks_sharing_cores().
  static Device cpu(std::optional<InstructionSet> instruction_set = {}, MemoryOptions memory = {},
                    int ranks_sharing_cores = 1);
  /// Throws InputError if there is no such GPU.
  static Device cuda(int ordinal = 0, MemoryOptions memory = {});

  [[nodiscard]] Backend backend() const;
  [[nodiscard]] int ordinal() const;
  [[nodiscard]] InstructionSet instruction_set() const;
  /// Such as "cuda:0 (NVIDIA H100 80GB HBM3)" or "cpu (avx512, 2 threads)".
  [[nodiscard]] std::string description() const;
  /// Multiprocessors of a GPU, or threads of the CPU.
  [[nodiscard]] int processors() const;
  /// The last-level cache.
  [[nodiscard]] std::size_t cache_bytes() const;
  /// What buffers can still get, the pool's idle memory included.
  [[nodiscard]] std::size_t free_bytes() const;
  /// What live buffers hold.
  [[nodiscard]] std::size_t used_bytes() const;
  /// What the pool keeps for later buffers.
  [[nodiscard]] std::size_t idle_bytes() const;
  /// Gives the pool's idle memory back to the system.
  void trim() const;
  /// The features that a device may lack, each found by trying it.
  [[nodiscard]] std::vector<Capability> capabilities() const;

  /// Makes this the calling thread's current GPU, as a kernel launch needs.
  void activate() const;

  bool operator==(const Device&) const = default;

  class Impl;
  [[nodiscard]] Impl& impl() const { return *impl_; }

 private:
  explicit Device(std::shared_ptr<Impl> impl) : impl_(std::move(impl)) {}
  std::shared_ptr<Impl> impl_;
};

}  // namespace quarkline
