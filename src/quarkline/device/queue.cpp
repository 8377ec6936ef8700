#include "quarkline/device/queue.hpp"

#include <algorithm>
#include <utility>

#include "quarkline/device/backend.hpp"

namespace quarkline {

Queue::Queue(const Device& device, QueueKind kind, QueuePriority priority)
    : impl_(device.impl().make_queue(device, kind, priority)) {}

const Device& Queue::device() const { return impl_->device(); }
QueueKind Queue::kind() const { return impl_->kind(); }

void Queue::copy(void* to, const void* from, std::size_t bytes) const {
  if (bytes > 0) impl_->copy(to, from, bytes);
}

void Queue::fill(void* to, std::byte value, std::size_t bytes) const {
  if (bytes > 0) impl_->fill(to, value, bytes);
}

void Queue::enqueue(std::function<void()> task) const { impl_->enqueue(std::move(task)); }
void Queue::record(Event& event) const { event.record_ = impl_->record(); }

void Queue::wait(const Event& event) const {
  if (event.record_) impl_->wait(event.record_);
}

void Queue::wait() const { impl_->finish(); }

std::function<void()> Queue::capture(std::function<void()> submit) const {
  return impl_->capture(*this, std::move(submit));
}

void* Queue::native_handle() const { return impl_->native_handle(); }
void Queue::launched() const { impl_->launched(); }

void Queue::Impl::finish() {
  synchronize();
  drop_done_tasks();
  const std::scoped_lock lock(mutex_);
  if (first_error_) std::rethrow_exception(std::exchange(first_error_, nullptr));
}

Queue::Impl::Task& Queue::Impl::keep(std::function<void()> body) {
  drop_done_tasks();
  const std::scoped_lock lock(mutex_);
  return tasks_.emplace_back(this, std::move(body));
}

void Queue::Impl::run_kept(void* task) noexcept {
  Task& kept = *static_cast<Task*>(task);
  kept.queue->run(kept.body);
  kept.done = true;
}

void Queue::Impl::run(const std::function<void()>& task) noexcept {
  try {
    task();
  } catch (...) {
    const std::scoped_lock lock(mutex_);
    if (!first_error_) first_error_ = std::current_exception();
  }
}

void Queue::Impl::drop_done_tasks() {
  std::list<Task> done;  // Destroyed after the lock is released: a task's captures may submit work.
  const std::scoped_lock lock(mutex_);
  const auto pending = std::ranges::find_if(tasks_, [](const Task& task) { return !task.done; });
  done.splice(done.end(), tasks_, tasks_.begin(), pending);
}

}  // namespace quarkline
