#pragma once

// What stands behind a Communicator. Not part of the public interface.

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "quarkline/comm/communicator.hpp"
#include "quarkline/comm/loans.hpp"
#include "quarkline/comm/region.hpp"

namespace quarkline {

enum class Reduction : std::uint8_t { sum, maximum };
enum class Flow : std::uint8_t { send, receive };

/// A persistent send or receive. It must not be destroyed between start() and a successful test().
class Request {
 public:
  virtual ~Request() = default;
  virtual void start() = 0;
  virtual bool test() = 0;
};

/// Where a rank is in its group.
struct Place {
  int rank = 0;
  int size = 1;
  int node = 0;  ///< The lowest rank on this rank's node.
  int rank_on_node = 0;
  int size_on_node = 1;
  int ranks_sharing_cores = 1;
};

class Communicator::Impl {
 public:
  using Seconds = std::chrono::duration<double>;
  /// Lower tags carry news of failures. Every MPI has tags up to the last.
  static constexpr int first_tag = 3;
  static constexpr int last_tag = 32767;

  virtual ~Impl() = default;

  [[nodiscard]] virtual const Place& place() const = 0;
  [[nodiscard]] virtual std::optional<int> mpi_handle() const = 0;
  /// Why requests cannot be on GPU memory, or nothing.
  [[nodiscard]] virtual std::string gpu_memory_obstacle() const = 0;

  virtual void reduce(std::span<double> values, Reduction reduction) = 0;
  virtual void broadcast(std::span<std::byte> bytes, int root) = 0;
  virtual std::vector<std::byte> gather_all(std::span<const std::byte> bytes) = 0;
  virtual void barrier() = 0;
  virtual std::unique_ptr<Request> declare(Flow flow, const Region& region, int peer, int tag) = 0;

  /// The one way to wait for other ranks. Polls `done`, and throws CommError if a rank fails or
  /// time runs out. `awaited` completes "waited 5 s for ...".
  void wait_until(const std::function<bool()>& done, const std::function<std::string()>& awaited);
  void fail(std::string_view message) noexcept;
  /// Fails, and throws the CommError that the peers get too.
  [[noreturn]] void give_up(std::string_view message);
  void throw_if_failed() const;
  /// Gives up unless a message that arrived is as long as its receive.
  void check_arrival(int peer, std::size_t arrived, std::size_t expected);
  [[nodiscard]] bool failed() const { return failure_.has_value(); }

  int reserve_tags(int count);

  Seconds timeout = std::chrono::minutes(10);
  Loans loans;

 private:
  virtual void tell_peers(const std::string& /*failure*/) noexcept {}
  /// Answers roll calls, and returns a failure that a peer has told of.
  virtual std::optional<std::string> listen() { return std::nullopt; }
  /// The ranks that are not in a wait themselves. `pause` is called between polls.
  virtual std::vector<int> roll_call(const std::function<void()>& /*pause*/) { return {}; }

  void hear_peers();
  [[noreturn]] void time_out(const std::string& awaited);

  std::optional<std::string> failure_;
  int next_tag_ = first_tag;
};

/// Keeps memory for good that an unfinished transfer may still touch.
void abandon(std::shared_ptr<void> memory);

std::shared_ptr<Communicator::Impl> make_single_rank();
/// Null if MPI is neither running nor called for.
std::shared_ptr<Communicator::Impl> make_mpi_world(bool launched);
std::shared_ptr<Communicator::Impl> make_mpi_group(int fortran_handle);
/// Whether all ranks have come to leave. After a failure it waits only briefly, and only once.
bool all_ranks_leave(bool failed);

}  // namespace quarkline
