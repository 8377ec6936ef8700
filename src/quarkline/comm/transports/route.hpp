#pragma once

// What a transport implements. Not part of the public interface.

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "quarkline/comm/message.hpp"
#include "quarkline/device/queue.hpp"

namespace quarkline {

/// Rounds take turns with this many buffers.
inline constexpr int slots = 2;

/// One direction of one channel.
struct Lane {
  static constexpr int tags = 2;  ///< A transport may use the address's tag and the next.

  Address address;
  std::size_t bytes = 0;
  Buffer buffer;  ///< Device memory for all slots.

  /// From one slot to the next.
  [[nodiscard]] std::size_t stride() const { return (bytes + 255) / 256 * 256; }
  [[nodiscard]] Region slot(int index) const { return {buffer.data() + index * stride(), bytes}; }
};

/// The lanes of an exchange that use one transport, in the order of their channels.
struct Traffic {
  std::vector<Lane> sends;
  std::vector<Lane> receives;
  Caller caller;
};

/// Moves the traffic of one exchange, a round at a time.
class Carrier {
 public:
  virtual ~Carrier() = default;

  /// Completes the set-up with the peers, once every rank has made its carriers. It may throw only
  /// after it has sent all that they wait for.
  virtual void connect() {}
  /// The slot's receive buffers are free now, and its send buffers are full once `packed` is.
  virtual void start(int slot, const Event& packed) = 0;
  /// Does what can be done without blocking, and returns a rank that the round still waits for.
  /// Without one, later work on the compute queue may use both sets of buffers.
  virtual std::optional<int> advance() = 0;
  /// Ends work on the device that would wait for a peer for ever.
  virtual void cancel() noexcept {}
};

/// What every rank knows of each rank.
struct Peer {
  int node = 0;
  std::array<char, 16> gpu{};
};

/// What a transport is given to work with.
struct Endpoint {
  Communicator communicator;
  Queue compute;
  std::vector<Peer> peers;  ///< By rank.

  [[nodiscard]] const Device& device() const { return compute.device(); }
  [[nodiscard]] bool on_gpu() const { return device().backend() == Backend::cuda; }
  [[nodiscard]] Queue transfer_queue() const {
    return {device(), QueueKind::non_blocking, QueuePriority::urgent};
  }
};

/// One transport of one network. Making one costs nothing.
class Route {
 public:
  explicit Route(const Endpoint& endpoint) : endpoint_(endpoint) {}
  virtual ~Route() = default;

  /// Why this rank cannot use the transport, or nothing. Does not communicate.
  [[nodiscard]] virtual std::string obstacle() const = 0;
  [[nodiscard]] virtual bool reaches(int /*peer*/) const { return true; }
  /// Collective, and called only if no rank has an obstacle. Throws on all ranks or on none.
  virtual void open() {}
  /// Null if the send buffers are to serve as the receive buffers.
  virtual std::unique_ptr<Carrier> carry(const Traffic& traffic) = 0;
  /// Sums device memory over all ranks: by default, through the host.
  virtual void sum(std::span<double> values);

 protected:
  [[nodiscard]] const Endpoint& endpoint() const { return endpoint_; }

 private:
  const Endpoint& endpoint_;
};

std::unique_ptr<Route> local_route(const Endpoint& endpoint);
std::unique_ptr<Route> staged_route(const Endpoint& endpoint, bool copy_through_host);
std::unique_ptr<Route> gpu_aware_route(const Endpoint& endpoint);
std::unique_ptr<Route> ipc_route(const Endpoint& endpoint);
std::unique_ptr<Route> nccl_route(const Endpoint& endpoint);

/// Gives MPI the exchange's own buffers.
std::unique_ptr<Carrier> direct_carrier(const Endpoint& endpoint, const Traffic& traffic);

}  // namespace quarkline
