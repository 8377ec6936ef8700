#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include "quarkline/device/queue.hpp"

namespace quarkline {

/// On the CPU back end, all three are ordinary host memory.
enum class MemorySpace : std::uint8_t { host, pinned, device };
inline constexpr std::array all_memory_spaces{MemorySpace::host, MemorySpace::pinned,
                                              MemorySpace::device};
std::string_view name(MemorySpace space);

/// Uninitialised memory from a device's pool, aligned to 256 bytes. It belongs to a queue: it may
/// be destroyed while work on that queue still uses it, and is not handed out again too early.
class Buffer {
 public:
  Buffer() = default;
  /// Throws OutOfMemory.
  Buffer(const Queue& queue, std::size_t bytes, MemorySpace space = MemorySpace::device);

  /// The live buffer of this device that an address lies in.
  static std::optional<Buffer> containing(const Device& device, const void* address);

  template <class T = std::byte>
  [[nodiscard]] T* data() const {
    return static_cast<T*>(memory_.get());
  }
  [[nodiscard]] std::size_t size() const { return bytes_; }
  [[nodiscard]] MemorySpace space() const { return space_; }

 private:
  std::shared_ptr<void> memory_;  // Copies share the memory.
  std::size_t bytes_ = 0;
  MemorySpace space_ = MemorySpace::device;
};

}  // namespace quarkline
