#pragma once

#include <vector>

#include "quarkline/gauge/gauge_field.hpp"

namespace quarkline::milc {

inline constexpr int reals_of_links = 18 * dimensions;

/// One record of reals for each site, in MILC's order.
struct HostArray {
  HostArray(int milc_precision, const void* first, std::size_t site_bytes = 0);

  bool single;
  std::byte* data;
  std::size_t stride;  ///< 0 if the records follow each other.
};

/// The signs that links are multiplied by on their way, which puts them in or takes them out.
enum class Signs : std::uint8_t { none, staggered, staggered_and_antiperiodic };

/// Moves values between MILC's arrays and fields.
class HostArrays {
 public:
  explicit HostArrays(const Lattice& lattice);

  [[nodiscard]] const Lattice& lattice() const { return lattice_; }

  [[nodiscard]] GaugeField read_links(const HostArray& from, Signs signs = Signs::none);
  void write_links(const HostArray& to, const Field& links, Signs signs = Signs::none);
  [[nodiscard]] Field read_momenta(const HostArray& from);
  void write_momenta(const HostArray& to, const Field& momenta);
  /// These take one column, and touch only its sites.
  void read_vector(Field column, const HostArray& from);
  void write_vector(const HostArray& to, const Field& column);

 private:
  struct Site {
    int milc_index;
    Sites parity;
    std::array<std::uint8_t, 3> negated;  ///< For each kind of Signs, a bit for each direction.
  };

  /// Calls copy(site, its reals in the array, its values in the staging area) for a field's sites.
  void visit(const Field& field, const HostArray& array, int reals, const auto& copy);
  void read(Field& field, const HostArray& from, int reals, const auto& copy);
  void write(const HostArray& to, const Field& field, int reals, const auto& copy);
  std::span<std::complex<double>> staging_for(const Field& field);

  Lattice lattice_;
  std::vector<Site> sites_;  ///< In lexicographic order.
  Buffer staging_;
};

}  // namespace quarkline::milc
