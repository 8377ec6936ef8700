#include "quarkline/comm/message.hpp"

#include <limits>
#include <numeric>

#include "comm/ranks.hpp"

namespace quarkline {
namespace {

class Messages : public BackendTest {
 protected:
  [[nodiscard]] Message declare(const Region& region, Caller caller = Caller::current()) const {
    return Message::send(group, device(), region, {ring(group, 1), tag}, caller);
  }

  Communicator group = fresh_group();
  int tag = group.reserve_tags(1);
};

TEST_P(Messages, AHandleOfDepthThreeDoesNotFitABufferOfDepthOne) {
  constexpr std::size_t face = 4096;
  for (const MemorySpace space : all_memory_spaces) {
    const Buffer depth_one(make_queue(), face, space);
    const Region depth_three{depth_one.data(), 3 * face};
    const std::string line = "message_test.cpp:" + std::to_string(__LINE__ + 1);
    const auto receive = [&] { Message::receive(group, device(), depth_three, {0, tag}); };
    EXPECT_THAT(receive, throws<InputError>("12288 bytes", "buffer of 4096 bytes", line));
  }
}

TEST_P(Messages, AStridedHandleMustEndInsideItsBuffer) {
  const Buffer buffer(make_queue(), 100, MemorySpace::pinned);
  const auto declaring = [&](std::size_t offset, std::size_t blocks, std::size_t stride) {
    return [=, this] { std::ignore = declare({buffer.data() + offset, 10, blocks, stride}); };
  };
  EXPECT_NO_THROW(declaring(0, 4, 30)());
  EXPECT_THAT(declaring(1, 4, 30), throws<InputError>("does not fit at offset 1"));
  EXPECT_THAT(declaring(0, 3, std::size_t{1} << 63U), throws<InputError>("does not fit"));
  EXPECT_THAT(declaring(0, 2, 9), throws<InputError>("overlaps itself"));
}

TEST_P(Messages, TheMemoryMustBeALiveBuffer) {
  std::array<std::byte, 8> on_stack{};
  std::byte* freed = Buffer(make_queue(), 8, MemorySpace::pinned).data();
  for (std::byte* data : {on_stack.data(), freed, static_cast<std::byte*>(nullptr)}) {
    EXPECT_THAT([&] { return declare({data, 8}); }, throws<InputError>("not in a live buffer"));
  }
}

TEST_P(Messages, ThePeerAndTheTagMustExist) {
  EXPECT_THAT([&] { Message::send(group, device(), {}, {group.size(), tag}); },
              throws<InputError>("no such rank"));
  EXPECT_THAT([&] { Message::send(group, device(), {}, {0, 0}); }, throws<InputError>("tag"));
}

TEST_P(Messages, AHandleKeepsItsBufferAlive) {
  Buffer buffer(make_queue(), 8, MemorySpace::pinned);
  std::byte* data = buffer.data();
  const Message message = declare({data, 8});
  buffer = {};
  EXPECT_TRUE(Buffer::containing(device(), data));
}

TEST_P(Messages, StridedBlocksArriveWithAnotherStride) {
  const Buffer out(make_queue(), 10, MemorySpace::host);
  const Buffer in(make_queue(), 7, MemorySpace::pinned);
  Message send = declare({out.data(), 2, 3, 4});
  Message receive = Message::receive(group, device(), {in.data(), 3, 2, 4}, {ring(group, -1), tag});
  for (int round = 0; round < 3; ++round) {
    std::iota(out.data<char>(), out.data<char>() + 10, 10 * group.rank() + round);
    in.data<char>()[3] = 99;
    receive.start();
    EXPECT_THAT([&] { receive.start(); }, throws<InputError>("still in flight"));
    send.start();
    receive.wait();
    send.wait();
    const int first = 10 * ring(group, -1) + round;
    EXPECT_THAT(
        std::vector<int>(in.data<char>(), in.data<char>() + 7),
        testing::ElementsAre(first, first + 1, first + 4, 99, first + 5, first + 8, first + 9));
  }
}

TEST_P(Messages, AMessageOfAnotherSizeIsAnError) {
  const Buffer buffer(make_queue(), 64, MemorySpace::pinned);
  for (const std::size_t sent : {15, 17}) {
    group = fresh_group();
    Message send = declare({buffer.data(), sent});
    Message receive =
        Message::receive(group, device(), {buffer.data() + 32, 16}, {ring(group, -1), tag});
    receive.start();
    send.start();
    EXPECT_THAT([&] { receive.wait(); }, throws<CommError>("rank", "16"));
  }
}

INSTANTIATE_ON_EVERY_BACKEND(Messages);

TEST(GpuMessage, IsRefusedUnlessMpiTakesGpuMemory) {
  SKIP_WITHOUT(capability(Backend::cuda));
  const Communicator alone;
  const Device gpu = Device::cuda();
  const Buffer buffer(Queue(gpu, QueueKind::blocking), 8);
  EXPECT_THAT([&] { Message::send(alone, gpu, {buffer.data(), 8}, {0, alone.reserve_tags(1)}); },
              throws<InputError>("in GPU memory", "message_test.cpp"));
}

}  // namespace
}  // namespace quarkline
