#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "quarkline/device/device.hpp"

namespace quarkline {

/// A group of ranks. Copies refer to the same group. Every call that takes data is collective,
/// and throws CommError if a peer has failed or does not answer within the timeout.
class Communicator {
 public:
  /// One rank, with no use of MPI.
  Communicator();
  /// All ranks of the job if a launcher such as mpirun started it, and one rank if not.
  /// Under MPI, every call gives the same group.
  static Communicator world();
  /// A duplicate of a host program's communicator, given as MPI_Comm_c2f(comm).
  static Communicator from_mpi(int fortran_handle);

  [[nodiscard]] int rank() const;
  [[nodiscard]] int size() const;
  /// This rank's number among the ranks of its node.
  [[nodiscard]] int rank_on_node() const;
  [[nodiscard]] int size_on_node() const;
  /// How many ranks, this one included, may run on this rank's cores.
  [[nodiscard]] int ranks_sharing_cores() const;
  /// MPI_Comm_c2f of the communicator, unless MPI is not in use.
  [[nodiscard]] std::optional<int> mpi_handle() const;

  /// How long any one wait for another rank may take: ten minutes unless set.
  void set_timeout(std::chrono::duration<double> timeout) const;
  [[nodiscard]] std::chrono::duration<double> timeout() const;

  /// Every rank gets the same bits.
  void sum(std::span<double> values) const;
  /// A NaN on any rank gives NaN.
  void maximum(std::span<double> values) const;
  void broadcast(std::span<std::byte> bytes, int root = 0) const;
  /// Every rank's bytes, which are of equal length, in rank order.
  [[nodiscard]] std::vector<std::byte> gather_all(std::span<const std::byte> bytes) const;
  void barrier() const;

  /// Runs a step that does not communicate. If it throws on any rank, every rank throws that
  /// error: the one of the lowest failing rank.
  void together(const std::function<void()>& step) const;

  /// Tells the other ranks that this one has given up: their waits throw a CommError with the
  /// message, and so does every later use of the group. Not collective. Call it where an error is
  /// caught that may have struck one rank only.
  void fail(std::string_view message) const noexcept;
  /// Whether this rank has given up, or has learnt that another has.
  [[nodiscard]] bool failed() const;
  /// For a program that is about to exit after an error: whether all ranks of the job make this
  /// call within a few seconds. If they do, rank 0 can report the error for all.
  [[nodiscard]] static bool job_leaves_together();

  /// The first of `count` unused message tags. Every rank gets the same ones, if all make the same
  /// calls in the same order.
  [[nodiscard]] int reserve_tags(int count) const;

  class Impl;
  [[nodiscard]] Impl& impl() const { return *impl_; }

 private:
  explicit Communicator(std::shared_ptr<Impl> impl) : impl_(std::move(impl)) {}
  std::shared_ptr<Impl> impl_;
};

}  // namespace quarkline
