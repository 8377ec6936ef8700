#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "quarkline/device/buffer.hpp"

namespace quarkline {

/// Where a pool gets its memory.
class Allocator {
 public:
  static constexpr std::size_t alignment = 256;

  virtual ~Allocator() = default;
  /// Null if there is not enough.
  virtual void* allocate(std::size_t bytes) = 0;
  virtual void free(void* memory) noexcept = 0;
  [[nodiscard]] virtual std::size_t available() const = 0;
  /// Whether the host can touch the memory, and so get ahead of a queue. If not, free() must wait
  /// for the work that is queued.
  [[nodiscard]] virtual bool on_host() const = 0;
};

/// Keeps freed blocks for later requests of the same size, and knows which blocks are live.
class Pool {
 public:
  struct Loan {
    std::shared_ptr<void> memory;
    std::size_t bytes;
    MemorySpace space;
  };

  /// `label` names the memory in errors.
  Pool(std::string label, std::unique_ptr<Allocator> allocator, std::optional<std::size_t> limit);
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;
  ~Pool();

  /// The memory returns to the pool with its last owner. Throws OutOfMemory.
  std::shared_ptr<void> acquire(const std::shared_ptr<Queue::Impl>& queue, std::size_t bytes,
                                MemorySpace space);
  [[nodiscard]] std::optional<Loan> find(const void* address) const;
  /// Frees the idle blocks, once queued work is done with them.
  void trim();

  [[nodiscard]] bool on_host() const { return allocator_->on_host(); }
  [[nodiscard]] std::size_t used_bytes() const;
  [[nodiscard]] std::size_t idle_bytes() const;
  [[nodiscard]] std::size_t free_bytes() const;

 private:
  struct Live {
    std::weak_ptr<void> memory;
    std::size_t bytes;
    MemorySpace space;
  };
  struct Idle {
    void* memory;
    std::weak_ptr<Queue::Impl> queue;  ///< The last user.
    Event unused;                      ///< For host memory: when that queue is done with it.
  };

  void* reuse(const std::shared_ptr<Queue::Impl>& queue, std::size_t size);
  void* allocate(std::size_t size);
  void release(void* memory, std::size_t size, const std::weak_ptr<Queue::Impl>& queue) noexcept;
  void free_unused_blocks();
  [[noreturn]] void refuse(std::size_t bytes) const;

  std::string label_;
  std::unique_ptr<Allocator> allocator_;
  std::size_t limit_;

  mutable std::recursive_mutex mutex_;
  std::map<const std::byte*, Live, std::greater<>> live_;
  std::multimap<std::size_t, Idle> idle_;  // By size.
  std::size_t used_bytes_ = 0;
  std::size_t idle_bytes_ = 0;
  std::size_t peak_bytes_ = 0;
};

}  // namespace quarkline
