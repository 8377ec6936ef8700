#include "comm/every_transport.hpp"
#include "quarkline/comm/gather.hpp"
#include "quarkline/comm/loans.hpp"

namespace quarkline {
namespace {

using Networks = TransportTest;

TEST_P(Networks, BothEndsAgreeOnAnAvailableTransport) {
  const int size = group().size();
  const std::vector<Capability> capabilities = network().capabilities();
  ASSERT_EQ(capabilities.size(), all_transports.size());
  std::vector<Transport> own;
  for (int peer = 0; peer < size; ++peer) {
    const Transport transport = own.emplace_back(network().transport_to(peer));
    EXPECT_TRUE(capabilities.at(static_cast<std::size_t>(transport)).available);
    if (peer != group().rank()) {
      EXPECT_EQ(transport, GetParam().forced.value_or(transport));
    }
  }
  const std::vector<Transport> all = gather_values<Transport>(group(), own);
  for (int peer = 0; peer < size; ++peer) EXPECT_EQ(all[peer * size + group().rank()], own[peer]);
}

TEST(Loans, ABufferIsKeptUntilEveryRankHasLetGo) {
  const Communicator world = Communicator::world();
  const Queue queue(Device::cpu(), QueueKind::blocking);
  const std::size_t before = queue.device().used_bytes();
  Loans loans;
  loans.allow();
  Loans::Lease lease = loans.start(world);
  lease->emplace_back(queue, 4096);
  if (world.rank() > 0) lease.reset();
  loans.start(world);
  EXPECT_GT(queue.device().used_bytes(), before);
  lease.reset();
  loans.start(world);
  EXPECT_EQ(queue.device().used_bytes(), before);
}

TEST_P(Networks, AForcedTransportCarriesARanksMessagesToItselfIfItCan) {
  const Transport forced = GetParam().forced.value_or(Transport::local);
  EXPECT_EQ(network().transport_to(group().rank()),
            forced == Transport::ipc ? Transport::local : forced);
  EXPECT_EQ(network().local(), group().size() == 1 && forced == Transport::local);
}

TEST_P(Networks, SumsInTheOrderOfTheQueueToTheSameBits) {
  std::array values{group().rank() + 1.0, 0.1 / (group().rank() + 3)};
  const Buffer buffer(queue(), sizeof values);
  queue().copy(buffer.data(), values.data(), sizeof values);
  network().sum({buffer.data<double>(), values.size()});
  network().sum({buffer.data<double>(), values.size()});
  queue().copy(values.data(), buffer.data(), sizeof values);
  queue().wait();
  const int size = group().size();
  EXPECT_EQ(values[0], size * size * (size + 1) / 2);
  EXPECT_THAT(gather_value(group(), values[1]), testing::Each(values[1]));
}

INSTANTIATE_ON_EVERY_TRANSPORT(Networks);

TEST(Network, ASumOnOneRankDoesNotWaitForTheQueue) {
  const Queue queue(Device::cpu(), QueueKind::non_blocking);
  const Network network(Communicator(), queue);
  double value = 3;
  const ManualTrigger trigger(queue);
  network.sum({&value, 1});
  EXPECT_EQ(value, 3);
}

TEST(Network, AForcedTransportThatCannotWorkIsBadInput) {
  const Communicator group = fresh_group();
  const Queue queue(Device::cpu(), QueueKind::blocking);
  for (const Transport transport : {Transport::gpu_aware, Transport::ipc, Transport::nccl}) {
    EXPECT_THAT([&] { Network(group, queue, transport); },
                throws<InputError>(std::string(name(transport)), "not a GPU"));
  }
}

TEST(Network, TheLocalTransportDoesNotReachOtherRanks) {
  SKIP_WITHOUT(several_ranks());
  const Queue queue(Device::cpu(), QueueKind::blocking);
  EXPECT_THAT([&] { Network(fresh_group(), queue, Transport::local); },
              throws<InputError>("does not reach from rank 0 to rank 1"));
}

TEST(Network, RanksMustForceTheSameTransport) {
  SKIP_WITHOUT(several_ranks());
  const Communicator group = fresh_group();
  const Queue queue(Device::cpu(), QueueKind::blocking);
  const auto forced = group.rank() == 1 ? std::optional(Transport::staged) : std::nullopt;
  EXPECT_THAT([&] { Network(group, queue, forced); }, throws<InputError>("different transports"));
}

TEST(Network, RanksOfANodePreferIpc) {
  SKIP_WITHOUT(capability(Backend::cuda));
  const Communicator group = fresh_group();
  if (group.size_on_node() < std::max(2, group.size())) GTEST_SKIP() << "not one shared node";
  const Network network(group, Queue(rank_device(Backend::cuda, group), QueueKind::non_blocking));
  EXPECT_EQ(network.transport_to(ring(group, 1)), Transport::ipc);
}

}  // namespace
}  // namespace quarkline
