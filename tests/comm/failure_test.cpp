#include "comm/every_transport.hpp"

namespace quarkline {
namespace {

using namespace std::chrono_literals;

/// Lets the other ranks make a call, while rank 1 stays away until they have given up.
void without_rank_one(const std::function<void()>& call) {
  const Communicator world = Communicator::world();
  if (world.rank() != 1) call();
  world.barrier();
}

class Failures : public TransportTest {
 protected:
  void SetUp() override {
    SKIP_WITHOUT(several_ranks());
    TransportTest::SetUp();
  }

  /// Every rank depends on rank 1, directly or through others.
  [[nodiscard]] Exchange ring_exchange() const {
    Exchange exchange(network(), std::array{shift(group(), 1, 100'000)});
    Communicator::world().barrier();  // So that no rank hears of a failure while still setting up.
    return exchange;
  }
};

void run_for_ever(Exchange& exchange) {
  while (true) {
    exchange.start();
    exchange.finish();
  }
}

TEST_P(Failures, ASilentPeerIsNamedOnEveryRank) {
  Exchange exchange = ring_exchange();
  group().set_timeout(200ms);
  without_rank_one([&] {
    EXPECT_THAT([&] { run_for_ever(exchange); },
                throws<CommError>("waited 0.2 s for an exchange", "no answer from rank 1"));
  });
}

TEST_P(Failures, AFailingPeersMessageEndsEveryWait) {
  Exchange exchange = ring_exchange();
  if (group().rank() == 1) group().fail("the disk is full");
  const auto heard = throws<CommError>("rank 1 failed: the disk is full");
  EXPECT_THAT([&] { run_for_ever(exchange); }, heard);
  EXPECT_TRUE(group().failed());
  EXPECT_THAT([&] { group().barrier(); }, heard);
  const Buffer value(queue(), sizeof(double));
  EXPECT_THAT([&] { network().sum({value.data<double>(), 1}); }, heard);
}

TEST_P(Failures, AnUnfinishedRoundDoesNotBlockDestruction) {
  std::optional<Exchange> exchange = ring_exchange();
  without_rank_one([&] {
    exchange->start();
    exchange.reset();
  });
  EXPECT_FALSE(group().failed());
}

TEST_P(Failures, PeersMustAgreeOnTheChannels) {
  const bool odd_one = group().rank() == 1;
  const auto setting_up = [&](const std::vector<Channel>& channels) {
    return [this, channels] { const Exchange exchange(network(), channels); };
  };
  EXPECT_THAT(setting_up({shift(group(), 1, odd_one ? 300 : 100)}),
              throws<InputError>("rank 0 sends 100 bytes to rank 1, which expects 300",
                                 "failure_test.cpp:"));
  EXPECT_THAT(setting_up({shift(group(), odd_one ? 0 : 1, 100)}),
              throws<InputError>("rank 0 sends to rank 1, which receives from rank 1"));
  EXPECT_THAT(setting_up({{odd_one ? -1 : group().rank(), group().rank(), 100}}),
              throws<InputError>("rank 1 names rank -1"));
  EXPECT_THAT(setting_up(std::vector(odd_one ? 2 : 1, shift(group(), 1, 100))),
              throws<InputError>("1 channels on rank 0 and 2 on rank 1"));
  EXPECT_NO_THROW(setting_up({shift(group(), 1, 100)})());
}

INSTANTIATE_ON_EVERY_TRANSPORT(Failures);

TEST(Failure, ACollectiveCallNamesTheSilentPeer) {
  SKIP_WITHOUT(several_ranks());
  const Communicator group = fresh_group();
  group.set_timeout(200ms);
  std::array values{1.0};
  without_rank_one([&] {
    EXPECT_THAT([&] { group.sum(values); },
                throws<CommError>("reduction", "no answer from rank 1"));
  });
}

TEST(Failure, RunningOutOfMemoryOnOneRankIsAnErrorOnAll) {
  const Communicator group = fresh_group();
  MemoryOptions memory;
  if (group.rank() == group.size() - 1) memory.limit = 50'000;
  const Network network(group, Queue(Device::cpu({}, memory), QueueKind::blocking));
  EXPECT_THAT([&] { Exchange(network, std::array{shift(group, 1, 100'000)}); },
              throws<OutOfMemory>("asked for"));
}

}  // namespace
}  // namespace quarkline
