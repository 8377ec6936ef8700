#pragma once

#include <cstddef>
#include <filesystem>

#include "quarkline/device/pool.hpp"

namespace quarkline {

/// What this process can still take: the least of the machine's available memory, and the room in
/// its control groups and in its address space. `root` is where proc/ and sys/ are.
std::size_t available_host_memory(const std::filesystem::path& root = "/");

/// Ordinary host memory, on huge pages when it is large.
class HostAllocator final : public Allocator {
 public:
  /// `threads` touch new memory first, so that its pages lie near the cores that will use them.
  explicit HostAllocator(int threads) : threads_(threads) {}

  void* allocate(std::size_t bytes) override;
  void free(void* memory) noexcept override;
  [[nodiscard]] std::size_t available() const override { return available_host_memory(); }
  [[nodiscard]] bool on_host() const override { return true; }

 private:
  int threads_;
};

}  // namespace quarkline
