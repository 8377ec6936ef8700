#include <atomic>
#include <numeric>
#include <stdexcept>

#include "device/every_backend.hpp"
#include "quarkline/core/error.hpp"

namespace quarkline {
namespace {

using Queues = BackendTest;
constexpr std::array both_kinds{QueueKind::blocking, QueueKind::non_blocking};

TEST_P(Queues, RunsTasksInOrder) {
  const Queue queue = make_queue();
  std::vector<int> order;
  for (int task = 0; task < 100; ++task) queue.enqueue([&order, task] { order.push_back(task); });
  queue.wait();
  std::vector<int> expected(100);
  std::ranges::iota(expected, 0);
  EXPECT_EQ(order, expected);
}

TEST_P(Queues, ABlockingQueueFinishesWorkBeforeItReturns) {
  const Queue queue(device(), QueueKind::blocking);
  std::atomic<bool> ran = false;
  queue.enqueue([&] { ran = true; });
  EXPECT_TRUE(ran);
  Event event;
  queue.record(event);
  EXPECT_TRUE(event.complete());
}

TEST_P(Queues, DestroyingAQueueFinishesItsWork) {
  int count = 0;
  {
    const Queue queue = make_queue();
    const Buffer captured(queue, 8, MemorySpace::pinned);
    for (int task = 0; task < 100; ++task) queue.enqueue([&count, captured] { ++count; });
  }
  EXPECT_EQ(count, 100);
}

TEST_P(Queues, TheFirstErrorOfATaskReachesTheNextWait) {
  for (const QueueKind kind : both_kinds) {
    const Queue queue(device(), kind);
    bool ran_on = false;
    queue.enqueue([] { throw std::domain_error("first"); });
    queue.enqueue([] { throw std::runtime_error("second"); });
    queue.enqueue([&] { ran_on = true; });
    EXPECT_THAT([&] { queue.wait(); }, throws<std::domain_error>("first"));
    EXPECT_TRUE(ran_on);
    EXPECT_NO_THROW(queue.wait());
  }
}

TEST_P(Queues, CopiesAndFillsInEverySpace) {
  constexpr std::size_t bytes = (1U << 20U) + 3;
  for (const QueueKind kind : both_kinds) {
    const Queue queue(device(), kind);
    int value = 0;
    for (const MemorySpace from : all_memory_spaces) {
      for (const MemorySpace to : all_memory_spaces) {
        const Buffer source(queue, bytes, from);
        const Buffer target(queue, bytes, to);
        queue.fill(source.data(), static_cast<std::byte>(++value), bytes);
        queue.copy(target.data(), source.data(), bytes);
        EXPECT_TRUE(download(queue, target) == filled(bytes, value))
            << name(from) << " to " << name(to);
      }
    }
  }
}

TEST_P(Queues, ACaptureRunsOnlyWhenCalled) {
  for (const QueueKind kind : both_kinds) {
    const Queue queue(device(), kind);
    const Buffer source(queue, 16);
    const Buffer target(queue, 16);
    queue.fill(source.data(), std::byte{1}, 16);
    queue.fill(target.data(), std::byte{0}, 16);
    const auto copy = queue.capture([&] { queue.copy(target.data(), source.data(), 16); });
    EXPECT_EQ(download(queue, target), filled(16, 0));
    for (const int value : {2, 3}) {
      queue.fill(source.data(), static_cast<std::byte>(value), 16);
      copy();
      EXPECT_EQ(download(queue, target), filled(16, value));
    }
  }
}

TEST_P(Queues, WorksOnAfterACaptureThatThrows) {
  const Queue queue = make_queue();
  const Buffer buffer(queue, 16);
  const auto submit = [&] {
    queue.fill(buffer.data(), std::byte{1}, 16);
    throw InputError("planted");
  };
  EXPECT_THAT([&] { queue.capture(submit)(); }, throws<InputError>("planted"));
  queue.fill(buffer.data(), std::byte{2}, 16);
  EXPECT_EQ(download(queue, buffer), filled(16, 2));
}

INSTANTIATE_ON_EVERY_BACKEND(Queues);

TEST(CudaQueue, RefusesWhatAGraphCannotReplay) {
  SKIP_WITHOUT(capability(Backend::cuda));
  const Queue queue(Device::cuda(), QueueKind::non_blocking);
  const auto capturing = [&](const std::function<void()>& submit) {
    return [&queue, submit] { queue.capture(submit)(); };
  };
  EXPECT_THAT(capturing([&] { queue.wait(); }), throws<InputError>("cannot wait"));
  EXPECT_THAT(capturing([&] { queue.enqueue([] {}); }), throws<InputError>("host task"));
  EXPECT_THAT(capturing([&] { const Buffer buffer(queue, 8); }), throws<InputError>("allocate"));
}

TEST(CudaQueue, ReportsAnErrorOfTheDriver) {
  SKIP_WITHOUT(capability(Backend::cuda));
  const Queue queue(Device::cuda(), QueueKind::non_blocking);
  const Buffer buffer(queue, 16);
  EXPECT_THAT([&] { queue.fill(buffer.data(), std::byte{}, std::size_t{1} << 40U); },
              throws<DeviceError>("CUDA failed to fill"));
  EXPECT_NO_THROW(queue.launched());
}

}  // namespace
}  // namespace quarkline
