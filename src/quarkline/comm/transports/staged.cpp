// MPI on host memory. A GPU's messages pass through pinned copies, each as soon as it is ready.

#include <utility>

#include "quarkline/comm/transports/route.hpp"

namespace quarkline {
namespace {

class StagedCarrier final : public Carrier {
 public:
  StagedCarrier(const Endpoint& endpoint, const Traffic& traffic, Queue outbound, Queue inbound)
      : compute_(endpoint.compute), outbound_(std::move(outbound)), inbound_(std::move(inbound)) {
    const auto stage = [&](const Lane& lane, auto declare) {
      const Buffer pinned(compute_, lane.bytes, MemorySpace::pinned);
      return Staged{lane, pinned,
                    declare(endpoint.communicator, endpoint.device(), {pinned.data(), lane.bytes},
                            lane.address, traffic.caller)};
    };
    // A round's last copy to the device may still run when the next round's receives are posted.
    for (int slot = 0; slot < slots; ++slot) {
      for (const Lane& lane : traffic.receives) {
        receives_.at(slot).push_back(stage(lane, Message::receive));
      }
    }
    for (const Lane& lane : traffic.sends) sends_.push_back(stage(lane, Message::send));
  }

  void start(int slot, const Event& packed) override {
    slot_ = slot;
    for (Staged& receive : receives_.at(slot)) {
      receive.message.start();
      receive.passed_on = false;
    }
    outbound_.wait(packed);
    for (Staged& send : sends_) {
      outbound_.copy(send.pinned.data(), send.lane.slot(slot).data, send.lane.bytes);
      outbound_.record(send.copied);
      send.passed_on = false;
    }
  }

  std::optional<int> advance() override {
    std::optional<int> awaited;
    for (Staged& send : sends_) {
      if (!send.passed_on && send.copied.complete()) {
        send.message.start();
        send.passed_on = true;
      }
      if (!send.passed_on || !send.message.complete()) awaited = send.message.peer();
    }
    for (Staged& receive : receives_.at(slot_)) {
      if (!receive.passed_on && receive.message.complete()) {
        inbound_.copy(receive.lane.slot(slot_).data, receive.pinned.data(), receive.lane.bytes);
        inbound_.record(receive.copied);
        receive.passed_on = true;
      }
      if (!receive.passed_on) awaited = receive.message.peer();
    }
    if (awaited) return awaited;
    for (const Staged& receive : receives_.at(slot_)) compute_.wait(receive.copied);
    return std::nullopt;
  }

 private:
  struct Staged {
    Lane lane;
    Buffer pinned;
    Message message;
    Event copied;
    bool passed_on = false;  ///< From the copy to MPI, or from MPI to the copy.
  };

  Queue compute_;
  Queue outbound_;
  Queue inbound_;
  std::vector<Staged> sends_;
  std::array<std::vector<Staged>, slots> receives_;
  int slot_ = 0;
};

class StagedRoute final : public Route {
 public:
  StagedRoute(const Endpoint& endpoint, bool copies) : Route(endpoint), copies_(copies) {}

  [[nodiscard]] std::string obstacle() const override { return {}; }

  std::unique_ptr<Carrier> carry(const Traffic& traffic) override {
    if (!copies_) return direct_carrier(endpoint(), traffic);
    if (!outbound_) outbound_ = endpoint().transfer_queue();
    if (!inbound_) inbound_ = endpoint().transfer_queue();
    return std::make_unique<StagedCarrier>(endpoint(), traffic, *outbound_, *inbound_);
  }

 private:
  bool copies_;
  std::optional<Queue> outbound_;
  std::optional<Queue> inbound_;
};

}  // namespace

std::unique_ptr<Route> staged_route(const Endpoint& endpoint, bool copy_through_host) {
  return std::make_unique<StagedRoute>(endpoint, copy_through_host);
}

}  // namespace quarkline
