#include "quarkline/device/trigger.hpp"

#include <fmt/core.h>

#include <utility>

#include "quarkline/core/error.hpp"
#include "quarkline/device/backend.hpp"

namespace quarkline {

Capability ManualTrigger::capability(const Device& device) {
  return capability_unless("manual trigger", device.impl().trigger_obstacle());
}

ManualTrigger::ManualTrigger(const Queue& queue) : queue_(queue) {
  if (const Capability trigger = capability(queue.device()); !trigger.available) {
    throw InputError(
        fmt::format("{} has no manual trigger: {}", queue.device().description(), trigger.reason));
  }
  if (queue.kind() == QueueKind::blocking) {
    throw InputError("a manual trigger needs a non-blocking queue: a blocking one would hang");
  }
  release_ = queue.impl().hold(queue);
}

void ManualTrigger::release() {
  if (const auto release = std::exchange(release_, nullptr)) release();
}

}  // namespace quarkline
