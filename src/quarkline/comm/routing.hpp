#pragma once

// What stands behind a Network. Not part of the public interface.

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "quarkline/comm/network.hpp"
#include "quarkline/comm/transports/route.hpp"

namespace quarkline {

class Network::Impl {
 public:
  /// Collective. At first every rank is reached by the local or the staged transport.
  Impl(const Communicator& communicator, const Queue& compute);
  Impl(const Impl&) = delete;
  Impl& operator=(const Impl&) = delete;
  ~Impl() = default;

  Endpoint endpoint;
  std::map<Transport, std::unique_ptr<Route>> routes;
  std::map<Transport, std::string> failures;  ///< Of the transports that were tried.
  std::vector<Transport> to_peer;             ///< By rank.
  Transport for_sums;
};

}  // namespace quarkline
