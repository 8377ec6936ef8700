#include <random>
#include <thread>

#include "comm/every_transport.hpp"

namespace quarkline {
namespace {

/// A byte that tells senders, channels and nearby rounds apart.
int mark(int sender, int channel, int round) { return (sender + 5 * channel + 41 * round) % 251; }

/// An exchange whose messages can be checked without the host ever waiting for the queue.
class MarkedExchange {
 public:
  MarkedExchange(const Network& network, std::vector<Channel> channels, int rounds)
      : queue_(network.compute_queue()),
        rank_(network.communicator().rank()),
        channels_(std::move(channels)),
        exchange(network, channels_) {
    std::size_t bytes = 0;
    for (const Channel& channel : channels_) bytes += channel.bytes;
    log_ = Buffer(queue_, bytes * rounds);
  }

  void pack() {
    for (int n = 0; std::cmp_less(n, channels_.size()); ++n) {
      queue_.fill(exchange.send_buffer(n), static_cast<std::byte>(mark(rank_, n, packed_)),
                  channels_[n].bytes);
    }
    ++packed_;
  }

  void unpack() {
    for (int n = 0; std::cmp_less(n, channels_.size()); ++n) {
      const Channel& channel = channels_[n];
      queue_.copy(log_.data() + expected_.size(), exchange.receive_buffer(n), channel.bytes);
      expected_.insert(expected_.end(), channel.bytes,
                       static_cast<std::byte>(mark(channel.receive_from, n, unpacked_)));
    }
    ++unpacked_;
  }

  void run_round() {
    pack();
    exchange.start();
    exchange.finish();
    unpack();
  }

  [[nodiscard]] bool all_arrived() const {
    return !expected_.empty() && download(queue_, log_) == expected_;
  }

 private:
  Queue queue_;
  int rank_;
  std::vector<Channel> channels_;
  Buffer log_;
  std::vector<std::byte> expected_;
  int packed_ = 0;
  int unpacked_ = 0;

 public:
  Exchange exchange;
};

using Exchanges = TransportTest;

TEST_P(Exchanges, DeliversEveryChannelOfEverySize) {
  MarkedExchange marked(network(),
                        {shift(group(), 1, 1), shift(group(), -1, 777), shift(group(), 0, 1000),
                         shift(group(), 1, 300'001), shift(group(), 1, 0), shift(group(), -1, 777),
                         shift(group(), 2 % group().size(), 5000), shift(group(), 0, 70'000)},
                        5);
  for (int round = 0; round < 5; ++round) {
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(marked.exchange.send_buffer(1)) % 256, 0);
    marked.run_round();
  }
  EXPECT_TRUE(marked.all_arrived());
}

TEST_P(Exchanges, AChannelMaySendAndReceiveByDifferentTransports) {
  if (group().size() < 4) GTEST_SKIP() << "needs four ranks";
  // As on nodes of two ranks each, with the copying route between the nodes.
  Network::Impl& routing = network().impl();
  const Transport far = network().transport_to(ring(group(), 1)) == Transport::nccl
                            ? Transport::ipc
                            : Transport::nccl;
  routing.routes[far] = staged_route(routing.endpoint, true);
  for (int peer = 0; peer < group().size(); ++peer) {
    if (peer / 2 != group().rank() / 2) routing.to_peer[peer] = far;
  }
  MarkedExchange marked(network(), {shift(group(), 1, 70'000), shift(group(), -1, 300)}, 5);
  for (int round = 0; round < 5; ++round) marked.run_round();
  EXPECT_TRUE(marked.all_arrived());
}

TEST_P(Exchanges, SeveralInterleaveAndAreDestroyedInAnyOrder) {
  std::array<std::optional<MarkedExchange>, 3> all;
  for (int rebuild = 0; rebuild < 3; ++rebuild) {
    for (std::size_t n = 0; n < all.size(); ++n) {
      all.at(n).emplace(network(), std::vector{shift(group(), 1, 100 << (4 * n))}, 3);
    }
    for (int round = 0; round < 3; ++round) {
      for (auto& marked : all) marked->pack();
      for (auto& marked : all) marked->exchange.start();
      for (const int n : {2, 0, 1}) all.at(n)->exchange.finish();
      for (auto& marked : all) marked->unpack();
    }
    for (const auto& marked : all) EXPECT_TRUE(marked->all_arrived());
    all.at(group().rank() % all.size()).reset();
  }
}

TEST_P(Exchanges, RandomDelaysChangeNoBit) {
  constexpr int rounds = 2000;
  MarkedExchange marked(network(), {shift(group(), 1, 5000), shift(group(), -1, 24)}, rounds);
  std::mt19937 random(group().rank());
  const auto dawdle = [&] {
    if (random() % 16 != 0) return;
    const auto sleep = [us = random() % 200] {
      std::this_thread::sleep_for(std::chrono::microseconds(us));
    };
    if (random() % 2 == 0) {
      sleep();
    } else {
      queue().enqueue(sleep);
    }
  };
  marked.pack();
  for (int round = 0; round < rounds; ++round) {
    dawdle();
    marked.exchange.start();
    dawdle();
    marked.exchange.finish();
    marked.pack();  // As a fused kernel would: before this round's messages have been read.
    dawdle();
    marked.unpack();
  }
  EXPECT_TRUE(marked.all_arrived());
}

TEST_P(Exchanges, TheInteriorRunsWhileMessagesAreInFlight) {
  SKIP_WITHOUT(several_ranks());
  SKIP_WITHOUT(manual_trigger());
  MarkedExchange marked(network(), {shift(group(), -1, 100'000)}, 1);
  const Buffer interior(queue(), 64);
  // Rank 0 receives from rank 1, which cannot even pack until rank 0's interior is done.
  std::optional<ManualTrigger> trigger;
  if (group().rank() == 1) trigger.emplace(queue());
  marked.pack();
  marked.exchange.start();
  queue().fill(interior.data(), std::byte{7}, 64);
  if (group().rank() == 0) {
    EXPECT_EQ(download(queue(), interior), filled(64, 7));
  }
  group().barrier();
  trigger.reset();
  marked.exchange.finish();
  marked.unpack();
  EXPECT_TRUE(marked.all_arrived());
}

TEST_P(Exchanges, NoBufferIsUsedEarly) {
  SKIP_WITHOUT(manual_trigger());
  MarkedExchange marked(network(), {shift(group(), 1, 2000), shift(group(), -1, 100'000)}, 4);
  marked.run_round();
  marked.pack();
  marked.exchange.start();
  marked.exchange.finish();
  // Rank 0 has neither read one round nor packed the next, while the others press on.
  std::optional<ManualTrigger> trigger;
  if (group().rank() == 0) trigger.emplace(queue());
  marked.unpack();
  marked.pack();
  marked.exchange.start();
  if (group().rank() != 0) queue().wait();
  group().barrier();
  trigger.reset();
  marked.exchange.finish();
  marked.unpack();
  marked.run_round();
  EXPECT_TRUE(marked.all_arrived());
}

TEST_P(Exchanges, RefusesCallsOutOfOrder) {
  Exchange exchange(network(), std::array{shift(group(), 1, 8)});
  EXPECT_THAT([&] { exchange.finish(); }, throws<InputError>("without start()"));
  exchange.start();
  EXPECT_THAT([&] { exchange.start(); }, throws<InputError>("started twice"));
  exchange.finish();
  EXPECT_THAT([&] { return exchange.send_buffer(1); }, throws<InputError>("no channel 1"));
}

TEST_P(Exchanges, MemoryIsFlatOverRebuilds) {
  const auto bytes_after_rebuild = [&] {
    std::ignore =
        Exchange(network(), std::array{shift(group(), 1, 5000), shift(group(), -1, 5000)});
    return queue().device().used_bytes();
  };
  const std::size_t before = queue().device().used_bytes();
  // IPC keeps the two receive buffers, of two slots each, until the next exchange is made.
  const std::size_t first = bytes_after_rebuild();
  EXPECT_LE(first, before + std::size_t{4} * 5120);
  for (int rebuild = 0; rebuild < 20; ++rebuild) EXPECT_EQ(bytes_after_rebuild(), first);
}

INSTANTIATE_ON_EVERY_TRANSPORT(Exchanges);

using LocalExchange = BackendTest;

TEST_P(LocalExchange, CopiesNothingAndCanBeCaptured) {
  const Queue queue = make_queue();
  Exchange exchange(Network(Communicator(), queue), std::array{Channel{0, 0, 64}});
  const Buffer result(queue, 64);
  queue.capture([&] {
    std::byte* sent = exchange.send_buffer(0);
    queue.fill(sent, std::byte{5}, 64);
    exchange.start();
    exchange.finish();
    EXPECT_EQ(exchange.receive_buffer(0), sent);
    EXPECT_NE(exchange.send_buffer(0), sent);
    queue.copy(result.data(), exchange.receive_buffer(0), 64);
  })();
  EXPECT_TRUE(exchange.local());
  EXPECT_EQ(download(queue, result), filled(64, 5));
}

INSTANTIATE_ON_EVERY_BACKEND(LocalExchange);

}  // namespace
}  // namespace quarkline
