#include "milc/quark_links.hpp"

#include <algorithm>
#include <numeric>

#include "quarkline/dirac/stencil.hpp"
#include "quarkline/gauge/fat_links.hpp"

namespace quarkline::milc {
namespace {

/// Three-hop links are a number times a unitary matrix, unless MILC has put a chemical potential or
/// an anisotropy in them. If they are, to within `rounding`, this makes that exact and returns the
/// number.
std::optional<double> round_to_unitary(GaugeField& links, double rounding) {
  const std::vector<double> squares = norm2(links);
  const double size =
      std::sqrt(std::reduce(squares.begin(), squares.end()) /
                (3.0 * dimensions * static_cast<double>(volume(links.lattice().extents()))));
  GaugeField unitary = links.copy();
  project_to_u3(unitary);
  axpby(size, unitary, 0, unitary);
  Field difference = links.copy();
  axpby(-1, unitary, 1, difference);
  if (!(std::ranges::max(largest_entry(difference)) < rounding * size)) return std::nullopt;
  links = std::move(unitary);
  return size;
}

Dirac massless_operator(HostArrays& host, int precision, const void* fat, const void* three_hops) {
  // Packing puts the staggered signs back in. All boundary phases stay in the links.
  const LinkFactors periodic{{1.0, 1.0, 1.0, 1.0}};
  const GaugeField one = host.read_links({precision, fat}, Signs::staggered);
  DiracData action{HopFamily::staggered};
  if (three_hops != nullptr) {
    require_halo_depth(one.lattice().geometry(), 3);
    GaugeField three = host.read_links({precision, three_hops}, Signs::staggered);
    const std::optional<double> size = round_to_unitary(three, precision == 1 ? 5e-6 : 1e-13);
    if (!size) action.format = LinkFormat::full;
    action.naik.emplace(three, LinkRole::naik, action.format, periodic, size.value_or(1));
  }
  action.links = PackedLinks(one, LinkRole::fat, action.format, periodic);
  return Dirac(std::make_shared<Stencil>(one.lattice(), std::move(action)));
}

}  // namespace

QuarkLinks::QuarkLinks(HostArrays& host, int precision, const void* fat, const void* three_hops)
    : origin_{fat, three_hops}, latest_(massless_operator(host, precision, fat, three_hops)) {}

const Dirac& QuarkLinks::with_mass(double mass) {
  if (!std::isfinite(mass)) throw InputError("the mass is not finite");
  DiracData action = latest_.stencil().action();
  if (std::exchange(action.diagonal, 2 * mass) != 2 * mass)
    latest_ = Dirac(std::make_shared<Stencil>(latest_.lattice(), std::move(action)));
  return latest_;
}

}  // namespace quarkline::milc
