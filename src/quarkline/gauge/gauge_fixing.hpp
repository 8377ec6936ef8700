#pragma once

#include <cstdint>
#include <string_view>

#include "quarkline/gauge/gauge_field.hpp"

namespace quarkline {

/// Landau gauge maximises the traces of all links, and Coulomb gauge those of the spatial ones.
enum class Gauge : std::uint8_t { landau, coulomb };

constexpr std::string_view name(Gauge gauge) {
  return gauge == Gauge::landau ? "landau" : "coulomb";
}

struct GaugeFixingOptions {
  Gauge gauge = Gauge::landau;
  double tolerance = 1e-14;  ///< On theta.
  int max_iterations = 100000;
  double overrelaxation = 1.7;  ///< From 1 up to 2. Large lattices converge faster near 1.9.
};

struct GaugeFixingReport {
  bool converged = false;
  int iterations = 0;
  /// The mean over sites of tr D D^+ / 3, where D = sum_mu TA(U_mu(x) - U_mu(x - mu)).
  double theta = 0;
  /// The mean of Re tr U / 3 over the links that are fixed.
  double functional = 0;
};

struct FixedGauge {
  GaugeField links;
  Field transformation;  ///< The g for which gauge_transform() gives these links.
  GaugeFixingReport report;
};

/// Finds a local maximum by overrelaxation, and the same one on every rank grid.
[[nodiscard]] FixedGauge fix_gauge(const GaugeField& links, const GaugeFixingOptions& options = {});

/// g(x) U_mu(x) g(x + mu)^+, for one column g of colour matrices.
GaugeField gauge_transform(const GaugeField& links, const Field& g,
                           Caller caller = Caller::current());

}  // namespace quarkline
