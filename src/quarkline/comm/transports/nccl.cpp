// NCCL, for messages and sums. Its kernels wait for a peer without limit, so the host watches each
// to its end, and the compute queue is never left waiting for another rank.

#include <set>
#include <utility>

#include "quarkline/comm/group.hpp"
#include "quarkline/comm/transports/nccl_library.hpp"
#include "quarkline/comm/transports/route.hpp"

namespace quarkline {
namespace {

class NcclRoute final : public Route {
 public:
  using Route::Route;
  ~NcclRoute() override { close(); }

  [[nodiscard]] std::string obstacle() const override {
    if (!endpoint().on_gpu()) return "the device is not a GPU";
    std::set<decltype(Peer::gpu)> gpus;
    for (const Peer& peer : endpoint().peers) gpus.insert(peer.gpu);
    if (gpus.size() < endpoint().peers.size()) return "NCCL needs a GPU for each rank";
    return Nccl::library().obstacle;
  }

  void open() override {
    const Nccl& nccl = Nccl::library();
    const Communicator& ranks = endpoint().communicator;
    Nccl::UniqueId id{};
    ranks.together([&] {
      transfer_ = endpoint().transfer_queue();
      if (ranks.rank() == 0) nccl.check(nccl.get_unique_id(&id), "start");
    });
    ranks.broadcast(std::as_writable_bytes(std::span(&id, 1)));
    ranks.together([&] {
      endpoint().device().activate();
      nccl.check(nccl.comm_init_rank(&comm_, ranks.size(), id, ranks.rank()), "connect the ranks");
    });
  }

  std::unique_ptr<Carrier> carry(const Traffic& traffic) override;

  void sum(std::span<double> values) override {
    const Nccl& nccl = Nccl::library();
    const Queue& queue = endpoint().compute;
    nccl.check(nccl.all_reduce(values.data(), values.data(), values.size(), Nccl::float64,
                               Nccl::sum, comm(), queue.native_handle()),
               "sum");
    Event summed;
    queue.record(summed);
    try {
      endpoint().communicator.impl().wait_until([&] { return reached(summed); },
                                                [] { return "a sum by NCCL"; });
    } catch (const Error&) {
      close();
      throw;
    }
  }

  /// Queues one round of messages, and returns the event of its end.
  Event transfer(const Traffic& traffic, int slot, const Event& packed) {
    const Nccl& nccl = Nccl::library();
    const Nccl::Comm ranks = comm();
    const Nccl::Stream stream = transfer_->native_handle();
    transfer_->wait(packed);
    // The group's end reports any error inside it.
    nccl.group_start();
    for (const Lane& lane : traffic.sends) {
      nccl.send(lane.slot(slot).data, lane.bytes, Nccl::int8, lane.address.peer, ranks, stream);
    }
    for (const Lane& lane : traffic.receives) {
      nccl.recv(lane.slot(slot).data, lane.bytes, Nccl::int8, lane.address.peer, ranks, stream);
    }
    nccl.check(nccl.group_end(), "start messages");
    Event done;
    transfer_->record(done);
    return done;
  }

  bool reached(const Event& event) {
    const Nccl& nccl = Nccl::library();
    int status = 0;
    nccl.check(nccl.comm_get_async_error(comm(), &status), "report its state");
    nccl.check(status, "move data");
    return event.complete();
  }

  /// An abort, because an orderly end may wait for the peers.
  void close() noexcept {
    if (comm_ != nullptr) Nccl::library().comm_abort(std::exchange(comm_, nullptr));
  }

 private:
  [[nodiscard]] Nccl::Comm comm() const {
    endpoint().communicator.impl().throw_if_failed();
    if (comm_ == nullptr) throw CommError("NCCL was shut down when a round was left unfinished");
    endpoint().device().activate();
    return comm_;
  }

  Nccl::Comm comm_ = nullptr;
  std::optional<Queue> transfer_;
};

class NcclCarrier final : public Carrier {
 public:
  NcclCarrier(NcclRoute& route, Traffic traffic) : route_(route), traffic_(std::move(traffic)) {}

  void start(int slot, const Event& packed) override {
    done_ = route_.transfer(traffic_, slot, packed);
  }

  // NCCL does not say which peer is late; the roll call after a timeout does.
  std::optional<int> advance() override {
    if (route_.reached(done_)) return std::nullopt;
    return (traffic_.receives.empty() ? traffic_.sends : traffic_.receives).front().address.peer;
  }

  void cancel() noexcept override { route_.close(); }

 private:
  NcclRoute& route_;
  Traffic traffic_;
  Event done_;
};

std::unique_ptr<Carrier> NcclRoute::carry(const Traffic& traffic) {
  return std::make_unique<NcclCarrier>(*this, traffic);
}

}  // namespace

std::unique_ptr<Route> nccl_route(const Endpoint& endpoint) {
  return std::make_unique<NcclRoute>(endpoint);
}

}  // namespace quarkline
