#include "quarkline/device/buffer.hpp"

#include <cstring>
#include <utility>

#include "quarkline/core/error.hpp"
#include "quarkline/device/backend.hpp"

namespace quarkline {
namespace {

constexpr std::byte poison{0xff};  // NaN in every floating-point format.

}  // namespace

std::string_view name(MemorySpace space) {
  return std::array{"host", "pinned", "device"}.at(std::to_underlying(space));
}

Buffer::Buffer(const Queue& queue, std::size_t bytes, MemorySpace space)
    : bytes_(bytes), space_(space) {
  if (bytes == 0) return;
  if (queue.impl().capturing()) throw InputError("cannot allocate while a queue is captured");
  Device::Impl& device = queue.device().impl();
  Pool& pool = device.pool(space);
  memory_ = pool.acquire(queue.impl_, bytes, space);
  if (!device.properties().poison) return;
  if (pool.on_host()) {
    std::memset(data(), static_cast<int>(poison), bytes);
  } else {
    queue.fill(data(), poison, bytes);
  }
}

std::optional<Buffer> Buffer::containing(const Device& device, const void* address) {
  for (const MemorySpace space : all_memory_spaces) {
    if (const auto loan = device.impl().pool(space).find(address)) {
      Buffer buffer;
      buffer.memory_ = loan->memory;
      buffer.bytes_ = loan->bytes;
      buffer.space_ = loan->space;
      return buffer;
    }
  }
  return std::nullopt;
}

}  // namespace quarkline
