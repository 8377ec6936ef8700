#include "measure/host.hpp"
#include "quarkline/measure/quark_smearing.hpp"
#include "quarkline/measure/sources.hpp"

namespace quarkline {
namespace {

/// One step psi + weight Laplacian psi, where a difference spans `reach` links.
reference::Vector host_smearing_step(const reference::Links& u, const BoundaryPhases& boundary,
                                     const reference::Vector& psi, double weight, int reach) {
  const reference::Torus& torus = u.torus();
  const int size = static_cast<int>(psi.size()) / torus.volume();
  reference::Vector next = psi;
  for (auto& entry : next) entry *= 1 - 6 * weight;
  for (int site = 0; site < torus.volume(); ++site) {
    for (const reference::Step step : std::span(reference::all_steps).first(6)) {
      auto path = weight * reference::ColourMatrix::identity();
      int end = site;
      for (int i = 0; i < reach; ++i, end = torus.neighbour(end, step))
        path = torus.phase(end, step, boundary) * path * u.along(end, step);
      for (int i = 0; i < size; i += 3)
        add_product(&next[site * size + i], path, &psi[end * size + i]);
    }
  }
  return next;
}

TEST(QuarkSmearing, MatchesThePlainFormulaWithAndWithoutHalos) {
  const reference::Torus torus({4, 2, 8, 4});
  reference::RandomFields random(2);
  const reference::Links u = random.rough_links(torus);
  const GaussianSmearing smearing{
      .width = 1.2, .steps = 3, .boundary = {std::polar(1.0, 0.7), 1, -1, -1}};
  for (const FieldKind kind : {FieldKind::spinor, FieldKind::colour_vector}) {
    const int size = components(kind);
    const int reach = kind == FieldKind::spinor ? 1 : 2;
    reference::Vector before = random.fermion(torus, size);
    std::fill_n(before.begin(), size * 64, 0);  // The first slice can be skipped.
    reference::Vector after = before;
    for (int step = 0; step < 3; ++step)
      after = host_smearing_step(u, smearing.boundary, after, 1.44 / (12 * reach * reach), reach);

    for (const Directions& partition : {Directions{}, Directions{true, true, false, true}}) {
      const Lattice lattice = lattice_on_ranks(torus.extents(), partition);
      const auto batch = [&](const reference::Vector& psi) {
        return field_of(lattice, {.kind = kind, .columns = 5}, [&](int site, int column, int i) {
          return (1.0 + column) * psi[site * size + i];
        });
      };
      EXPECT_LT(relative_difference(gaussian_smear(links_on(lattice, u), batch(before), smearing),
                                    batch(after)),
                1e-14);
    }
  }
}

TEST(QuarkSmearing, SpreadsAPointToTheStatedWidth) {
  const Lattice lattice = lattice_on_ranks({4, 2, 32, 2});
  const GaugeField unit(lattice);
  const reference::Torus torus(lattice.extents());
  for (const Dirac& dirac : {wilson(unit, {}), staggered(unit, {})}) {
    const Field cloud = gaussian_smear(unit, point_source(dirac, {0, 0, 16, 1}).slice(0), {2.5});
    const Field z_squared = field_of(lattice, dirac.shape(), [&](int site, int, int) {
      return std::pow(torus.coordinates(site)[2] - 16, 2);
    });
    EXPECT_NEAR(dot(z_squared, cloud)[0].real(), 2.5 * 2.5 / 2, 1e-12);
  }
}

TEST(QuarkSmearing, RefusesWhatIsUnstable) {
  const auto steps = [](GaussianSmearing smearing) {
    return [=] { return smearing_steps(smearing, FieldKind::spinor); };
  };
  EXPECT_EQ(steps({4})(), 32);
  EXPECT_THAT(steps({4, 23}), refuses_naming("24 to"));
  for (const double width : {0.0, -1.0, 1e30, std::nan("")})
    EXPECT_THAT(steps({width}), refuses_naming("width"));
}

}  // namespace
}  // namespace quarkline
