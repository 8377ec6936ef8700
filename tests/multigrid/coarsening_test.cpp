#include "quarkline/solve/multigrid/galerkin.hpp"
#include "quarkline/solve/multigrid/plan.hpp"
#include "quarkline/solve/multigrid/polynomial.hpp"
#include "quarkline/solve/multigrid/transfer.hpp"
#include "solve/fixture.hpp"

namespace quarkline {
namespace {

constexpr double single_rounding = 1e-5;
constexpr double half_rounding = 1e-3;

Values entries_of(const CoarseGrid& grid, const Matrices& v) {
  std::vector<std::complex<float>> entries(grid.all().count * v.matrix_stride);
  grid.context().queue().copy(entries.data(), v.data, entries.size() * sizeof(entries[0]));
  grid.context().queue().wait();
  return {entries.begin(), entries.end()};
}

/// <a, b> over all ranks and columns, with gamma5 between them if the rows are given.
std::complex<double> product_of(const Context& context, const Values& a, const Values& b,
                                std::size_t rows = 0) {
  std::complex<double> sum;
  for (std::size_t i = 0; i < a.size(); ++i)
    sum += (rows > 0 && i % rows >= rows / 2 ? -1.0 : 1.0) * conj(a[i]) * b[i];
  std::array parts{sum.real(), sum.imag()};
  context.communicator().sum(parts);
  return {parts[0], parts[1]};
}

double coarse_difference(const CoarseGrid& grid, const Matrices& a, const Matrices& b) {
  const Values expected = entries_of(grid, b);
  Values difference = entries_of(grid, a);
  std::ranges::transform(difference, expected, difference.begin(), std::minus{});
  return std::sqrt(product_of(grid.context(), difference, difference).real() /
                   product_of(grid.context(), expected, expected).real());
}

/// Checks one coarsening on some vectors of the finer level, and returns their restriction.
template <class Operator, class Vectors>
Matrices expect_galerkin(const Operator& finer, const Blocking& blocking, const Vectors& basis,
                         const CoarseOperator& coarse, const Vectors& v) {
  const Transfer transfer(blocking.gather(basis, BlockPart::whole));
  const auto restricted = [&](const Vectors& fine) {
    Matrices result = coarse.vectors(blocking.gather(fine, BlockPart::whole).columns);
    transfer.restrict_to(result, blocking.gather(fine, BlockPart::whole));
    return result;
  };
  Matrices c = restricted(v);
  const Matrices blocks = blocking.gather(v, BlockPart::whole);
  const Transfer halves(blocking.gather(basis, BlockPart::whole), Precision::f16);
  const Matrices again = coarse.vectors(c.columns);
  halves.prolong(blocks, c);
  halves.restrict_to(again, blocks);
  EXPECT_LT(coarse_difference(*coarse.grid, again, c), half_rounding) << "P^+ P = 1 in 16 bits";

  transfer.prolong(blocks, c);
  blocking.scatter(v, blocks, BlockPart::whole);
  EXPECT_LT(coarse_difference(*coarse.grid, restricted(v), c), single_rounding) << "P^+ P = 1";
  EXPECT_LT(coarse_difference(*coarse.grid, coarse(c), restricted(finer(v))), single_rounding)
      << "D = P^+ M P";
  return c;
}

/// D(mu)^+ = gamma5 D(-mu) gamma5, so <a, gamma5 D b> - <D a, gamma5 b> = 2 i mu <a, b>.
void expect_gamma5_hermitian(const CoarseOperator& op, const Matrices& v, double mu) {
  const Context& context = op.grid->context();
  const Matrices w = op(v);
  const Values a = entries_of(*op.grid, v);
  const Values b = entries_of(*op.grid, w);
  const std::complex<double> difference =
      product_of(context, a, entries_of(*op.grid, op(w)), op.rows()) -
      product_of(context, b, b, op.rows());
  EXPECT_LT(std::abs(difference - std::complex(0.0, 2 * mu) * product_of(context, a, b)),
            single_rounding * product_of(context, b, b).real());
}

/// The Schur form of D x = b has the same solution.
void expect_schur_form(const CoarseOperator& op, const Matrices& x) {
  const CoarseGrid& grid = *op.grid;
  for (const auto& [precision, rounding] :
       {std::pair{Precision::f32, single_rounding}, {Precision::f16, half_rounding}}) {
    const CoarseSchur schur(op, precision);
    const Matrices reduced = op.vectors(x.columns);
    const Matrices again = op.vectors(x.columns);
    const Matrices image = op.vectors(x.columns);
    schur.reduce(reduced, op(x));
    launch(grid.context(), grid.even(), ScaledSum{{again}, x});
    launch(grid.context(), grid.odd(), ScaledSum{{image}, reduced});
    schur.step(image, -1, again, 1, again);
    EXPECT_LT(coarse_difference(grid, image, reduced), rounding);
    schur.reconstruct(again, reduced);
    EXPECT_LT(coarse_difference(grid, again, x), rounding);
  }
}

struct Blocks {
  Coordinates extents;
  Coordinates first;
  Coordinates second;
  int vectors;
  Directions partition{};
};

TEST(Coarsening, IsGalerkinOrthonormalAndGamma5Hermitian) {
  constexpr double mu = 0.2;
  // Four ranks split z and t in two. Coarse extents are even, odd, and 1, here and on each rank.
  for (const auto& [size, first, second, count, partition] :
       {Blocks{{4, 4, 8, 4}, {2, 2, 2, 2}, {1, 2, 2, 1}, 8},
        Blocks{{6, 6, 12, 12}, {3, 3, 3, 3}, {2, 1, 1, 2}, 16},
        Blocks{{6, 4, 4, 12}, {2, 4, 2, 2}, {3, 1, 1, 1}, 24, {true, true, false, true}}}) {
    SCOPED_TRACE(to_string(size));
    ContextOptions options{.partition = partition};
    if (Communicator::world().size() == 4) options.ranks = {1, 1, 2, 2};
    GaugeField links(Lattice(test_context(options), size));
    heatbath(links, {.sweeps = 1, .overrelaxations = 0});
    const Dirac dirac = twisted(
        links, {.mass = 0.1, .mu = mu, .csw = 1.2, .boundary = {1.0, {0.6, 0.8}, 1.0, -1.0}});
    const auto noise = [&](int columns) {
      return gaussian_noise(links.lattice(), dirac.shape(Precision::f32, columns), columns);
    };

    const Blocking upper(links.lattice(), first);
    const Field basis = noise(count);
    const Coarsening middle = coarsen(dirac, upper, basis);
    expect_galerkin(dirac, upper, basis, middle.op, noise(1));
    const Matrices v = expect_galerkin(dirac, upper, basis, middle.op, noise(5));
    expect_gamma5_hermitian(middle.op, v, mu);
    expect_schur_form(middle.op, v);

    const Blocking lower(*upper.grid(), second);
    const Coarsening last = coarsen(middle.op, lower, middle.vectors);
    const Matrices w = expect_galerkin(middle.op, lower, middle.vectors, last.op, v);
    expect_gamma5_hermitian(last.op, w, mu);
    expect_schur_form(last.op, w);
  }
}

TEST(SmoothingPolynomial, InvertsAsManyEigenvaluesAsItHasTerms) {
  const Values eigenvalues{0.9, -0.5, {0.3, 0.6}, {0.3, -0.6}};
  const std::vector<double> p = fit_polynomial(DenseMatrix::from(5, 5, [&](int i, int j) {
    std::complex<double> sum;
    for (const std::complex<double> k : eigenvalues) sum += conj(pow(k, i)) * pow(k, j);
    return sum;
  }));
  const auto at = [](std::span<const double> polynomial, std::complex<double> k) {
    std::complex<double> y;
    std::complex<double> spare;
    apply_polynomial(polynomial, y, spare, {1, 0},
                     [&](auto& out, double a, auto in, double b) { out = a * k * in + b; });
    return y;
  };
  for (const std::complex<double> k : eigenvalues)
    EXPECT_LT(std::abs((1.0 - k) * at(p, k) - 1.0), half_rounding) << k;
  EXPECT_LT(std::abs(at(residual_polynomial(p), 0.5) - (1.0 - 0.5 * at(p, 0.5))), 1e-12);
}

TEST(MultigridPlan, FitsEveryUsualExtent) {
  for (const auto& [extent, block] :
       {std::pair{2, 2}, {4, 4}, {6, 3}, {8, 4}, {16, 4}, {18, 3}, {20, 5}, {24, 4}, {28, 4}}) {
    const MultigridOptions plan = plan_multigrid(Geometry({extent, extent, extent, 32}));
    EXPECT_EQ(plan.blocks.at(0), (Coordinates{block, block, block, 4})) << extent;
  }
  EXPECT_EQ(plan_multigrid(Geometry({8, 8, 8, 16})).levels, 2);
  EXPECT_EQ(plan_multigrid(Geometry({16, 16, 16, 32})).levels, 3);
  for (int extent = 2; extent <= 64; extent += 2) {
    for (const int ranks : {1, 3}) {
      const Geometry geometry({extent, 24, extent, ranks * extent}, 0, ranks, {{1, 1, 1, ranks}});
      const MultigridOptions plan = plan_multigrid(geometry);
      EXPECT_EQ(plan_multigrid(geometry, plan).blocks, plan.blocks) << extent;
    }
  }
}

}  // namespace
}  // namespace quarkline
