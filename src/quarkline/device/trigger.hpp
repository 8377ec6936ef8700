#pragma once

#include <functional>

#include "quarkline/device/queue.hpp"

namespace quarkline {

/// Holds back a queue's later work until the host releases it, so that order can be tested without
/// sleeps. Destroying the trigger releases it.
class ManualTrigger {
 public:
  static Capability capability(const Device& device);

  /// Throws InputError if the device lacks the capability, or if the queue is blocking.
  explicit ManualTrigger(const Queue& queue);
  ManualTrigger(const ManualTrigger&) = delete;
  ManualTrigger& operator=(const ManualTrigger&) = delete;
  ~ManualTrigger() { release(); }

  void release();

 private:
  Queue queue_;  // Destroying a queue waits for it, so it must outlive the hold.
  std::function<void()> release_;
};

}  // namespace quarkline
