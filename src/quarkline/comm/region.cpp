#include "quarkline/comm/region.hpp"

#include <fmt/core.h>

#include <string>

namespace quarkline {

Buffer buffer_holding(const Device& device, const Region& region, const Caller& caller) {
  if (region.blocks == 0 || region.block_bytes == 0) return {};
  const auto refusal = [&](std::string_view problem) {
    const std::string shape = region.blocks == 1
                                  ? fmt::format("{} bytes", region.block_bytes)
                                  : fmt::format("{} blocks of {} bytes, {} apart,", region.blocks,
                                                region.block_bytes, region.stride);
    return InputError(located(fmt::format("a message of {} {}", shape, problem), caller));
  };
  if (region.blocks > 1 && region.stride < region.block_bytes) throw refusal("overlaps itself");

  const auto buffer = Buffer::containing(device, region.data);
  if (!buffer) throw refusal("is not in a live buffer of " + device.description());
  const auto offset = static_cast<std::size_t>(region.data - buffer->data());
  const std::size_t room = buffer->size() - offset;
  // Divides, because the region's extent may overflow.
  if (region.block_bytes > room ||
      (region.blocks > 1 && region.blocks - 1 > (room - region.block_bytes) / region.stride)) {
    throw refusal(fmt::format("does not fit at offset {} of its {} buffer of {} bytes", offset,
                              name(buffer->space()), buffer->size()));
  }
  return *buffer;
}

}  // namespace quarkline
