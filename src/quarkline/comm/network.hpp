#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "quarkline/comm/communicator.hpp"
#include "quarkline/device/queue.hpp"

namespace quarkline {

/// How bytes get from one rank's device to another's.
enum class Transport : std::uint8_t {
  local,      ///< Within one rank.
  staged,     ///< MPI on host memory: pinned copies for a GPU, the buffers themselves for a CPU.
  gpu_aware,  ///< MPI on device pointers.
  ipc,        ///< CUDA IPC, within a node.
  nccl,
};
inline constexpr std::array all_transports{Transport::local, Transport::staged,
                                           Transport::gpu_aware, Transport::ipc, Transport::nccl};
std::string_view name(Transport transport);

/// The ranks of a communicator, each with the queue that it computes on. Copies share the state.
class Network {
 public:
  /// Collective. A transport that is forced but does not work is an error.
  Network(const Communicator& communicator, const Queue& compute,
          std::optional<Transport> forced = {});

  [[nodiscard]] const Communicator& communicator() const;
  [[nodiscard]] const Queue& compute_queue() const;
  /// One entry for each transport.
  [[nodiscard]] std::vector<Capability> capabilities() const;
  /// The transport that this rank and the peer have agreed on.
  [[nodiscard]] Transport transport_to(int peer) const;

  /// Whether no message or sum leaves the compute queue. Only then can a queue capture them.
  [[nodiscard]] bool local() const;

  /// Sums device memory over all ranks, in place and in the order of the compute queue. Every rank
  /// gets the same bits. Free on one rank; on several it blocks the host.
  void sum(std::span<double> device_values) const;

  class Impl;
  [[nodiscard]] Impl& impl() const { return *impl_; }

 private:
  std::shared_ptr<Impl> impl_;
};

}  // namespace quarkline
