#pragma once

#include <cstddef>

#include "quarkline/core/error.hpp"
#include "quarkline/device/buffer.hpp"

namespace quarkline {

/// The memory of a message: `blocks` runs of `block_bytes`, which begin `stride` bytes apart.
struct Region {
  std::byte* data = nullptr;
  std::size_t block_bytes = 0;
  std::size_t blocks = 1;
  std::size_t stride = 0;

  [[nodiscard]] std::size_t bytes() const { return blocks * block_bytes; }
};

/// The live buffer of the device that holds the whole region, or an empty one for an empty region.
/// If there is none, throws an InputError that names the caller.
Buffer buffer_holding(const Device& device, const Region& region, const Caller& caller);

}  // namespace quarkline
