#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "quarkline/device/queue.hpp"

namespace quarkline {

/// On the CPU back end, all three are ordinary host memory.
enum class MemorySpace : std::uint8_t { host, pinned, device };

/// Uninitialised memory from a device's pool, aligned to 256 bytes. It belongs to a queue: it may
/// be destroyed while work on that queue still uses it, and is not handed out again too early.
class Buffer {
 public:
  Buffer() = default;
  /// Throws OutOfMemory.
  Buffer(const Queue& queue, std::size_t bytes, MemorySpace space = MemorySpace::device);

  template <class T = std::byte>
  [[nodiscard]] T* data() const {
    return static_cast<T*>(memory_.get());
  }
  [[nodiscard]] std::size_t size() const { return bytes_; }

 private:
  std::shared_ptr<void> memory_;  // Copies share the memory.
  std::size_t bytes_ = 0;
};

}  // namespace quarkline
