#include "milc/quark_links.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "quarkline/dirac/stencil.hpp"
#include "quarkline/force/hisq_links.hpp"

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

Dirac massless_operator(HostArrays& host, const HopArrays& arrays) {
  const auto [precision, fat, three_hops] = arrays;
  // Packing puts the staggered signs back in. All boundary phases stay in the links.
  const GaugeField one = host.read_links({precision, fat}, Signs::staggered);
  if (three_hops == nullptr) return staggered_operator(0, one, nullptr, 0, LinkFormat::compressed);
  GaugeField three = host.read_links({precision, three_hops}, Signs::staggered);
  const std::optional<double> size = round_to_unitary(three, precision == 1 ? 5e-6 : 1e-13);
  return staggered_operator(0, one, &three, size.value_or(1),
                            size ? LinkFormat::compressed : LinkFormat::full);
}

/// One for each time slice's worth of an array, so that threads can share the work.
std::vector<std::size_t> hashes_of(const HopArrays& arrays, const Coordinates& extents) {
  const int parts = extents[time_direction];
  const std::size_t bytes =
      volume(extents) / parts * reals_of_links *
      (HostArray(arrays.precision, arrays.fat).single ? sizeof(float) : sizeof(double));
  std::vector<std::size_t> hashes(arrays.three_hops == nullptr ? parts : 2 * parts);
#pragma omp parallel for
  for (std::size_t n = 0; n < hashes.size(); ++n) {
    const auto* array = static_cast<const char*>(n / parts == 0 ? arrays.fat : arrays.three_hops);
    hashes[n] = std::hash<std::string_view>{}({array + n % parts * bytes, bytes});
  }
  return hashes;
}

}  // namespace

const Dirac& QuarkLinks::dirac(HostArrays& host, const HopArrays& arrays, bool maybe_changed,
                               double mass) {
  if (!std::isfinite(mass)) throw InputError("the mass is not finite");
  const Lattice& lattice = host.lattice();
  // Addresses may be new on some ranks only.
  double doubt = maybe_changed || !latest_.dirac || arrays != latest_.arrays ? 1 : 0;
  lattice.context().communicator().maximum({&doubt, 1});
  if (doubt != 0) {
    const auto hashes = hashes_of(arrays, lattice.geometry().local_extents());
    std::array differs{hashes == latest_.hashes ? 0.0 : 1.0, hashes == earlier_.hashes ? 0.0 : 1.0};
    lattice.context().communicator().maximum(differs);
    if (differs[0] != 0) std::swap(latest_, earlier_);
    if (differs[0] != 0 && differs[1] != 0) {
      latest_ = {.hashes = hashes};
      latest_.dirac = massless_operator(host, arrays);
    }
    latest_.arrays = arrays;
  }
  DiracData action = latest_.dirac->stencil().action();
  if (std::exchange(action.diagonal, 2 * mass) != 2 * mass)
    latest_.dirac = Dirac(std::make_shared<Stencil>(lattice, std::move(action)));
  return *latest_.dirac;
}

}  // namespace quarkline::milc
