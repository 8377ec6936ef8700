#include "quarkline/device/cpu/cpu_queue.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstring>
#include <deque>
#include <mutex>
#include <thread>
#include <utility>

#include "quarkline/device/backend.hpp"

namespace quarkline {
namespace {

/// Calls `body(offset, bytes)` for pieces of a range. One core cannot use all memory bandwidth.
template <class Body>
void in_pieces(std::size_t bytes, int threads, const Body& body) {
  constexpr std::size_t piece = std::size_t{256} << 10U;
  if (bytes <= piece || threads == 1) {
    body(0, bytes);
    return;
  }
#pragma omp parallel for schedule(static) num_threads(threads)
  for (std::size_t offset = 0; offset < bytes; offset += piece) {
    body(offset, std::min(piece, bytes - offset));
  }
}

class Flag final : public Event::Record {
 public:
  void raise() {
    raised_ = true;
    raised_.notify_all();
  }
  [[nodiscard]] bool complete() const override { return raised_; }
  void wait() const override { raised_.wait(false); }

 private:
  std::atomic<bool> raised_ = false;
};

/// On the CPU, every kind of work is a host task.
class CpuQueue : public Queue::Impl {
 public:
  using Impl::Impl;

  void copy(void* to, const void* from, std::size_t bytes) final {
    enqueue([=, threads = device().processors()] {
      in_pieces(bytes, threads, [=](std::size_t offset, std::size_t size) {
        std::memcpy(static_cast<char*>(to) + offset, static_cast<const char*>(from) + offset, size);
      });
    });
  }

  void fill(void* to, std::byte value, std::size_t bytes) final {
    enqueue([=, threads = device().processors()] {
      in_pieces(bytes, threads, [=](std::size_t offset, std::size_t size) {
        std::memset(static_cast<char*>(to) + offset, static_cast<int>(value), size);
      });
    });
  }

  void wait(const std::shared_ptr<const Event::Record>& record) final {
    enqueue([record] { record->wait(); });
  }

  void synchronize() final {
    if (const auto last = record()) last->wait();
  }

  std::function<void()> capture(const Queue& /*self*/, std::function<void()> submit) final {
    return submit;
  }

  std::function<void()> hold(const Queue& /*self*/) final {
    const auto released = std::make_shared<Flag>();
    wait(released);
    return [released] { released->raise(); };
  }
};

class InlineQueue final : public CpuQueue {
 public:
  explicit InlineQueue(const Device& device) : CpuQueue(device, QueueKind::blocking) {}

  void enqueue(std::function<void()> task) override { run(task); }
  std::shared_ptr<const Event::Record> record() override { return nullptr; }
};

class ThreadQueue final : public CpuQueue {
 public:
  explicit ThreadQueue(const Device& device)
      : CpuQueue(device, QueueKind::non_blocking), worker_([this] { work(); }) {}

  ~ThreadQueue() override {
    push(nullptr);
    worker_.join();
  }

  void enqueue(std::function<void()> task) override { push(&keep(std::move(task))); }

  std::shared_ptr<const Event::Record> record() override {
    const auto reached = std::make_shared<Flag>();
    enqueue([reached] { reached->raise(); });
    return reached;
  }

 private:
  void push(Task* task) {
    const std::scoped_lock lock(mutex_);
    pending_.push_back(task);
    arrived_.notify_one();
  }

  Task* pop() {
    std::unique_lock lock(mutex_);
    arrived_.wait(lock, [this] { return !pending_.empty(); });
    Task* task = pending_.front();
    pending_.pop_front();
    return task;
  }

  void work() {
    while (Task* task = pop()) run_kept(task);
  }

  std::mutex mutex_;
  std::condition_variable arrived_;
  std::deque<Task*> pending_;  // Null ends the thread.
  std::thread worker_;
};

}  // namespace

std::shared_ptr<Queue::Impl> make_cpu_queue(const Device& device, QueueKind kind) {
  if (kind == QueueKind::blocking) return std::make_shared<InlineQueue>(device);
  return std::make_shared<ThreadQueue>(device);
}

}  // namespace quarkline
