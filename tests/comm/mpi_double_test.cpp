#include "comm/mpi_double.hpp"

#include "comm/ranks.hpp"

namespace quarkline {
namespace {

/// On the CPU, the staged transport hands MPI its buffers just as the GPU-aware one does.
class DirectMpi : public BackendTest {
 protected:
  void SetUp() override {
    SKIP_WITHOUT(several_ranks());
    BackendTest::SetUp();
    if (!IsSkipped()) mpi_double().gpu_queue = Queue(device(), QueueKind::blocking);
  }
  void TearDown() override { mpi_double() = {}; }

  [[nodiscard]] static Transport direct() {
    return GetParam() == Backend::cuda ? Transport::gpu_aware : Transport::staged;
  }
};

TEST_P(DirectMpi, GetsDevicePointersOnlyOnceTheyArePacked) {
  SKIP_WITHOUT(ManualTrigger::capability(device()));
  const Communicator group = fresh_group();
  const Queue queue = make_queue();
  Exchange exchange(Network(group, queue, direct()), std::array{shift(group, 1, 50'000)});
  queue.fill(exchange.send_buffer(0), std::byte{}, 50'000);  // A first use may load a kernel.
  for (int round = 0; round < 4; ++round) {
    const int sent = mpi_double().gpu_messages;
    ManualTrigger trigger(queue);
    queue.fill(exchange.send_buffer(0), static_cast<std::byte>(10 * round + group.rank()), 50'000);
    exchange.start();
    EXPECT_EQ(mpi_double().gpu_messages, sent);
    trigger.release();
    exchange.finish();
    EXPECT_EQ(mpi_double().gpu_messages, sent + 1);
    EXPECT_TRUE(download(queue, exchange.receive_buffer(0), 50'000) ==
                filled(50'000, 10 * round + ring(group, -1)));
  }
}

TEST_P(DirectMpi, IsRefusedIfItDamagesThePattern) {
  const Communicator group = fresh_group();
  mpi_double().damages_gpu_messages = group.rank() == 1;
  EXPECT_THAT([&] { Network(group, make_queue(), direct()); },
              throws<InputError>("a test pattern from rank 1", "damaged"));
}

TEST_P(DirectMpi, IsNotChosenIfItDamagesThePatternOrMakesNoClaim) {
  if (GetParam() == Backend::cpu) GTEST_SKIP() << "the CPU has no other transport";
  const Communicator group = fresh_group();
  const auto verdict = [&] {
    const Network network(group, make_queue());
    return network.capabilities().at(static_cast<std::size_t>(Transport::gpu_aware)).reason;
  };
  EXPECT_EQ(verdict(), "");
  mpi_double().damages_gpu_messages = true;
  if (cuda_device_count() == 1) {
    EXPECT_THAT(verdict(), testing::HasSubstr("damaged"));
  }
  mpi_double() = {};
  EXPECT_THAT(verdict(), testing::HasSubstr("does not say"));
}

INSTANTIATE_ON_EVERY_BACKEND(DirectMpi);

}  // namespace
}  // namespace quarkline
