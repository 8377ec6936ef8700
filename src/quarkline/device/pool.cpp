#include "quarkline/device/pool.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "quarkline/core/error.hpp"
#include "quarkline/device/backend.hpp"

namespace quarkline {
namespace {

// AddressSanitizer sees overruns and late uses only if blocks are exact and freed at once.
constexpr bool sanitized = __has_feature(address_sanitizer);

constexpr std::size_t no_limit = std::numeric_limits<std::size_t>::max() / 2;

std::string in_words(std::size_t bytes) {
  return fmt::format("{} bytes ({:.3g} GB)", bytes, static_cast<double>(bytes) / 1e9);
}

}  // namespace

Pool::Pool(std::string label, std::unique_ptr<Allocator> allocator,
           std::optional<std::size_t> limit)
    : label_(std::move(label)),
      allocator_(std::move(allocator)),
      limit_(std::min(limit.value_or(no_limit), no_limit)) {}

// Every queue holds its device, so none is left to use these blocks.
Pool::~Pool() {
  for (const auto& [size, block] : idle_) allocator_->free(block.memory);
}

std::shared_ptr<void> Pool::acquire(const std::shared_ptr<Queue::Impl>& queue, std::size_t bytes,
                                    MemorySpace space) {
  const std::scoped_lock lock(mutex_);
  if (bytes > limit_ - used_bytes_) refuse(bytes);
  void* block = reuse(queue, bytes);
  if (block == nullptr) block = allocate(bytes);
  used_bytes_ += bytes;
  peak_bytes_ = std::max(peak_bytes_, used_bytes_);

  // The device owns this pool, and has to live as long as the loan.
  std::shared_ptr<void> memory(
      block, [this, bytes, device = queue->device(), user = std::weak_ptr(queue)](void* returned) {
        release(returned, bytes, user);
      });
  live_.emplace(static_cast<std::byte*>(block), Live{memory, bytes, space});
  return memory;
}

void* Pool::reuse(const std::shared_ptr<Queue::Impl>& queue, std::size_t size) {
  // Newest first, as that block is the likeliest to be in cache.
  const auto [oldest, end] = idle_.equal_range(size);
  for (auto entry = end; entry != oldest;) {
    const Idle& block = (--entry)->second;
    const bool same_queue = !block.queue.owner_before(queue) && !queue.owner_before(block.queue);
    if (on_host() ? block.unused.complete() : same_queue || block.queue.expired()) {
      void* memory = block.memory;
      idle_.erase(entry);
      idle_bytes_ -= size;
      return memory;
    }
  }
  return nullptr;
}

void* Pool::allocate(std::size_t size) {
  // The rest of the program needs host memory too, so sizes that went out of use must not pile up.
  if (on_host() && idle_bytes_ > peak_bytes_) free_unused_blocks();
  if (used_bytes_ + idle_bytes_ + size > limit_) trim();
  void* memory = allocator_->allocate(size);
  if (memory == nullptr) {
    trim();
    memory = allocator_->allocate(size);
  }
  if (memory == nullptr) refuse(size);
  return memory;
}

void Pool::release(void* memory, std::size_t size,
                   const std::weak_ptr<Queue::Impl>& queue) noexcept {
  Idle block{.memory = memory, .queue = queue};
  try {
    if (const auto user = on_host() ? queue.lock() : nullptr) block.unused.record_ = user->record();
  } catch (const DeviceError&) {
    block.unused = {};  // A failed device runs nothing more, and its next wait reports the error.
  }
  const std::scoped_lock lock(mutex_);
  live_.erase(static_cast<std::byte*>(memory));
  used_bytes_ -= size;
  if (sanitized && on_host() && !block.unused.record_) {
    allocator_->free(memory);
    return;
  }
  idle_.emplace(size, std::move(block));
  idle_bytes_ += size;
}

void Pool::trim() {
  const std::scoped_lock lock(mutex_);
  for (const auto& [size, block] : idle_) block.unused.wait();
  free_unused_blocks();
}

void Pool::free_unused_blocks() {
  std::erase_if(idle_, [this](const auto& entry) {
    const auto& [size, block] = entry;
    if (!block.unused.complete()) return false;
    allocator_->free(block.memory);
    idle_bytes_ -= size;
    return true;
  });
}

std::optional<Pool::Loan> Pool::find(const void* address) const {
  const std::scoped_lock lock(mutex_);
  const auto* byte = static_cast<const std::byte*>(address);
  const auto entry = live_.lower_bound(byte);
  if (entry == live_.end()) return std::nullopt;
  const auto& [start, block] = *entry;
  Loan loan{block.memory.lock(), block.bytes, block.space};
  if (!loan.memory || !std::less()(byte, start + block.bytes)) return std::nullopt;
  return loan;
}

std::size_t Pool::used_bytes() const {
  const std::scoped_lock lock(mutex_);
  return used_bytes_;
}

std::size_t Pool::idle_bytes() const {
  const std::scoped_lock lock(mutex_);
  return idle_bytes_;
}

std::size_t Pool::free_bytes() const {
  const std::scoped_lock lock(mutex_);
  return std::min(allocator_->available() + idle_bytes_, limit_ - used_bytes_);
}

void Pool::refuse(std::size_t bytes) const {
  const std::string limit = limit_ == no_limit ? "" : ", and the limit is " + in_words(limit_);
  throw OutOfMemory(fmt::format("out of {}: asked for {} with {} free; buffers hold {}{}", label_,
                                in_words(bytes), in_words(free_bytes()), in_words(used_bytes_),
                                limit));
}

}  // namespace quarkline
