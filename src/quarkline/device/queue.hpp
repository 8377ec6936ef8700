#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>

#include "quarkline/device/device.hpp"
#include "quarkline/device/event.hpp"

namespace quarkline {

/// A blocking queue finishes each piece of work before the call that submits it returns.
enum class QueueKind : std::uint8_t { blocking, non_blocking };
/// A GPU starts urgent work, such as sending a halo, ahead of the rest of a running kernel.
enum class QueuePriority : std::uint8_t { normal, urgent };

/// Runs work in order on one device. Copies refer to the same queue.
class Queue {
 public:
  Queue(const Device& device, QueueKind kind, QueuePriority priority = QueuePriority::normal);

  [[nodiscard]] const Device& device() const;
  [[nodiscard]] QueueKind kind() const;

  /// Copies between any two memory spaces. Ordinary host memory must live until the copy is done,
  /// and on a GPU a copy from or to it may block the host: use pinned memory to avoid that.
  void copy(void* to, const void* from, std::size_t bytes) const;
  void fill(void* to, std::byte value, std::size_t bytes) const;
  /// Runs a task on the host, in order. What it throws reaches the next call of wait().
  /// A task on a GPU's queue must not call CUDA.
  void enqueue(std::function<void()> task) const;
  void record(Event& event) const;
  /// Holds back later work until the event's current record is complete.
  void wait(const Event& event) const;
  /// Blocks the host until all work is done, and rethrows the first error in it.
  void wait() const;

  /// Returns a function that submits again what `submit` submits: as a graph on CUDA, and by
  /// calling it on the CPU. Nothing runs now. `submit` must not make or destroy buffers, wait or
  /// communicate.
  [[nodiscard]] std::function<void()> capture(std::function<void()> submit) const;

  /// The cudaStream_t, or null on the CPU.
  [[nodiscard]] void* native_handle() const;
  /// To call after a launch on the native handle: reports its error, and waits if blocking.
  void launched() const;

  class Impl;
  [[nodiscard]] Impl& impl() const { return *impl_; }

 private:
  friend class Buffer;
  std::shared_ptr<Impl> impl_;
};

}  // namespace quarkline
