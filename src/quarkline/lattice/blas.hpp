#pragma once

#include <complex>
#include <span>
#include <vector>

#include "quarkline/lattice/device_sums.hpp"
#include "quarkline/lattice/field.hpp"

// Results are for each column, summed in double precision over all ranks, in a fixed order.

namespace quarkline {

struct Coefficient;

void set_zero(Field& field);
/// Copies values; only the precisions may differ.
void assign(Field& to, const Field& from, Caller caller = Caller::current());
/// y = a x + b y, with one pair of coefficients for each column. A zero coefficient drops its term.
void axpby(std::span<const std::complex<double>> a, const Field& x,
           std::span<const std::complex<double>> b, Field& y, Caller caller = Caller::current());
void axpby(std::complex<double> a, const Field& x, std::complex<double> b, Field& y,
           Caller caller = Caller::current());
/// As axpby, between fields that may differ in precision.
void axpby_mixed(std::span<const std::complex<double>> a, const Field& x,
                 std::span<const std::complex<double>> b, Field& y,
                 Caller caller = Caller::current());

/// <x, y>, conjugating x.
std::vector<std::complex<double>> dot(const Field& x, const Field& y,
                                      Caller caller = Caller::current());
std::vector<double> norm2(const Field& x);
std::vector<double> norms(const Field& x);
/// The largest real or imaginary part in magnitude; infinite if any is not finite.
std::vector<double> largest_entry(const Field& x);

/// A request for <with, out> and |out|^2, to be left on the device. An operator that is given one
/// can meet it as it writes `out`, which saves a pass.
struct Overlap {
  static constexpr int per_column = 3;  ///< The real part, the imaginary part, and the norm.

  const Field* with = nullptr;  ///< Null for no request.
  const DeviceSums* result = nullptr;
  /// On the device, one for each column, and only for an operator that takes_steps(). Then `out` is
  /// `with` itself, and has that multiple of the operator's result subtracted from it.
  const Coefficient* steps = nullptr;

  /// Meets the request in a pass of its own.
  void compute(const Field& out) const;
};

}  // namespace quarkline
