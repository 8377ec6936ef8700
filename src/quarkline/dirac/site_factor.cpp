#include "quarkline/dirac/site_factor.hpp"

#include <utility>

#include "quarkline/dirac/clover_kernels.hpp"
#include "quarkline/lattice/blas.hpp"
#include "quarkline/lattice/launch.hpp"

namespace quarkline {

std::optional<SiteFactor> SiteFactor::inverse(double diagonal,
                                              const std::optional<CloverTerm>& clover, double mu) {
  // Dividing by a smaller mass would cost the solution more digits than it has to spare.
  constexpr double smallest_diagonal = 1e-5;
  constexpr double slowest_convergence = 0.6;
  const std::complex<double> twisted(diagonal, mu);
  if (!clover) {
    if (std::abs(twisted) < smallest_diagonal) return std::nullopt;
    return SiteFactor{.scale = (1.0 / twisted).real(), .twist = (1.0 / twisted).imag()};
  }
  if (!clover->inverse) return std::nullopt;
  const double centre = reciprocal_or_zero(diagonal);
  const std::complex<double> factor = 1.0 / std::complex(1.0, mu * centre);
  const std::complex<double> z = std::complex(0.0, -mu) * factor;
  const double convergence = std::abs(z) * clover->inverse_spread;
  if (convergence > slowest_convergence) return std::nullopt;
  return SiteFactor{factor.real(), &*clover->inverse, factor.imag(), centre, z, convergence};
}

TwistSeries SiteFactor::series(Precision precision) const {
  // The bound is that of the worst site, and several times the typical error.
  const double tolerable = std::array{1e-15, 1e-6, 2e-3}.at(std::to_underlying(precision));
  const double unit = unit_or_one(clover);
  TwistSeries result{.centre = centre / unit, .z_re = z.real() * unit, .z_im = z.imag() * unit};
  for (double error = convergence / (1 - convergence); error > tolerable; error *= convergence)
    ++result.corrections;
  return result;
}

void SiteFactor::multiply(Field& field) const {
  if (clover == nullptr && twist == 0) return axpby(scale, field, 0, field);
  const Precision precision = field.precision();
  const double unit = unit_or_one(clover);
  launch(field,
         MultiplyAtSites{precision, clover != nullptr ? clover->view(precision) : CloverView{},
                         series(precision), unit * scale, unit * twist, field.view()});
}

}  // namespace quarkline
