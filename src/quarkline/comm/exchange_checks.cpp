#include "quarkline/comm/exchange_checks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <random>
#include <string>
#include <vector>

#include "quarkline/comm/gather.hpp"
#include "quarkline/comm/transports/route.hpp"

namespace quarkline {
namespace {

/// What is wrong with one rank's n-th channel, or nothing. `all` has `count` channels a rank.
std::string disagreement(std::span<const Channel> all, int count, int rank, int n) {
  const int ranks = static_cast<int>(all.size()) / count;
  const Channel& own = all[rank * count + n];
  for (const int peer : {own.send_to, own.receive_from}) {
    if (peer < 0 || peer >= ranks) {
      return fmt::format("rank {} names rank {}, but there are {} ranks", rank, peer, ranks);
    }
  }
  // If every send has its receive, then every receive has its send.
  const Channel& other = all[own.send_to * count + n];
  if (other.receive_from != rank) {
    return fmt::format("rank {} sends to rank {}, which receives from rank {}", rank, own.send_to,
                       other.receive_from);
  }
  if (other.bytes != own.bytes) {
    return fmt::format("rank {} sends {} bytes to rank {}, which expects {}", rank, own.bytes,
                       own.send_to, other.bytes);
  }
  return {};
}

/// The pattern covers only this much at each end, so that set-up is cheap for any size.
constexpr std::size_t longest_stamp = 512;

std::vector<std::byte> pattern(int sender, int channel, int round, std::size_t bytes) {
  std::minstd_rand random(1 + round + slots * (channel + 1021U * sender));
  std::vector<std::byte> result(std::min(bytes, 2 * longest_stamp));
  std::ranges::generate(result, [&] { return static_cast<std::byte>(random() >> 8U); });
  return result;
}

/// Calls `body(offset in the message, offset in the pattern, bytes)` for both ends of a message.
template <class Body>
void for_both_ends(std::size_t bytes, const Body& body) {
  const std::size_t head = std::min(bytes, longest_stamp);
  const std::size_t tail = std::min(bytes - head, longest_stamp);
  body(0, 0, head);
  body(bytes - tail, head, tail);
}

/// Unlike Queue::wait, this leaves errors of earlier work to those who queued it.
void drain(const Queue& queue) {
  Event drained;
  queue.record(drained);
  drained.wait();
}

}  // namespace

void check_agreement(const Communicator& communicator, std::span<const Channel> channels,
                     const Caller& caller) {
  const int count = static_cast<int>(channels.size());
  const std::vector<int> counts = gather_value(communicator, count);
  for (int rank = 0; rank < communicator.size(); ++rank) {
    if (counts[rank] == counts[0]) continue;
    throw InputError(located(fmt::format("an exchange has {} channels on rank 0 and {} on rank {}",
                                         counts[0], counts[rank], rank),
                             caller));
  }
  const std::vector<Channel> all = gather_values(communicator, channels);
  for (int rank = 0; rank < communicator.size(); ++rank) {
    for (int n = 0; n < count; ++n) {
      if (const std::string problem = disagreement(all, count, rank, n); !problem.empty()) {
        throw InputError(
            located(fmt::format("on channel {} of an exchange, {}", n, problem), caller));
      }
    }
  }
}

void check_delivery(const Network& network, std::span<const Channel> channels, Exchange& exchange) {
  const Queue& queue = network.compute_queue();
  const int rank = network.communicator().rank();
  const int count = static_cast<int>(channels.size());
  constexpr std::size_t pitch = 2 * longest_stamp;
  const Buffer stamps(queue, count * pitch, MemorySpace::pinned);
  std::string problem;

  for (int round = 0; round < slots && !exchange.local(); ++round) {
    for (int n = 0; n < count; ++n) {
      std::byte* stamp = stamps.data() + n * pitch;
      std::ranges::copy(pattern(rank, n, round, channels[n].bytes), stamp);
      for_both_ends(channels[n].bytes,
                    [&](std::size_t offset, std::size_t from, std::size_t bytes) {
                      queue.copy(exchange.send_buffer(n) + offset, stamp + from, bytes);
                    });
    }
    drain(queue);  // Earlier work may still use the memory that became the receive buffers.
    exchange.start();
    exchange.finish();
    for (int n = 0; n < count; ++n) {
      for_both_ends(channels[n].bytes, [&](std::size_t offset, std::size_t to, std::size_t bytes) {
        queue.copy(stamps.data() + n * pitch + to, exchange.receive_buffer(n) + offset, bytes);
      });
    }
    drain(queue);
    for (int n = 0; n < count; ++n) {
      const int sender = channels[n].receive_from;
      const std::vector<std::byte> expected = pattern(sender, n, round, channels[n].bytes);
      if (std::equal(expected.begin(), expected.end(), stamps.data() + n * pitch)) continue;
      problem =
          fmt::format("a test pattern from rank {} to rank {} was damaged by the {} transport",
                      sender, rank, name(network.transport_to(sender)));
    }
  }
  network.communicator().together([&] {
    if (!problem.empty()) throw CommError(problem);
  });
}

}  // namespace quarkline
