#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "quarkline/comm/network.hpp"
#include "quarkline/core/error.hpp"

namespace quarkline {

/// One message out and one in. What a rank sends on its n-th channel arrives on the peer's n-th.
struct Channel {
  int send_to = 0;
  int receive_from = 0;
  std::size_t bytes = 0;
};

/// Persistent, double-buffered messages between devices. One round is: queue kernels that fill the
/// send buffers, start(), queue other work, finish(), queue kernels that read the receive buffers.
/// All ranks start and finish their exchanges in the same order; destroying one is not collective.
class Exchange {
 public:
  /// Collective. Checks that peers agree on sizes, and sends a pattern through every channel.
  Exchange(const Network& network, std::span<const Channel> channels,
           Caller caller = Caller::current());
  Exchange(Exchange&&) noexcept;
  Exchange& operator=(Exchange&&) noexcept;
  ~Exchange();

  /// Device memory, aligned to 256 bytes, for the round that the next start() begins.
  [[nodiscard]] std::byte* send_buffer(int channel) const;
  /// Sends once the work now on the compute queue is done. Does not block the host.
  void start();
  /// Makes later work on the compute queue wait for this round's messages. May block the host.
  void finish();
  /// Device memory with the last finished round's message, for work queued before the next start().
  [[nodiscard]] const std::byte* receive_buffer(int channel) const;

  /// Whether all messages stay in place on this rank. Only then can a queue capture a round.
  [[nodiscard]] bool local() const;

 private:
  class Impl;
  struct Retire {
    void operator()(Impl* impl) const noexcept;
  };
  std::unique_ptr<Impl, Retire> impl_;
};

}  // namespace quarkline
