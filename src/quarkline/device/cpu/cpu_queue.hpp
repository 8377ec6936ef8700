#pragma once

#include <memory>

#include "quarkline/device/queue.hpp"

namespace quarkline {

/// A blocking queue works on the calling thread, and a non-blocking one on a thread of its own.
std::shared_ptr<Queue::Impl> make_cpu_queue(const Device& device, QueueKind kind);

}  // namespace quarkline
