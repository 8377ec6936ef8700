#include "quarkline/check/verify_comparison.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "quarkline/lattice/blas.hpp"

namespace quarkline {
namespace {

double nan_as_infinite(double value) {
  return std::isnan(value) ? std::numeric_limits<double>::infinity() : value;
}

/// Squared magnitudes for each column, and the counts of large deviations.
struct Totals {
  explicit Totals(int columns)
      : result(columns), reference(columns), difference(columns), largest_difference(columns) {}

  void add(int column, std::complex<double> value, std::complex<double> expected) {
    const double deviation2 = nan_as_infinite(std::norm(value - expected));
    result[column] += std::norm(value);
    reference[column] += std::norm(expected);
    difference[column] += deviation2;
    largest_difference[column] = std::max(largest_difference[column], deviation2);
    double threshold2 = 1;
    for (double& count : beyond) {
      count += deviation2 > threshold2 ? 1 : 0;
      threshold2 *= 0.01;
    }
  }

  void combine_ranks(const Communicator& communicator) {
    communicator.sum(result);
    communicator.sum(reference);
    communicator.sum(difference);
    communicator.sum(beyond);
    communicator.maximum(largest_difference);
  }

  std::vector<double> result;
  std::vector<double> reference;
  std::vector<double> difference;
  std::vector<double> largest_difference;
  std::array<double, Comparison{}.beyond_power_of_ten.size()> beyond{};
};

}  // namespace

bool is_within_tolerance(const Field& result, const Field& expected) {
  Field difference = result.to(Precision::f64);
  axpby(-1, expected, 1, difference);
  return std::ranges::equal(norms(difference), norms(expected), [&](double off, double size) {
    return off < verify_tolerance(result.precision()) * size;
  });
}

Comparison compare(const Field& result, std::span<const std::complex<double>> expected,
                   Caller caller) {
  const auto values = result.download();
  if (values.size() != expected.size())
    throw InputError(located(
        fmt::format("cannot compare {} with {} numbers", result.description(), expected.size()),
        caller));

  const int per_site = components(result.shape().kind) * result.layers();
  Totals totals(result.columns());
  for (std::size_t i = 0; i < values.size(); ++i)
    totals.add(i / per_site % result.columns(), values[i], expected[i]);
  totals.combine_ranks(result.context().communicator());

  const double entries = static_cast<double>(per_site * volume(result.lattice().extents())) /
                         (result.sites() == Sites::all ? 1 : 2);
  Comparison comparison{.passed = true, .tolerance = verify_tolerance(result.precision())};
  std::ranges::copy(totals.beyond, comparison.beyond_power_of_ten.begin());
  for (int column = 0; column < result.columns(); ++column) {
    const double reference_norm = std::sqrt(totals.reference[column]);
    const double difference = std::sqrt(totals.difference[column]);
    const double relative = difference == 0 ? 0 : nan_as_infinite(difference / reference_norm);
    const double largest = std::sqrt(totals.largest_difference[column]);
    const double typical = reference_norm / std::sqrt(entries);

    comparison.passed = comparison.passed && relative <= comparison.tolerance &&
                        largest <= outlier_factor * comparison.tolerance * typical;
    comparison.max_deviation = std::max(comparison.max_deviation, largest);
    if (relative >= comparison.relative_deviation) {
      comparison.worst_column = column;
      comparison.norm = std::sqrt(totals.result[column]);
      comparison.reference_norm = reference_norm;
      comparison.relative_deviation = relative;
    }
  }
  return comparison;
}

}  // namespace quarkline
