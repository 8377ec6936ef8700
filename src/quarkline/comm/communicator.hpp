#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "quarkline/device/device.hpp"

namespace quarkline {

/// A group of ranks. Copies refer to the same group. Every call that takes data is collective,
/// and throws CommError if a peer does not answer within the timeout.
class Communicator {
 public:
  /// One rank, with no use of MPI.
  Communicator();
  /// All ranks of the job if a launcher such as mpirun started it, and one rank if not.
  static Communicator world();
  /// A duplicate of a host program's communicator, given as MPI_Comm_c2f(comm).
  static Communicator from_mpi(int fortran_handle);

  [[nodiscard]] int rank() const;
  [[nodiscard]] int size() const;
  /// This rank's number among the ranks of its node.
  [[nodiscard]] int rank_on_node() const;
  [[nodiscard]] int size_on_node() const;
  /// MPI_Comm_c2f of the communicator, unless MPI is not in use.
  [[nodiscard]] std::optional<int> mpi_handle() const;

  void set_timeout(std::chrono::duration<double> timeout) const;

  /// Every rank gets the same bits.
  void sum(std::span<double> values) const;
  void maximum(std::span<double> values) const;
  void broadcast(std::span<std::byte> bytes, int root = 0) const;
  /// Every rank's bytes, which are of equal length, in rank order.
  [[nodiscard]] std::vector<std::byte> gather_all(std::span<const std::byte> bytes) const;
  void barrier() const;

  /// Runs a step that does not communicate. If it throws on any rank, every rank throws that
  /// error: the one of the lowest failing rank.
  void together(const std::function<void()>& step) const;

  class Impl;
  [[nodiscard]] Impl& impl() const { return *impl_; }

 private:
  std::shared_ptr<Impl> impl_;
};

}  // namespace quarkline
