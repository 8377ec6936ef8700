#include "quarkline/lattice/layout.hpp"

#include <algorithm>

namespace quarkline {
namespace {

int parity_of(const Coordinates& x) { return (x[0] + x[1] + x[2] + x[3]) % 2; }

Coordinates site_at(int lexicographic, const Coordinates& extents) {
  Coordinates x{};
  for (int mu = 0; mu < dimensions; ++mu) {
    x[mu] = lexicographic % extents[mu];
    lexicographic /= extents[mu];
  }
  return x;
}

/// The translations by half the box that keep parity. If some half extent is odd, that direction
/// is not halved on its own, but goes along with each other odd one.
class Translations {
 public:
  explicit Translations(const Coordinates& extents) : extents_(extents), cell_(extents) {
    const auto half_is_odd = [&](int mu) { return extents[mu] % 4 != 0; };
    int companion = 0;
    while (companion < dimensions && !half_is_odd(companion)) ++companion;
    for (int mu = 0; mu < dimensions; ++mu) {
      if (mu == companion) continue;
      Generator generator{.mu = mu};
      generator.shift[mu] = cell_[mu] = extents[mu] / 2;
      if (half_is_odd(mu)) generator.shift[companion] = extents[companion] / 2;
      generators_.push_back(generator);
    }
  }

  [[nodiscard]] int bits() const { return static_cast<int>(generators_.size()); }
  /// The box that holds one site of each orbit.
  [[nodiscard]] const Coordinates& cell() const { return cell_; }

  [[nodiscard]] Coordinates apply(unsigned member, Coordinates x) const {
    for (int bit = 0; bit < bits(); ++bit) {
      if ((member >> bit & 1U) == 0) continue;
      for (int mu = 0; mu < dimensions; ++mu) {
        x[mu] = (x[mu] + generators_[bit].shift[mu]) % extents_[mu];
      }
    }
    return x;
  }

  /// The site's index within its parity. Some extent of the cell is even, and the ones before it
  /// are odd, so sites 2n and 2n + 1 of the cell always differ in parity.
  [[nodiscard]] std::uint32_t index(const Coordinates& x) const {
    unsigned member = 0;
    for (int bit = 0; bit < bits(); ++bit) {
      const int mu = generators_[bit].mu;
      if (x[mu] >= cell_[mu]) member |= 1U << bit;
    }
    const Coordinates first = apply(member, x);
    std::uint32_t in_cell = 0;
    for (int mu = dimensions - 1; mu >= 0; --mu) in_cell = in_cell * cell_[mu] + first[mu];
    return in_cell / 2 << bits() | member;
  }

 private:
  struct Generator {
    int mu = 0;
    Coordinates shift{};
  };
  Coordinates extents_;
  Coordinates cell_;
  std::vector<Generator> generators_;
};

}  // namespace

Layout::Layout(const Queue& queue, const Geometry& geometry)
    : queue_(queue),
      backend_(queue.device().backend()),
      sites_per_parity_(static_cast<int>(volume(geometry.local_extents()) / 2)),
      cell_(geometry.local_extents()) {
  const Coordinates& extents = geometry.local_extents();
  map_.extents = extents;
  map_.origin = geometry.origin();
  map_.global_extents = geometry.extents();
  map_.strides = {1, extents[0], extents[0] * extents[1], extents[0] * extents[1] * extents[2]};
  map_.divisors = {divisor(extents[0] / 2), divisor(extents[1]), divisor(extents[2])};
  if (backend_ == Backend::cuda) return;
  const Translations translations(map_.extents);
  cell_ = translations.cell();
  map_.orbit_bits = translations.bits();
  for (int member = 0; member < packet_sites(); ++member) {
    const Coordinates shift = translations.apply(member, {});
    for (int mu = 0; mu < dimensions; ++mu) map_.translations[mu][member] = shift[mu];
  }
}

const SiteMap& Layout::map() {
  if (backend_ == Backend::cpu && map_.first_members[1] == nullptr) tabulate_orbits();
  return map_;
}

void Layout::tabulate_orbits() {
  const Translations translations(map_.extents);
  const int count = sites_per_parity_ / packet_sites();
  for (int parity = 0; parity < 2; ++parity) {
    orbits_[parity] = Buffer(queue_, count * sizeof(SiteMap::Orbit));
    first_members_[parity] = Buffer(queue_, count * sizeof(Coordinates));
    map_.orbits[parity] = orbits_[parity].data<SiteMap::Orbit>();
    map_.first_members[parity] = first_members_[parity].data<Coordinates>();
  }
#pragma omp parallel for num_threads(queue_.device().processors())
  for (int in_cell = 0; in_cell < 2 * count; ++in_cell) {
    const Coordinates x = site_at(in_cell, translations.cell());
    first_members_[parity_of(x)].data<Coordinates>()[in_cell / 2] = x;
    auto& steps = orbits_[parity_of(x)].data<SiteMap::Orbit>()[in_cell / 2].steps;
    for (int mu = 0; mu < dimensions; ++mu) {
      for (const int distance : {1, -1, 3, -3}) {
        Coordinates neighbour = x;
        neighbour[mu] = (x[mu] + distance + 2 * map_.extents[mu]) % map_.extents[mu];
        steps[step_slot(mu, distance)] = translations.index(neighbour);
      }
    }
  }
}

std::size_t Layout::parity_bytes(std::size_t record_bytes) const {
  constexpr std::size_t block = 32;
  return (sites_per_parity_ + block - 1) / block * block * record_bytes;
}

int Layout::groups(int sites) const {
  return (sites + sites_per_group(backend_) - 1) / sites_per_group(backend_);
}

int Layout::packet_sites() const {
  return backend_ == Backend::cpu ? 1 << map_.orbit_bits : gpu_packet_sites;
}

Coordinates Layout::coordinates(int parity, int index) {
  if (backend_ == Backend::cuda) {
    Coordinates x = site_at(2 * index, map_.extents);
    x[0] += (parity_of(x) + parity) % 2;
    return x;
  }
  Coordinates x = map().first_members[parity][index / packet_sites()];
  for (int mu = 0; mu < dimensions; ++mu) {
    x[mu] = (x[mu] + map_.translations[mu][index % packet_sites()]) % map_.extents[mu];
  }
  return x;
}

}  // namespace quarkline
