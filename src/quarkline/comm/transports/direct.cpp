// MPI on the exchange's own buffers, with no copy: in host memory, or on a GPU if MPI takes that.

#include "quarkline/comm/group.hpp"
#include "quarkline/comm/transports/route.hpp"

namespace quarkline {
namespace {

class DirectCarrier final : public Carrier {
 public:
  DirectCarrier(const Endpoint& endpoint, const Traffic& traffic)
      : rank_(endpoint.communicator.rank()) {
    for (int slot = 0; slot < slots; ++slot) {
      for (const Lane& lane : traffic.sends) {
        sends_.at(slot).push_back(Message::send(endpoint.communicator, endpoint.device(),
                                                lane.slot(slot), lane.address, traffic.caller));
      }
      for (const Lane& lane : traffic.receives) {
        receives_.at(slot).push_back(Message::receive(endpoint.communicator, endpoint.device(),
                                                      lane.slot(slot), lane.address,
                                                      traffic.caller));
      }
    }
  }

  void start(int slot, const Event& packed) override {
    slot_ = slot;
    packed_ = packed;
    sent_ = false;
    for (Message& receive : receives_.at(slot)) receive.start();
    send_if_packed();
  }

  std::optional<int> advance() override {
    send_if_packed();
    if (!sent_) return rank_;
    for (auto* messages : {&receives_, &sends_}) {
      for (Message& message : messages->at(slot_)) {
        if (!message.complete()) return message.peer();
      }
    }
    return std::nullopt;
  }

 private:
  void send_if_packed() {
    if (sent_ || !packed_.complete()) return;
    for (Message& send : sends_.at(slot_)) send.start();
    sent_ = true;
  }

  int rank_;
  std::array<std::vector<Message>, slots> sends_;
  std::array<std::vector<Message>, slots> receives_;
  int slot_ = 0;
  Event packed_;
  bool sent_ = false;
};

class GpuAwareRoute final : public Route {
 public:
  using Route::Route;

  [[nodiscard]] std::string obstacle() const override {
    if (!endpoint().on_gpu()) return "the device is not a GPU";
    return endpoint().communicator.impl().gpu_memory_obstacle();
  }
  std::unique_ptr<Carrier> carry(const Traffic& traffic) override {
    return direct_carrier(endpoint(), traffic);
  }
};

}  // namespace

std::unique_ptr<Carrier> direct_carrier(const Endpoint& endpoint, const Traffic& traffic) {
  return std::make_unique<DirectCarrier>(endpoint, traffic);
}

std::unique_ptr<Route> gpu_aware_route(const Endpoint& endpoint) {
  return std::make_unique<GpuAwareRoute>(endpoint);
}

}  // namespace quarkline
