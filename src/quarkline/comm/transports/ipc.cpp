// CUDA IPC: the sender copies straight into the receiver's GPU memory. Empty MPI messages say that
// a buffer is free and that it is full, so no GPU ever waits for another process.

#include <set>
#include <utility>

#include "quarkline/comm/group.hpp"
#include "quarkline/comm/transports/route.hpp"
#include "quarkline/device/cuda/ipc_memory.hpp"

namespace quarkline {
namespace {

/// The tag for what goes against the direction of a lane.
Address upstream(const Lane& lane) { return {lane.address.peer, lane.address.tag + 1}; }

class IpcCarrier final : public Carrier {
 public:
  IpcCarrier(const Endpoint& endpoint, const Traffic& traffic, Queue transfer)
      : device_(endpoint.device()), transfer_(std::move(transfer)) {
    const auto declare = [&](auto kind, const Region& region, Address address) {
      return kind(endpoint.communicator, device_, region, address, traffic.caller);
    };
    for (const Lane& lane : traffic.receives) {
      const Buffer handle(endpoint.compute, sizeof(IpcHandle), MemorySpace::host);
      *handle.data<IpcHandle>() = export_memory(lane.buffer);
      introductions_.push_back(
          declare(Message::send, {handle.data(), handle.size()}, upstream(lane)));
      inboxes_.push_back({.free = declare(Message::send, {}, upstream(lane)),
                          .full = declare(Message::receive, {}, lane.address)});
    }
    for (const Lane& lane : traffic.sends) {
      const Buffer handle(endpoint.compute, sizeof(IpcHandle), MemorySpace::host);
      introductions_.push_back(
          declare(Message::receive, {handle.data(), handle.size()}, upstream(lane)));
      outboxes_.push_back({.lane = lane,
                           .handle = handle,
                           .free = declare(Message::receive, {}, upstream(lane)),
                           .full = declare(Message::send, {}, lane.address)});
    }
  }

  void connect() override {
    for (Message& message : introductions_) message.start();
    for (Message& message : introductions_) message.wait();
    for (Outbox& outbox : outboxes_) {
      outbox.target = import_memory(device_, *outbox.handle.data<IpcHandle>());
    }
  }

  void start(int slot, const Event& packed) override {
    slot_ = slot;
    transfer_.wait(packed);
    for (Inbox& inbox : inboxes_) {
      inbox.full.start();
      inbox.free.start();
    }
    for (Outbox& outbox : outboxes_) {
      outbox.free.start();
      outbox.stage = Stage::asking;
    }
  }

  std::optional<int> advance() override {
    std::optional<int> awaited;
    for (Outbox& outbox : outboxes_) {
      if (!deliver(outbox)) awaited = outbox.full.peer();
    }
    for (Inbox& inbox : inboxes_) {
      if (!inbox.free.complete() || !inbox.full.complete()) awaited = inbox.full.peer();
    }
    return awaited;
  }

 private:
  enum class Stage : std::uint8_t { asking, copying, telling };
  struct Inbox {
    Message free;
    Message full;
  };
  struct Outbox {
    Lane lane;
    Buffer handle;
    Message free;
    Message full;
    std::shared_ptr<void> target;  ///< The buffer of the peer's lane.
    Event copied;
    Stage stage = Stage::asking;
  };

  bool deliver(Outbox& outbox) {
    const Lane& lane = outbox.lane;
    if (outbox.stage == Stage::asking && outbox.free.complete()) {
      transfer_.copy(static_cast<std::byte*>(outbox.target.get()) + slot_ * lane.stride(),
                     lane.slot(slot_).data, lane.bytes);
      transfer_.record(outbox.copied);
      outbox.stage = Stage::copying;
    }
    if (outbox.stage == Stage::copying && outbox.copied.complete()) {
      outbox.full.start();
      outbox.stage = Stage::telling;
    }
    return outbox.stage == Stage::telling && outbox.full.complete();
  }

  Device device_;
  Queue transfer_;
  std::vector<Message> introductions_;
  std::vector<Inbox> inboxes_;
  std::vector<Outbox> outboxes_;
  int slot_ = 0;
};

class IpcRoute final : public Route {
 public:
  using Route::Route;

  [[nodiscard]] std::string obstacle() const override {
    if (!endpoint().on_gpu()) return "the device is not a GPU";
    std::set<int> nodes;
    for (const Peer& peer : endpoint().peers) nodes.insert(peer.node);
    return nodes.size() < endpoint().peers.size() ? "" : "no two ranks share a node";
  }

  // A process cannot map its own memory.
  [[nodiscard]] bool reaches(int peer) const override {
    const int rank = endpoint().communicator.rank();
    return peer != rank && endpoint().peers.at(peer).node == endpoint().peers.at(rank).node;
  }

  void open() override { endpoint().communicator.impl().loans.allow(); }

  std::unique_ptr<Carrier> carry(const Traffic& traffic) override {
    if (!transfer_) transfer_ = endpoint().transfer_queue();
    return std::make_unique<IpcCarrier>(endpoint(), traffic, *transfer_);
  }

 private:
  std::optional<Queue> transfer_;
};

}  // namespace

std::unique_ptr<Route> ipc_route(const Endpoint& endpoint) {
  return std::make_unique<IpcRoute>(endpoint);
}

}  // namespace quarkline
