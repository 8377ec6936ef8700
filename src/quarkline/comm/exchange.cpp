#include "quarkline/comm/exchange.hpp"

#include <fmt/core.h>

#include <limits>
#include <map>
#include <utility>
#include <vector>

#include "quarkline/comm/exchange_checks.hpp"
#include "quarkline/comm/group.hpp"
#include "quarkline/comm/routing.hpp"
#include "quarkline/device/backend.hpp"

namespace quarkline {

// Two slots are enough. A round ends only when its sends have left, so its send buffers are free.
// It also ends only when the work queued before its start is done, and that includes all readers of
// the round before it: so the next round, which has their slot, can receive from its start on.
class Exchange::Impl {
 public:
  Impl(Network network, std::span<const Channel> channels, const Caller& caller)
      : network_(std::move(network)) {
    const Communicator& communicator = network_.communicator();
    const int first_tag = communicator.reserve_tags(Lane::tags * static_cast<int>(channels.size()));
    lease_ = communicator.impl().loans.start(communicator);
    communicator.together([&] { declare(channels, first_tag, caller); });
    communicator.together([&] {
      for (const auto& carrier : carriers_) carrier->connect();
    });
  }

  [[nodiscard]] std::byte* send_buffer(int channel) const {
    return lane(sends_, channel).slot(next_slot_).data;
  }
  [[nodiscard]] std::byte* receive_buffer(int channel) const {
    return lane(receives_, channel).slot(received_slot_).data;
  }
  [[nodiscard]] bool local() const { return carriers_.empty(); }
  [[nodiscard]] bool in_flight() const { return started_ && !local(); }

  void start() {
    if (!local()) network_.communicator().impl().throw_if_failed();
    if (started_) throw InputError("an exchange was started twice without finish()");
    if (!local() && network_.compute_queue().impl().capturing()) {
      throw InputError("cannot send messages while a queue is captured");
    }
    started_ = true;
    const int slot = std::exchange(next_slot_, 1 - next_slot_);
    if (local()) return;
    network_.compute_queue().record(packed_);
    for (const auto& carrier : carriers_) carrier->start(slot, packed_);
  }

  void finish() {
    if (!started_) throw InputError("an exchange was finished without start()");
    if (!local()) wait();
    started_ = false;
    received_slot_ = 1 - next_slot_;
  }

  void cancel() noexcept {
    for (const auto& carrier : carriers_) carrier->cancel();
  }

 private:
  static const Lane& lane(const std::vector<Lane>& lanes, int channel) {
    if (channel < 0 || std::cmp_greater_equal(channel, lanes.size())) {
      throw InputError(
          fmt::format("an exchange of {} channels has no channel {}", lanes.size(), channel));
    }
    return lanes[channel];
  }

  Lane make_lane(Address address, std::size_t bytes, const Caller& caller) const {
    if (bytes > std::numeric_limits<std::size_t>::max() / 4) {
      throw InputError(located(fmt::format("a channel cannot carry {} bytes", bytes), caller));
    }
    const Queue& queue = network_.compute_queue();
    Lane lane{.address = address, .bytes = bytes};
    lane.buffer = Buffer(queue, slots * lane.stride());
    for (int slot = 0; slot < slots; ++slot)
      buffer_holding(queue.device(), lane.slot(slot), caller);
    return lane;
  }

  void declare(std::span<const Channel> channels, int tag, const Caller& caller) {
    std::map<Transport, Traffic> traffic;
    for (const auto& [send_to, receive_from, bytes] : channels) {
      const Transport out = network_.transport_to(send_to);
      const Transport in = network_.transport_to(receive_from);
      sends_.push_back(make_lane({send_to, tag}, bytes, caller));
      receives_.push_back(in == Transport::local ? sends_.back()
                                                 : make_lane({receive_from, tag}, bytes, caller));
      tag += Lane::tags;
      if (bytes == 0) continue;
      traffic[out].sends.push_back(sends_.back());
      traffic[in].receives.push_back(receives_.back());
      if (in == Transport::ipc) lease_->push_back(receives_.back().buffer);
    }
    for (auto& [transport, lanes] : traffic) {
      lanes.caller = caller;
      if (auto carrier = network_.impl().routes.at(transport)->carry(lanes)) {
        carriers_.push_back(std::move(carrier));
      }
    }
  }

  void wait() {
    std::vector<Carrier*> busy;
    busy.reserve(carriers_.size());
    for (const auto& carrier : carriers_) busy.push_back(carrier.get());
    int awaited = network_.communicator().rank();
    const auto done = [&] {
      std::erase_if(busy, [&](Carrier* carrier) {
        const std::optional<int> peer = carrier->advance();
        awaited = peer.value_or(awaited);
        return !peer;
      });
      return busy.empty() && packed_.complete();
    };
    try {
      network_.communicator().impl().wait_until(done, [&] {
        return fmt::format("an exchange with rank {} by the {} transport", awaited,
                           name(network_.transport_to(awaited)));
      });
    } catch (const Error&) {
      cancel();
      throw;
    }
  }

  Network network_;
  Loans::Lease lease_;  // Outlives the carriers, which hold the mappings.
  std::vector<Lane> sends_;
  std::vector<Lane> receives_;
  std::vector<std::unique_ptr<Carrier>> carriers_;
  Event packed_;
  int next_slot_ = 0;
  int received_slot_ = 1;
  bool started_ = false;
};

Exchange::Exchange(const Network& network, std::span<const Channel> channels, Caller caller) {
  check_agreement(network.communicator(), channels, caller);
  impl_.reset(new Impl(network, channels, caller));
  check_delivery(network, channels, *this);
}

Exchange::Exchange(Exchange&&) noexcept = default;
Exchange& Exchange::operator=(Exchange&&) noexcept = default;
Exchange::~Exchange() = default;

// Waiting for an unfinished round could hang, and a peer may yet write to its buffers.
void Exchange::Retire::operator()(Impl* impl) const noexcept {
  std::unique_ptr<Impl> owned(impl);
  if (!owned->in_flight()) return;
  owned->cancel();
  abandon(std::move(owned));
}

std::byte* Exchange::send_buffer(int channel) const { return impl_->send_buffer(channel); }
void Exchange::start() { impl_->start(); }
void Exchange::finish() { impl_->finish(); }
const std::byte* Exchange::receive_buffer(int channel) const {
  return impl_->receive_buffer(channel);
}
bool Exchange::local() const { return impl_->local(); }

}  // namespace quarkline
