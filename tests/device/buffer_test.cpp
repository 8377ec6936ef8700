#include <cstdint>
#include <limits>

#include "device/every_backend.hpp"
#include "quarkline/core/error.hpp"

namespace quarkline {
namespace {

using Buffers = BackendTest;
constexpr std::size_t mebibyte = std::size_t{1} << 20U;

std::uintptr_t address_of(const Buffer& buffer) {
  return reinterpret_cast<std::uintptr_t>(buffer.data());
}

TEST_P(Buffers, AreAligned) {
  const Queue queue = make_queue();
  std::vector<Buffer> buffers;
  for (const MemorySpace space : all_memory_spaces) {
    for (const std::size_t bytes : {1, 3, 257, 5000}) {
      EXPECT_EQ(address_of(buffers.emplace_back(queue, bytes, space)) % 256, 0) << name(space);
    }
  }
  EXPECT_EQ(address_of(Buffer(queue, 3 * mebibyte, MemorySpace::host)) % (2 * mebibyte), 0);
  EXPECT_EQ(Buffer(queue, 0).data(), nullptr);
}

TEST_P(Buffers, PoisonFillsFreshAndReusedMemory) {
  const Queue queue(make_device(GetParam(), {.poison = true}), QueueKind::blocking);
  for (const MemorySpace space : all_memory_spaces) {
    for (int use = 0; use < 2; ++use) {
      const Buffer buffer(queue, 100, space);
      EXPECT_EQ(download(queue, buffer), filled(100, 0xff));
      queue.fill(buffer.data(), std::byte{}, 100);
    }
  }
}

TEST_P(Buffers, MemoryIsFlatOverRebuilds) {
  const Queue queue(device(), QueueKind::blocking);
  for (int rebuild = 0; rebuild < 100; ++rebuild) {
    const std::array buffers{Buffer(queue, 1000), Buffer(queue, 1000), Buffer(queue, 5000)};
    ASSERT_EQ(device().used_bytes(), 7000);
    ASSERT_EQ(device().idle_bytes(), 0);
  }
  EXPECT_EQ(device().used_bytes(), 0);
  device().trim();
  EXPECT_EQ(device().idle_bytes(), 0);
}

TEST_P(Buffers, TheLimitCountsLiveBuffersOnly) {
  const Device limited = make_device(GetParam(), {.limit = 10000});
  const Queue queue(limited, QueueKind::non_blocking);
  {
    const Buffer soon_idle(queue, 9000);
  }
  const Buffer live(queue, 7000);
  EXPECT_EQ(limited.idle_bytes(), 0);
  EXPECT_EQ(limited.free_bytes(), 3000);
  EXPECT_THAT([&] { const Buffer buffer(queue, 3001); },
              throws<OutOfMemory>("asked for 3001 bytes", "with 3000 bytes"));
  EXPECT_EQ(Buffer(queue, 3000).size(), 3000);
}

TEST_P(Buffers, MoreThanIsFreeIsRefused) {
  const Queue queue = make_queue();
  for (const MemorySpace space : all_memory_spaces) {
    for (const std::size_t bytes : {mebibyte << 26U, std::numeric_limits<std::size_t>::max()}) {
      EXPECT_THAT([&] { const Buffer buffer(queue, bytes, space); },
                  throws<OutOfMemory>("asked for " + std::to_string(bytes), "free"));
    }
  }
  EXPECT_EQ(device().used_bytes(), 0);
}

TEST_P(Buffers, AreFoundByAddressWhileTheyLive) {
  const Queue queue = make_queue();
  for (const MemorySpace space : all_memory_spaces) {
    Buffer buffer(queue, 100, space);
    const std::byte* start = buffer.data();
    EXPECT_EQ(Buffer::containing(device(), start)->space(), space);
    EXPECT_EQ(Buffer::containing(device(), start + 99)->data(), start);
    EXPECT_FALSE(Buffer::containing(device(), start + 100));
    buffer = {};
    EXPECT_FALSE(Buffer::containing(device(), start));
  }
}

TEST_P(Buffers, MayOutliveTheirQueueAndDevice) {
  const Buffer buffer(Queue(make_device(GetParam()), QueueKind::non_blocking), 16);
  const Queue queue = make_queue();
  queue.fill(buffer.data(), std::byte{7}, 16);
  EXPECT_EQ(download(queue, buffer), filled(16, 7));
}

INSTANTIATE_ON_EVERY_BACKEND(Buffers);

TEST(HostPool, SizesThatWentOutOfUseDoNotPileUp) {
  const Queue queue(Device::cpu(), QueueKind::blocking);
  for (std::size_t bytes = 1000; bytes < 1100; ++bytes) const Buffer buffer(queue, bytes);
  EXPECT_LE(queue.device().idle_bytes(), 2 * 1100);
}

}  // namespace
}  // namespace quarkline
