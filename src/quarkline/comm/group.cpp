#include "quarkline/comm/group.hpp"

#include <fmt/format.h>

#include <mutex>
#include <thread>
#include <utility>

namespace quarkline {

void Communicator::Impl::wait_until(const std::function<bool()>& done,
                                    const std::function<std::string()>& awaited) {
  using namespace std::chrono_literals;
  using Clock = std::chrono::steady_clock;
  throw_if_failed();
  const auto began = Clock::now();
  auto listened = began;
  while (!done()) {
    // A short wait, which is the usual kind, pays for nothing but the clock.
    const auto now = Clock::now();
    if (now - began > 50us) std::this_thread::yield();
    if (now - listened < 1ms) continue;
    listened = now;
    hear_peers();
    if (now - began > timeout && !done()) time_out(awaited());
  }
}

void Communicator::Impl::hear_peers() {
  failure_ = listen();
  throw_if_failed();
}

void Communicator::Impl::time_out(const std::string& awaited) {
  // The awaited rank may itself be waiting, and a collective call does not say who is late.
  std::vector<int> silent = roll_call([this] {
    std::this_thread::yield();
    hear_peers();
  });
  constexpr std::size_t most_named = 8;
  const bool many = silent.size() > most_named;
  if (many) silent.resize(most_named);
  const std::string cause = silent.empty()
                                ? "the ranks may be making different calls"
                                : fmt::format("no answer from rank {}{}", fmt::join(silent, ", "),
                                              many ? " and more" : "");
  give_up(fmt::format("waited {:g} s for {}; {}", timeout.count(), awaited, cause));
}

void Communicator::Impl::fail(std::string_view message) noexcept {
  if (failure_) return;
  failure_ = fmt::format("rank {} failed: {}", place().rank, message);
  tell_peers(*failure_);
}

void Communicator::Impl::give_up(std::string_view message) {
  fail(message);
  throw CommError(*failure_);
}

void Communicator::Impl::throw_if_failed() const {
  if (failure_) throw CommError(*failure_);
}

void Communicator::Impl::check_arrival(int peer, std::size_t arrived, std::size_t expected) {
  if (arrived == expected) return;
  give_up(fmt::format("rank {} sent {} bytes where {} were expected", peer, arrived, expected));
}

int Communicator::Impl::reserve_tags(int count) {
  if (count < 0 || count > last_tag - first_tag) {
    throw InputError(fmt::format("cannot reserve {} message tags", count));
  }
  // Messages that come to share a tag still match, as all ranks start them in the same order.
  if (next_tag_ + count > last_tag) next_tag_ = first_tag;
  return std::exchange(next_tag_, next_tag_ + count);
}

void abandon(std::shared_ptr<void> memory) {
  static std::mutex mutex;
  static auto* const kept = new std::vector<std::shared_ptr<void>>;  // Outlives MPI_Finalize.
  const std::scoped_lock lock(mutex);
  kept->push_back(std::move(memory));
}

}  // namespace quarkline
