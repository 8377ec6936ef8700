#include "quarkline/comm/message.hpp"

#include <fmt/core.h>

#include <climits>
#include <utility>

#include "quarkline/comm/group.hpp"

namespace quarkline {

struct Message::State {
  State(Communicator ranks, const Device& device, Flow way, const Region& region, Address address,
        const Caller& caller)
      : communicator(std::move(ranks)),
        buffer(buffer_holding(device, region, caller)),
        flow(way),
        peer(address.peer) {
    const auto require = [&](bool holds, std::string_view problem) {
      if (holds) return;
      throw InputError(located(fmt::format("cannot declare a message of {} bytes with rank {}: {}",
                                           region.bytes(), peer, problem),
                               caller));
    };
    using Group = Communicator::Impl;
    require(peer >= 0 && peer < communicator.size(), "there is no such rank");
    require(address.tag >= Group::first_tag && address.tag <= Group::last_tag,
            "its tag was not reserved");
    require(region.bytes() <= INT_MAX, "MPI takes less than 2 GiB at once");
    if (region.bytes() > 0 && device.backend() == Backend::cuda &&
        buffer.space() == MemorySpace::device) {
      const std::string obstacle = communicator.impl().gpu_memory_obstacle();
      require(obstacle.empty(), "it is in GPU memory, and " + obstacle);
    }
    request = communicator.impl().declare(flow, region, peer, address.tag);
  }

  Communicator communicator;
  Buffer buffer;
  Flow flow;
  int peer;
  std::unique_ptr<Request> request;
  bool in_flight = false;
};

Message Message::send(const Communicator& communicator, const Device& device, const Region& region,
                      Address to, Caller caller) {
  return Message(std::make_unique<State>(communicator, device, Flow::send, region, to, caller));
}

Message Message::receive(const Communicator& communicator, const Device& device,
                         const Region& region, Address from, Caller caller) {
  return Message(
      std::make_unique<State>(communicator, device, Flow::receive, region, from, caller));
}

Message::Message(std::unique_ptr<State> state) : state_(std::move(state)) {}
Message::Message(Message&&) noexcept = default;

Message::~Message() {
  if (state_ && state_->in_flight) abandon(std::move(state_));
}

void Message::start() {
  state_->communicator.impl().throw_if_failed();
  if (state_->in_flight) throw InputError("a message was started while still in flight");
  state_->request->start();
  state_->in_flight = true;
}

bool Message::complete() {
  state_->communicator.impl().throw_if_failed();
  if (state_->in_flight && state_->request->test()) state_->in_flight = false;
  return !state_->in_flight;
}

void Message::wait() {
  state_->communicator.impl().wait_until([this] { return complete(); },
                                         [this] {
                                           return fmt::format(
                                               "a message {} rank {}",
                                               state_->flow == Flow::send ? "to" : "from", peer());
                                         });
}

int Message::peer() const { return state_->peer; }

}  // namespace quarkline
