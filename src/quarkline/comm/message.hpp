#pragma once

#include <memory>

#include "quarkline/comm/communicator.hpp"
#include "quarkline/comm/region.hpp"

namespace quarkline {

/// The other end of a message. Tags come from Communicator::reserve_tags().
struct Address {
  int peer = 0;
  int tag = 0;
};

/// A persistent send or receive. Declaring one checks that its region lies in a live buffer of the
/// device, in a memory space that MPI can use. It keeps that buffer alive.
class Message {
 public:
  static Message send(const Communicator& communicator, const Device& device, const Region& region,
                      Address to, Caller caller = Caller::current());
  static Message receive(const Communicator& communicator, const Device& device,
                         const Region& region, Address from, Caller caller = Caller::current());
  Message(Message&&) noexcept;
  Message& operator=(Message&&) = delete;
  /// Never blocks. The memory of a message that is still in flight is not used again.
  ~Message();

  /// The region must be ready: this does not wait for any queue.
  void start();
  /// Whether the message is not in flight.
  [[nodiscard]] bool complete();
  /// Throws CommError if a rank fails, time runs out, or a message of another size arrives.
  void wait();
  [[nodiscard]] int peer() const;

 private:
  struct State;
  explicit Message(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace quarkline
