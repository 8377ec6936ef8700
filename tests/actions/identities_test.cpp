#include <numeric>

#include "quarkline/dirac/action_choice.hpp"
#include "quarkline/dirac/layered_fields.hpp"
#include "quarkline/gauge/heatbath.hpp"
#include "quarkline/lattice/noise.hpp"
#include "quarkline/lattice/time_slices.hpp"
#include "quarkline/measure/mesons.hpp"
#include "quarkline/measure/sources.hpp"
#include "quarkline/solve/domain_walls.hpp"
#include "support/fields.hpp"

namespace quarkline {
namespace {

class Actions : public testing::Test {
 public:
  Actions() { heatbath(links, {.beta = 6, .sweeps = 2, .seed = 1}); }

  [[nodiscard]] Field noise(const FieldShape& shape) const {
    return gaussian_noise(links.lattice(), shape, 2);
  }

  /// Multiplies one time slice by a factor, and all others by another.
  static void scale(Field& field, int slice, double factor, double otherwise) {
    std::vector<double> factors(slices * field.columns(), otherwise);
    for (std::size_t i = slice; i < factors.size(); i += slices) factors[i] = factor;
    scale_time_slices(field, factors);
  }

  static constexpr std::size_t slices = 6;
  GaugeField links{Lattice(test_context(), {2, 4, 4, slices})};
};

TEST_F(Actions, DomainWallsObeyTheAxialWardIdentity) {
  const double mass = 0.3;
  const Dirac dirac = domain_wall(links, {.mass = mass, .ls = 4, .b = {1.4}, .c = {0.4}});
  const Field source = point_source(dirac);
  const auto [quark, midpoint, report] = solve_domain_walls(dirac, source);
  ASSERT_TRUE(report.converged());
  EXPECT_EQ(report.solver, Solver::cg);

  const Values diagonal = dot(source, quark);
  const std::vector<double> ratio = residual_mass(midpoint, quark);
  double sum = 0;
  for (std::size_t t = 0; const double value : pion(quark)) sum += (mass + ratio[t++]) * value;
  EXPECT_NEAR(sum / std::reduce(diagonal.begin(), diagonal.end()).real(), 1, 1e-9);
}

TEST_F(Actions, EveryKrylovSolverTakesFiveDimensionalSources) {
  const Dirac dirac = domain_wall(links, {.mass = 0.5, .ls = 2, .m5 = 0.3});
  const Field source = noise(dirac.shape(Precision::f64, 2));
  for (const Solver solver : all_solvers) {
    if (solver == Solver::multigrid) continue;
    const auto [solution, report] = solve(dirac, source, {.solver = solver});
    EXPECT_TRUE(report.converged()) << name(solver);
    EXPECT_LT(relative_difference(dirac(solution), source), 1e-10) << name(solver);
  }
}

TEST_F(Actions, AnUnsplitDoubletIsTwoTwistedFlavours) {
  const Field source = noise({});
  const Field both = solve(twisted(links, {.mu = 0.2, .csw = 1.5, .epsilon = 0}), source).field;
  for (const int flavour : {0, 1}) {
    const Dirac single = twisted(links, {.mu = flavour == 0 ? 0.2 : -0.2, .csw = 1.5});
    const Field column = both.slice(flavour).flat();
    EXPECT_LT(relative_difference(column.slice(flavour), solve(single, source).field), 1e-8);
    EXPECT_EQ(norm2(column)[1 - flavour], 0);
  }
}

TEST_F(Actions, TwistedCloverIsSolvedAtAnyTwist) {
  const Field source = noise({});
  for (const double mu : {1e-9, 0.003, 1.0, 30.0}) {
    const Dirac dirac = twisted(links, {.mu = mu, .csw = 1.8});
    EXPECT_LT(relative_difference(dirac(solve(dirac, source).field), source), 1e-10) << mu;
    if (mu > 1) continue;
    // The diagonal term, which a field on one parity picks out, undoes its inverse.
    Field even(links.lattice(), source.shape());
    Field half = even.on(Sites::even);
    assign(half, source.on(Sites::even));
    dirac.divide_by_diagonal(even);
    EXPECT_LT(relative_difference(dirac(even).on(Sites::even), source.on(Sites::even)), 1e-14);
  }
}

/// A GPU mixes layers within the hop, in blocks whose shape depends on their number. It never does
/// with full links. These sites do not fill a whole number of warps.
TEST_F(Actions, AnyNumberOfLayersIsMixedAndOverlapsSumOverAll) {
  GaugeField few(Lattice(test_context(), {2, 2, 6, 6 * test_context().communicator().size()}));
  heatbath(few, {.beta = 6, .sweeps = 1, .seed = 1});
  const auto operator_of = [&](int layers, LinkFormat format) {
    if (layers == 2)
      return twisted(few, {.mu = 0.1, .csw = 1.2, .epsilon = 0.2, .link_format = format}).schur();
    return domain_wall(few,
                       {.mass = 0.1, .ls = layers, .b = {1.5}, .c = {0.5}, .link_format = format})
        .balanced_schur();
  };
  for (const int layers : {2, 6, 8, 12, 22, 24, 26}) {
    const LinearOperator op = operator_of(layers, LinkFormat::compressed);
    const LinearOperator exact = operator_of(layers, LinkFormat::full);
    for (const auto& [precision, tolerance] :
         {std::pair{Precision::f64, 1e-13}, {Precision::f32, 1e-5}, {Precision::f16, 2e-3}}) {
      for (const Dagger dagger : {Dagger::no, Dagger::yes}) {
        const Field in = gaussian_noise(few.lattice(), op.shape(precision, 3), 2);
        Field out = in.copy();
        const DeviceSums sums(few.lattice(), in.columns(), Overlap::per_column);
        op.apply(out, in, dagger, {&in, &sums});
        EXPECT_LT(relative_difference(out.to(Precision::f64), exact(in.to(Precision::f64), dagger)),
                  tolerance)
            << layers;
        const std::vector<double> fused = sums.read();
        for (std::size_t c = 0; c < 3; ++c) {
          EXPECT_NEAR(fused[3 * c] / dot(in, out)[c].real(), 1, 1e-4) << layers;
          EXPECT_NEAR(fused[3 * c + 2] / norm2(out)[c], 1, 1e-4) << layers;
        }
      }
    }
  }
}

TEST_F(Actions, QuarksVanishOnOpenBoundariesAndNeverCrossThem) {
  GaugeField cut = links.copy();
  Field time_links = cut.slice(time_direction);
  scale(time_links, slices - 1, 0, 1);
  const CloverOptions options{.mass = 0.1, .csw = 1.5, .boundary = open_in_time, .cf = 1.3};
  const Dirac dirac = clover(links, options);
  const Field source = point_source(dirac, {0, 0, 0, 1}).slice(0);
  const Field quark = solve(dirac, source).field;
  EXPECT_EQ(pion(quark).front(), 0);
  EXPECT_EQ(pion(quark).back(), 0);
  EXPECT_GT(pion(quark)[slices - 2], 0);
  EXPECT_LT(relative_difference(solve(clover(cut, options), source).field, quark), 1e-10);
  EXPECT_THAT([&] { point_source(dirac); }, refuses_naming("open boundaries", "1 to 4"));
  EXPECT_THAT([&] { wilson(cut, {}); }, refuses_naming("links are open in time"));
  EXPECT_NO_THROW(laplacian(cut));
}

TEST_F(Actions, CfAddsToTheMassNextToOpenBoundaries) {
  const Field in = noise({});
  Field difference = clover(links, {.csw = 1, .boundary = open_in_time, .cf = 1.25})(in);
  axpby(-1, clover(links, {.csw = 1, .boundary = open_in_time})(in), 1, difference);
  Field expected = in.copy();
  scale_time_slices(expected, std::array{0.0, 0.25, 0.0, 0.0, 0.25, 0.0});
  EXPECT_LT(relative_difference(difference, expected), 1e-13);
}

TEST_F(Actions, RefuseBadParametersByName) {
  EXPECT_THAT([&] { completed({.action = Action::shamir, .mass = 0.1, .ls = 4, .m5 = -1.8}); },
              refuses_naming("m5", "QUDA"));
  EXPECT_THAT([&] { domain_wall(links, {.ls = 7}); }, refuses_naming("Ls", "even"));
  EXPECT_THAT([&] { domain_wall(links, {.ls = 1 << 30}); }, refuses_naming("Ls", "128"));
  EXPECT_THAT([&] { domain_wall(links, {.b = {1.0, 2.0}}); }, refuses_naming("b has 2", "8"));
  EXPECT_THAT([&] { domain_wall(links, {.c = {NAN}}); }, refuses_naming("c must be finite"));
  EXPECT_THAT([&] { twisted(links, {.mu = NAN}); }, refuses_naming("mu"));
  EXPECT_THAT([&] { wilson(links, {.anisotropy = -1}); }, refuses_naming("anisotropy"));
  EXPECT_THAT([&] { clover(links, {.mass = 1}); }, refuses_naming("csw", "must be given"));
  EXPECT_THAT([&] { clover(links, {.csw = 1, .cf = 2}); }, refuses_naming("cf", "open"));
  EXPECT_THAT([&] { wilson(links, {.boundary = {0.0, 1.0, 1.0, 1.0}}); }, refuses_naming("in x"));
  EXPECT_THAT([&] { laplacian(links, {.dimensions = 2}); }, refuses_naming("3 or 4"));
  EXPECT_THAT([&] { physical_quark(noise({})); }, refuses_naming("fifth dimension"));
  EXPECT_THAT([&] { (void)solve_domain_walls(wilson(links, {}), noise({})); },
              refuses_naming("domain-wall"));
  EXPECT_THAT([&] { (void)solve(domain_wall(links, {}), noise({.layers = 4})); },
              refuses_naming("4 layers", "8 layers"));
}

}  // namespace
}  // namespace quarkline
