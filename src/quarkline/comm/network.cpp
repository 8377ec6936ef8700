#include "quarkline/comm/network.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "quarkline/comm/exchange.hpp"
#include "quarkline/comm/gather.hpp"
#include "quarkline/comm/group.hpp"
#include "quarkline/comm/routing.hpp"
#include "quarkline/device/backend.hpp"

namespace quarkline {
namespace {

constexpr std::size_t trial_bytes = 4096;

/// Channels that put a transport to the test: between all ranks of each node for IPC, which may
/// work for some pairs of GPUs only, and round a ring for the others.
std::vector<Channel> trial_channels(const Endpoint& endpoint, Transport transport) {
  const int rank = endpoint.communicator.rank();
  const int size = endpoint.communicator.size();
  if (transport != Transport::ipc) {
    return {{(rank + 1) % size, (rank + size - 1) % size, trial_bytes}};
  }
  std::map<int, std::vector<int>> nodes;
  std::size_t most = 0;
  for (int peer = 0; peer < size; ++peer) {
    std::vector<int>& node = nodes[endpoint.peers[peer].node];
    node.push_back(peer);
    most = std::max(most, node.size());
  }
  const std::vector<int>& node = nodes[endpoint.peers[rank].node];
  const std::size_t here = endpoint.communicator.rank_on_node();
  std::vector<Channel> channels;
  for (std::size_t shift = 1; shift < most; ++shift) {
    channels.push_back({node[(here + shift) % node.size()],
                        node[(here + most * node.size() - shift) % node.size()], trial_bytes});
  }
  return channels;
}

/// Collective. Sends a pattern by the transport, and keeps it for the peers that it reaches if that
/// works on every rank. A rank's messages to itself stay local unless the transport is forced.
bool adopt(const Network& network, Transport transport, bool forced) {
  Network::Impl& routing = network.impl();
  const Communicator& communicator = network.communicator();
  Route& route = *routing.routes.at(transport);
  const std::vector<Transport> before = routing.to_peer;
  try {
    communicator.together([&] {
      if (const std::string obstacle = route.obstacle(); !obstacle.empty()) throw Error(obstacle);
    });
    route.open();
    for (int peer = 0; peer < communicator.size(); ++peer) {
      if (route.reaches(peer) && (forced || peer != communicator.rank())) {
        routing.to_peer[peer] = transport;
      }
    }
    const Exchange trial(network, trial_channels(routing.endpoint, transport));
  } catch (const Error& error) {
    if (communicator.failed()) throw;
    routing.to_peer = before;
    routing.failures[transport] = error.what();
    return false;
  }
  if (transport == Transport::nccl) routing.for_sums = transport;
  return true;
}

void adopt_best(const Network& network) {
  if (!adopt(network, Transport::nccl, false)) adopt(network, Transport::gpu_aware, false);
  adopt(network, Transport::ipc, false);
}

void adopt_forced(const Network& network, Transport transport) {
  const auto refusal = [&](std::string_view reason) {
    return InputError(fmt::format("cannot use the {} transport: {}", name(transport), reason));
  };
  if (!adopt(network, transport, true)) throw refusal(network.impl().failures.at(transport));
  const Communicator& communicator = network.communicator();
  communicator.together([&] {
    for (int peer = 0; peer < communicator.size(); ++peer) {
      if (peer == communicator.rank() || network.transport_to(peer) == transport) continue;
      throw refusal(
          fmt::format("it does not reach from rank {} to rank {}", communicator.rank(), peer));
    }
  });
}

void check_same_choice(const Communicator& communicator, std::optional<Transport> forced) {
  const auto choices = gather_value(communicator, forced ? static_cast<int>(*forced) : -1);
  if (std::ranges::count(choices, choices.front()) != communicator.size()) {
    throw InputError("the ranks were told to use different transports");
  }
}

}  // namespace

std::string_view name(Transport transport) {
  return std::array{"local", "staged", "gpu-aware", "ipc", "nccl"}.at(
      std::to_underlying(transport));
}

Network::Impl::Impl(const Communicator& communicator, const Queue& compute)
    : endpoint{communicator, compute,
               gather_value(communicator, Peer{communicator.impl().place().node,
                                               compute.device().impl().properties().uuid})},
      to_peer(communicator.size(), Transport::staged),
      for_sums(communicator.size() == 1 ? Transport::local : Transport::staged) {
  to_peer[communicator.rank()] = Transport::local;
  routes[Transport::local] = local_route(endpoint);
  routes[Transport::staged] = staged_route(endpoint, endpoint.on_gpu());
  routes[Transport::gpu_aware] = gpu_aware_route(endpoint);
  routes[Transport::ipc] = ipc_route(endpoint);
  routes[Transport::nccl] = nccl_route(endpoint);
}

Network::Network(const Communicator& communicator, const Queue& compute,
                 std::optional<Transport> forced)
    : impl_(std::make_shared<Impl>(communicator, compute)) {
  check_same_choice(communicator, forced);
  if (forced) {
    adopt_forced(*this, *forced);
  } else if (communicator.size() > 1) {
    adopt_best(*this);
  }
}

const Communicator& Network::communicator() const { return impl_->endpoint.communicator; }
const Queue& Network::compute_queue() const { return impl_->endpoint.compute; }

std::vector<Capability> Network::capabilities() const {
  std::vector<Capability> capabilities;
  for (const auto& [transport, route] : impl_->routes) {
    const auto failure = impl_->failures.find(transport);
    capabilities.push_back(capability_unless(
        name(transport), failure == impl_->failures.end() ? route->obstacle() : failure->second));
  }
  return capabilities;
}

Transport Network::transport_to(int peer) const {
  if (peer < 0 || peer >= communicator().size()) {
    throw InputError(fmt::format("there is no rank {} among {}", peer, communicator().size()));
  }
  return impl_->to_peer[peer];
}

bool Network::local() const {
  return communicator().size() == 1 && transport_to(0) == Transport::local;
}

void Network::sum(std::span<double> device_values) const {
  if (impl_->for_sums == Transport::local) return;
  if (compute_queue().impl().capturing()) {
    throw InputError("cannot sum over ranks while a queue is captured");
  }
  impl_->routes.at(impl_->for_sums)->sum(device_values);
}

}  // namespace quarkline
