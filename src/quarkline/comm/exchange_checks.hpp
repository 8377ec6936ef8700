#pragma once

// What is checked when an exchange is set up. Both calls are collective, and throw on all ranks.

#include <span>

#include "quarkline/comm/exchange.hpp"

namespace quarkline {

/// Checks that each channel's sender and receiver name each other, and the same size.
void check_agreement(const Communicator& communicator, std::span<const Channel> channels,
                     const Caller& caller);

/// Sends a pattern at both ends of every buffer, and checks what arrives.
void check_delivery(const Network& network, std::span<const Channel> channels, Exchange& exchange);

}  // namespace quarkline
