#include "quarkline/dirac/packed_links.hpp"

#include <algorithm>
#include <numbers>

#include "quarkline/dirac/pack_links_kernel.hpp"
#include "quarkline/gauge/transport.hpp"
#include "quarkline/lattice/blas.hpp"
#include "quarkline/lattice/launch.hpp"

namespace quarkline {
namespace {

/// No real or imaginary part exceeds this, with or without its boundary phase.
double bound_on_entries(const GaugeField& links, const BoundaryPhases& boundary) {
  const bool rotates = std::ranges::any_of(boundary, [](auto phase) { return phase.imag() != 0; });
  const double largest = std::ranges::max(largest_entry(links));
  if (!std::isfinite(largest)) throw InputError("the smeared links are not finite");
  return rotates ? std::numbers::sqrt2 * largest : largest;
}

}  // namespace

PackedLinks::PackedLinks(const GaugeField& links, LinkRole role, LinkFormat format,
                         const LinkFactors& factors, double size) {
  const BoundaryPhases& boundary = factors.boundary;
  if (format == LinkFormat::full || role == LinkRole::fat || role == LinkRole::laplacian)
    size = bound_on_entries(links, boundary);
  const double heaviest = std::max(factors.spatial, factors.temporal);
  unit_ = heaviest * size / fixed_point_one;
  const int distance = role == LinkRole::naik ? 3 : 1;
  const GaugeField behind = links_behind(links, distance);
  PackLinks pack{.role = role,
                 .ahead = links.view(),
                 .behind = behind.view(),
                 .distance = distance,
                 .open_time = is_open(boundary)};
  for (int mu = 0; mu < dimensions; ++mu) {
    const std::complex<double> phase = boundary.at(mu);
    const double weight = (mu == time_direction ? factors.temporal : factors.spatial) / heaviest;
    const double within = reciprocal_or_zero(weight) / fixed_point_one;
    const std::complex<double> twist = phase * phase * phase * within;
    pack.scales.at(mu) = weight * reciprocal_or_zero(size);
    pack.phases.at(mu) = {phase.real(), phase.imag()};
    twists_.at(mu) = {twist.real(), twist.imag(), within};
  }
  for (const Precision precision : all_precisions) {
    pack.codecs = {precision, format};
    pack.select_variant([&]<class V>(V) {
      packed_(precision) =
          PackedField(links.lattice(), LinkView::per_site * V::Codec::Packing::words);
    });
    pack.packed = packed_(precision).view();
    launch({links.lattice(), Sites::all, LinkView::per_site}, pack);
  }
}

}  // namespace quarkline
