#include <fmt/core.h>

#include <numeric>

#include "quarkline/gauge/loop_kernels.hpp"
#include "quarkline/gauge/observables.hpp"
#include "quarkline/gauge/path_follower.hpp"
#include "quarkline/lattice/launch.hpp"

namespace quarkline {
namespace {

void require_closed(const Path& path, const Coordinates& extents) {
  require_steps(path);
  Coordinates end{};
  for (const auto [mu, sign] : path) end[mu] = (end[mu] + sign) % extents[mu];
  if (end != Coordinates{}) {
    throw InputError(fmt::format("a Wilson loop must close, but this path ends at ({}, {}, {}, {})",
                                 end[0], end[1], end[2], end[3]));
  }
}

/// Measures loops on one set of links, whose border is filled once.
class LoopMeter {
 public:
  explicit LoopMeter(const GaugeField& links)
      : extents_(links.lattice().extents()),
        border_(links.lattice()),
        links_(border_.extend(links)) {}

  std::vector<std::complex<double>> by_time_slice(const Path& path, std::optional<int> axis = {}) {
    require_closed(path, extents_);
    const Field loops = border_.crop(follow_path(border_, links_, path, axis));
    const SliceSums traces(loops, 2);
    launch(loops, SiteTraces{{}, loops.view(), traces.view()});
    const std::vector<double> sums = traces.read();
    const int slices = extents_[time_direction];
    const double count = 3.0 * static_cast<double>(volume(extents_)) / slices;
    std::vector<std::complex<double>> means(slices);
    for (int t = 0; t < slices; ++t) means[t] = {sums[t] / count, sums[slices + t] / count};
    return means;
  }

  /// With an axis, over the sites whose coordinate on it is 0.
  std::complex<double> mean(const Path& path, std::optional<int> axis = {}) {
    const auto slices = by_time_slice(path, axis);
    const double share = axis ? 1.0 / extents_[*axis] : 1;
    return std::reduce(slices.begin(), slices.end()) / (share * extents_[time_direction]);
  }

 private:
  Coordinates extents_;
  Border border_;
  Field links_;
};

double parallelogram(const GaugeField& links) {
  LoopMeter meter(links);
  double sum = 0;
  for (int unused = 0; unused < dimensions; ++unused) {
    for (int signs = 0; signs < 4; ++signs) {
      const Step mu{other_direction(unused, 0), 1};
      const Step nu{other_direction(unused, 1), signs % 2 == 0 ? 1 : -1};
      const Step rho{other_direction(unused, 2), signs < 2 ? 1 : -1};
      sum += meter.mean({mu, nu, rho, -mu, -nu, -rho}).real();
    }
  }
  return sum / 16;
}

}  // namespace

std::complex<double> wilson_loop(const GaugeField& links, const Path& path) {
  return LoopMeter(links).mean(path);
}

std::vector<std::complex<double>> wilson_loop_by_time_slice(const GaugeField& links,
                                                            const Path& path) {
  return LoopMeter(links).by_time_slice(path);
}

std::complex<double> polyakov_loop(const GaugeField& links, int mu) {
  require_steps({{mu, 1}});
  // A line has the same trace wherever it starts.
  return LoopMeter(links).mean(Path(links.lattice().extents()[mu], {mu, 1}), mu);
}

Plaquette rectangle(const GaugeField& links) {
  LoopMeter meter(links);
  Plaquette means;
  for (int n = 0; n < planes; ++n) {
    const Step mu{plane(n).mu, 1};
    const Step nu{plane(n).nu, 1};
    const auto both =
        meter.mean({mu, mu, nu, -mu, -mu, -nu}) + meter.mean({mu, nu, nu, -mu, -nu, -nu});
    (nu.mu == time_direction ? means.temporal : means.spatial) += both.real() / 6;
  }
  return means;
}

double gauge_action(const GaugeField& links, double beta, const LoopWeights& weights) {
  double density = 6 * weights.plaquette * (1 - plaquette(links).mean());
  if (weights.rectangle != 0) density += 12 * weights.rectangle * (1 - rectangle(links).mean());
  if (weights.parallelogram != 0) {
    density += 16 * weights.parallelogram * (1 - parallelogram(links));
  }
  return beta * density * static_cast<double>(volume(links.lattice().extents()));
}

}  // namespace quarkline
