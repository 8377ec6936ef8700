#pragma once

#include <chrono>

#include "device/every_backend.hpp"
#include "quarkline/comm/exchange.hpp"

namespace quarkline {

/// All ranks, in a group of their own that a test may break.
inline Communicator fresh_group() {
  const auto handle = Communicator::world().mpi_handle();
  const Communicator group = handle ? Communicator::from_mpi(*handle) : Communicator();
  group.set_timeout(std::chrono::seconds(60));
  return group;
}

inline Capability several_ranks() {
  return {"second rank", Communicator::world().size() > 1, "not started by mpiexec"};
}

/// The rank that is some steps further round a ring of all ranks.
inline int ring(const Communicator& group, int steps) {
  return (group.rank() + steps + group.size()) % group.size();
}

inline Channel shift(const Communicator& group, int steps, std::size_t bytes) {
  return {ring(group, steps), ring(group, -steps), bytes};
}

/// Each rank takes a GPU of its own, as far as there are enough.
inline Device rank_device(Backend backend, const Communicator& group) {
  constexpr MemoryOptions memory{.poison = true};
  return backend == Backend::cpu ? Device::cpu({}, memory)
                                 : Device::cuda(group.rank_on_node() % cuda_device_count(), memory);
}

}  // namespace quarkline
