#pragma once

// What a back end implements. Not part of the public interface.

#include <array>
#include <atomic>
#include <exception>
#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <utility>

#include "quarkline/device/buffer.hpp"
#include "quarkline/device/pool.hpp"

namespace quarkline {

/// Available if nothing stands in the way, that is if `obstacle` is empty.
inline Capability capability_unless(std::string_view name, std::string obstacle) {
  return {.name = std::string(name), .available = obstacle.empty(), .reason = std::move(obstacle)};
}

struct DeviceProperties {
  Backend backend = Backend::cpu;
  int ordinal = 0;
  InstructionSet instruction_set = InstructionSet::baseline;
  std::string description;
  int processors = 1;
  std::size_t cache_bytes = 0;
  bool poison = false;
  std::array<char, 16> uuid{};  ///< Tells GPUs apart across processes.
};

class Device::Impl {
 public:
  explicit Impl(DeviceProperties properties) : properties_(std::move(properties)) {}
  virtual ~Impl() = default;

  [[nodiscard]] const DeviceProperties& properties() const { return properties_; }

  virtual void activate() const = 0;
  /// Those of other libraries too.
  virtual void wait_for_all_streams() const {}
  virtual Pool& pool(MemorySpace space) = 0;
  virtual std::shared_ptr<Queue::Impl> make_queue(const Device& self, QueueKind kind,
                                                  QueuePriority priority) = 0;
  /// Why a manual trigger does not work here, or nothing.
  virtual std::string trigger_obstacle() = 0;

 private:
  DeviceProperties properties_;
};

class Queue::Impl {
 public:
  Impl(Device device, QueueKind kind) : device_(std::move(device)), kind_(kind) {}
  /// A back end's destructor waits for the work that is still queued.
  virtual ~Impl() = default;

  [[nodiscard]] const Device& device() const { return device_; }
  [[nodiscard]] QueueKind kind() const { return kind_; }

  virtual void copy(void* to, const void* from, std::size_t bytes) = 0;
  virtual void fill(void* to, std::byte value, std::size_t bytes) = 0;
  virtual void enqueue(std::function<void()> task) = 0;
  /// Null stands for a record that is complete already.
  virtual std::shared_ptr<const Event::Record> record() = 0;
  virtual void wait(const std::shared_ptr<const Event::Record>& record) = 0;
  virtual void synchronize() = 0;
  virtual std::function<void()> capture(const Queue& self, std::function<void()> submit) = 0;
  /// Blocks the queue until the returned function is called.
  virtual std::function<void()> hold(const Queue& self) = 0;
  [[nodiscard]] virtual void* native_handle() const { return nullptr; }
  [[nodiscard]] virtual bool capturing() const { return false; }
  virtual void launched() {}

  /// Waits for all work, and rethrows the first error of a task.
  void finish();

 protected:
  /// A host task that another thread will run.
  struct Task {
    Impl* queue;
    std::function<void()> body;
    std::atomic<bool> done = false;
  };

  /// Keeps the task until it is done. A submitting thread destroys it then, because what it has
  /// captured may call CUDA, or own this queue.
  Task& keep(std::function<void()> body);
  /// Takes a Task.
  static void run_kept(void* task) noexcept;
  /// Saves what the task throws for finish().
  void run(const std::function<void()>& task) noexcept;

 private:
  void drop_done_tasks();

  Device device_;
  QueueKind kind_;
  std::mutex mutex_;
  std::list<Task> tasks_;
  std::exception_ptr first_error_;
};

std::shared_ptr<Device::Impl> make_cpu_device(InstructionSet instruction_set,
                                              const MemoryOptions& memory, int ranks_sharing_cores);
std::shared_ptr<Device::Impl> make_cuda_device(int ordinal, const MemoryOptions& memory);
/// Why no GPU can be used, or nothing.
std::string cuda_obstacle();

}  // namespace quarkline
