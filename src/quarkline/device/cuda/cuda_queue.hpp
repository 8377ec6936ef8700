#pragma once

#include <memory>
#include <string>

#include "quarkline/device/queue.hpp"

namespace quarkline {

std::shared_ptr<Queue::Impl> make_cuda_queue(const Device& device, QueueKind kind,
                                             QueuePriority priority);

/// Tries one stream wait that is already satisfied on the current GPU, as no attribute says whether
/// such waits work. Returns what went wrong, or nothing.
std::string probe_stream_wait();

}  // namespace quarkline
