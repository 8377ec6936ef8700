#include <atomic>

#include "device/every_backend.hpp"
#include "quarkline/core/error.hpp"

namespace quarkline {
namespace {

class Events : public BackendTest {
 protected:
  void SetUp() override {
    BackendTest::SetUp();
    if (IsSkipped()) return;
    SKIP_WITHOUT(ManualTrigger::capability(device()));
  }
};

Event recorded_in(const Queue& queue) {
  Event event;
  queue.record(event);
  return event;
}

TEST_P(Events, ANewEventIsComplete) {
  const Event event;
  EXPECT_TRUE(event.complete());
  event.wait();
  const Queue queue = make_queue();
  queue.wait(event);
  queue.wait();
}

TEST_P(Events, IsIncompleteWhileQueued) {
  const Queue queue = make_queue();
  ManualTrigger trigger(queue);
  const Event event = recorded_in(queue);
  EXPECT_FALSE(event.complete());
  trigger.release();
  event.wait();
  EXPECT_TRUE(event.complete());
}

TEST_P(Events, RecordingAgainWithoutAWaiterNamesTheLatestRecord) {
  const Queue queue = make_queue();
  Event event;
  ManualTrigger first(queue);
  queue.record(event);
  const Event after_first = recorded_in(queue);
  ManualTrigger second(queue);
  queue.record(event);

  first.release();
  after_first.wait();
  EXPECT_FALSE(event.complete());
  second.release();
  event.wait();
  EXPECT_TRUE(event.complete());
}

TEST_P(Events, RecordingAgainDoesNotHoldBackAnEarlierWaiter) {
  const Queue queue = make_queue();
  const Queue waiter = make_queue();
  Event event;
  ManualTrigger first(queue);
  queue.record(event);
  waiter.wait(event);
  const Event waited = recorded_in(waiter);
  const ManualTrigger second(queue);
  queue.record(event);

  EXPECT_FALSE(waited.complete());
  first.release();
  waited.wait();
  EXPECT_FALSE(event.complete());
}

TEST_P(Events, WaitingForAFinishedEventIgnoresALaterRecord) {
  const Queue queue = make_queue();
  const Queue waiter = make_queue();
  Event event = recorded_in(queue);
  event.wait();

  ManualTrigger before_the_wait(waiter);
  waiter.wait(event);
  const ManualTrigger trigger(queue);
  queue.record(event);
  before_the_wait.release();
  waiter.wait();
  EXPECT_FALSE(event.complete());
}

TEST_P(Events, TwoRecordsEachReleaseTheirOwnWaiter) {
  const Queue queue = make_queue();
  const Queue first_waiter = make_queue();
  const Queue second_waiter = make_queue();
  Event event;
  ManualTrigger first(queue);
  queue.record(event);
  first_waiter.wait(event);
  ManualTrigger second(queue);
  queue.record(event);
  second_waiter.wait(event);
  const Event first_waited = recorded_in(first_waiter);
  const Event second_waited = recorded_in(second_waiter);

  EXPECT_FALSE(first_waited.complete());
  first.release();
  first_waited.wait();
  EXPECT_FALSE(second_waited.complete());
  second.release();
  second_waited.wait();
  EXPECT_TRUE(event.complete());
}

TEST_P(Events, ALaterRecordThatFinishesFirstDoesNotReleaseAnEarlierWaiter) {
  const Queue slow = make_queue();
  const Queue fast = make_queue();
  const Queue waiter = make_queue();
  Event event;
  ManualTrigger trigger(slow);
  slow.record(event);
  waiter.wait(event);
  const Event waited = recorded_in(waiter);

  fast.record(event);
  event.wait();
  EXPECT_FALSE(waited.complete());
  trigger.release();
  waited.wait();
  EXPECT_TRUE(event.complete());
}

TEST_P(Events, OrdersWorkAcrossBackEnds) {
  const Queue queue = make_queue();
  const Queue on_cpu(Device::cpu(), QueueKind::non_blocking);
  std::atomic<int> value = 1;
  ManualTrigger trigger(on_cpu);
  on_cpu.enqueue([&] { value += 2; });
  queue.wait(recorded_in(on_cpu));
  queue.enqueue([&] { value = value * 10; });
  on_cpu.wait(recorded_in(queue));
  on_cpu.enqueue([&] { value += 4; });
  EXPECT_EQ(value, 1);
  trigger.release();
  on_cpu.wait();
  EXPECT_EQ(value, 34);
}

TEST_P(Events, DestroyingATriggerReleasesIt) {
  const Queue queue = make_queue();
  std::atomic<bool> ran = false;
  {
    const ManualTrigger trigger(queue);
    queue.enqueue([&] { ran = true; });
    EXPECT_FALSE(ran);
  }
  queue.wait();
  EXPECT_TRUE(ran);
}

TEST_P(Events, ABlockingQueueRefusesATrigger) {
  const Queue queue(device(), QueueKind::blocking);
  EXPECT_THAT([&] { const ManualTrigger trigger(queue); }, throws<InputError>("non-blocking"));
}

TEST_P(Events, HostMemoryIsNotHandedOutWhileQueuedWorkUsesIt) {
  const Queue queue = make_queue();
  const Buffer result(queue, 64);
  Buffer source(queue, 64, MemorySpace::pinned);
  const std::byte* address = source.data();
  std::fill_n(source.data(), 64, std::byte{1});

  ManualTrigger trigger(queue);
  queue.copy(result.data(), address, 64);
  source = {};
  const Buffer next(queue, 64, MemorySpace::pinned);
  EXPECT_NE(next.data(), address);
  std::fill_n(next.data(), 64, std::byte{2});
  trigger.release();
  EXPECT_EQ(download(queue, result), filled(64, 1));
}

TEST_P(Events, AnotherQueueDoesNotGetMemoryThatQueuedWorkUses) {
  const Queue queue = make_queue();
  Buffer buffer(queue, 64);
  const std::byte* address = buffer.data();
  const Queue other = make_queue();
  const ManualTrigger trigger(queue);
  buffer = {};
  EXPECT_NE(Buffer(other, 64).data(), address);
}

INSTANTIATE_ON_EVERY_BACKEND(Events);

}  // namespace
}  // namespace quarkline
