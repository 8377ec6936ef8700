#pragma once

#include <array>
#include <cstddef>
#include <memory>

#include "quarkline/device/buffer.hpp"

namespace quarkline {

/// Names GPU memory to the other processes of a node.
using IpcHandle = std::array<std::byte, 64>;

IpcHandle export_memory(const Buffer& buffer);
/// Maps another process's buffer for as long as the pointer lives.
std::shared_ptr<void> import_memory(const Device& device, const IpcHandle& handle);

}  // namespace quarkline
