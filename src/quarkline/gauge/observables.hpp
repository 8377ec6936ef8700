#pragma once

#include <complex>
#include <cstdint>
#include <vector>

#include "quarkline/gauge/path.hpp"

// Observables take the links as they are, in SU(3) or not. Lists by time slice cover the whole
// lattice, on every rank.

namespace quarkline {

/// Means of Re tr P / 3.
struct Plaquette {
  double spatial = 0;
  double temporal = 0;
  [[nodiscard]] double mean() const { return (spatial + temporal) / 2; }
};

Plaquette plaquette(const GaugeField& links);

/// The same for the 1x2 loop, in both its orientations.
Plaquette rectangle(const GaugeField& links);

/// The mean of Re tr U / 3.
double link_trace(const GaugeField& links);

/// The mean over sites of tr W / 3 for a closed path, which may wind around the lattice.
std::complex<double> wilson_loop(const GaugeField& links, const Path& path);
/// The means over the sites of each time slice, as the path's start.
std::vector<std::complex<double>> wilson_loop_by_time_slice(const GaugeField& links,
                                                            const Path& path);

/// The Wilson loop that winds once around the lattice.
std::complex<double> polyakov_loop(const GaugeField& links, int mu = time_direction);

/// The weights of the 6 plaquettes, 12 rectangles and 16 parallelograms at each site.
struct LoopWeights {
  double plaquette = 1;
  double rectangle = 0;
  double parallelogram = 0;
};

/// beta times the sum over all loops of weight (1 - Re tr W / 3).
double gauge_action(const GaugeField& links, double beta, const LoopWeights& weights = {});

/// The clover field strength (Q - Q^+) / 8, trace kept, in the planes xy, xz, yz, xt, yt, zt.
Field field_strength(const GaugeField& links);

/// What is done with the trace of the field strength.
enum class Trace : std::uint8_t { removed, kept };

struct CloverObservables {
  /// Means over sites of -tr F^2, summed over the three spatial or the three temporal planes.
  double energy_spatial = 0;
  double energy_temporal = 0;
  /// The sum over sites of -tr(F_xy F_zt - F_xz F_yt + F_xt F_yz) / (4 pi^2).
  double topological_charge = 0;
  /// The mean of this list is the energy, and the sum of the next is the charge.
  std::vector<double> energy_by_time_slice;
  std::vector<double> charge_by_time_slice;

  [[nodiscard]] double energy() const { return energy_spatial + energy_temporal; }
};

CloverObservables clover_observables(const GaugeField& links, Trace trace = Trace::removed);

}  // namespace quarkline
