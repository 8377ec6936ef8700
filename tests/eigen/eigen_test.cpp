#include <numbers>

#include "eigen/fixture.hpp"
#include "quarkline/solve/dense.hpp"

namespace quarkline {
namespace {

/// The operator's action on each unit vector, read from a download. It must be on one rank.
DenseMatrix as_matrix(const LinearOperator& op) {
  const Values ones = gaussian_noise(op.lattice(), op.shape(), 1).download();
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < ones.size(); ++i)
    if (ones[i] != 0.0) places.push_back(i);
  const int size = static_cast<int>(places.size());
  DenseMatrix matrix(size, size);
  Field unit(op.lattice(), op.shape());
  for (int j = 0; j < size; ++j) {
    Values values(ones.size());
    values[places[j]] = 1;
    unit.upload(values);
    values = op(unit).download();
    for (int i = 0; i < size; ++i) matrix(i, j) = values[places[i]];
  }
  return matrix;
}

/// All momenta of a lattice that is antiperiodic in time.
std::vector<std::array<double, 4>> momenta_of(const Coordinates& extents) {
  std::vector<std::array<double, 4>> all;
  for (const Coordinates& n : sites_of(Lattice(alone(), extents).geometry())) {
    std::array<double, 4>& p = all.emplace_back();
    for (int mu = 0; mu < 4; ++mu)
      p[mu] = (2 * n[mu] + (mu == 3 ? 1 : 0)) * std::numbers::pi / extents[mu];
  }
  return all;
}

TEST(Lanczos, AgreesWithADenseDiagonalisationInEveryPrecision) {
  constexpr Coordinates extents{2, 2, 4, 8};
  const SchurForm dense =
      diagonalise_hermitian(as_matrix(staggered(rough_links(alone(), extents), {}).schur()));
  const LinearOperator op = staggered(rough_links(test_context(), extents), {}).schur();
  for (const auto& [precision, tolerance, accuracy] : {std::tuple{Precision::f64, 1e-10, 1e-12},
                                                       {Precision::f32, 1e-4, 1e-6},
                                                       {Precision::f16, 1e-1, 1e-3}}) {
    SCOPED_TRACE(name(precision));
    const Eigenpairs pairs = lanczos(op, {.count = 10, .precision = precision});
    expect_eigenpairs(op, pairs, tolerance);
    EXPECT_GT(pairs.report.degree, 1);
    EXPECT_GT(pairs.report.window, pairs.values.back());
    EXPECT_LT(distance_from_orthonormal(pairs.vectors), 10 * accuracy);
    for (int i = 0; i < 10; ++i) EXPECT_NEAR(pairs.values[i], dense.value(i).real(), accuracy);
  }
}

TEST(Lanczos, FindsAnyShareOfATinySpectrum) {
  const LinearOperator op = staggered(rough_links(alone(), {2, 2, 4, 4}), {.mass = 0.1}).schur();
  const SchurForm dense = diagonalise_hermitian(as_matrix(op));
  for (const EigenOptions& options : {EigenOptions{.count = 96},
                                      {.count = 1, .block_size = 1},
                                      {.count = 60, .block_size = 2, .basis_size = 85}}) {
    const Eigenpairs pairs = lanczos(op, options);
    expect_eigenpairs(op, pairs);
    for (int i = 0; i < options.count; ++i)
      EXPECT_NEAR(pairs.values[i], dense.value(i).real(), 1e-12);
  }
}

// The free -D^2 has the eigenvalue 4 sum sin^2 p for each colour, and on even sites for half of the
// momenta. Here the lowest has 48 copies.
TEST(Lanczos, FindsEveryCopyOfADegenerateValue) {
  constexpr Coordinates extents{2, 2, 4, 8};
  std::vector<double> all;
  for (const auto& p : momenta_of(extents)) {
    double sum = 0;
    for (const double component : p) sum += 4 * std::pow(std::sin(component), 2);
    all.insert(all.end(), 3, sum);
  }
  std::ranges::sort(all);
  const LinearOperator op = staggered(GaugeField(Lattice(test_context(), extents)), {}).schur();
  const Eigenpairs pairs = lanczos(op, {.count = 52});
  expect_eigenpairs(op, pairs);
  EXPECT_LT(distance_from_orthonormal(pairs.vectors), 1e-12);
  for (int i = 0; i < 52; ++i) EXPECT_NEAR(pairs.values[i], all[2 * i], 1e-12) << i;
  EXPECT_GT(pairs.values[48], 2 * pairs.values[47]);
}

TEST(Lanczos, ZeroModesNeedNoHighDegree) {
  const GaugeField unit(Lattice(test_context(), {4, 4, 4, 4}));
  const LinearOperator op = staggered(unit, {.boundary = {1, 1, 1, 1}}).schur();
  const Eigenpairs pairs = lanczos(op, {.count = 4});
  expect_eigenpairs(op, pairs);
  EXPECT_NEAR(pairs.values.back(), 0, 1e-12);
  EXPECT_LT(pairs.report.degree, 200);
}

// -D^2 vanishes on the two boundary slices, where no quark lives.
TEST(Lanczos, LeavesOutTheSlicesOfOpenBoundaries) {
  constexpr Coordinates extents{2, 2, 4, 8};
  constexpr int on_boundaries = 48;
  constexpr int inside = 144;
  const auto open = [](const GaugeField& links) {
    return staggered(links, {.boundary = open_in_time}).schur();
  };
  // Unit links exhaust the Krylov space, so that fresh noise comes in.
  for (const bool rough : {true, false}) {
    const auto links = [&](const Context& context) {
      return rough ? rough_links(context, extents) : GaugeField(Lattice(context, extents));
    };
    const SchurForm dense = diagonalise_hermitian(as_matrix(open(links(alone()))));
    const LinearOperator op = open(links(test_context()));
    for (const int count : {4, inside}) {
      const Eigenpairs pairs = lanczos(op, {.count = count});
      expect_eigenpairs(op, pairs);
      for (int i = 0; i < count; ++i)
        EXPECT_NEAR(pairs.values[i], dense.value(on_boundaries + i).real(), 1e-12) << i;
    }
    EXPECT_THAT([&] { (void)lanczos(op, {.count = inside + 1}); }, refuses_naming("only 144"));
  }
}

TEST(Lanczos, ASearchThatFailsSaysWhy) {
  const LinearOperator op = staggered(rough_links(alone(), {2, 2, 4, 8}), {}).schur();
  const Eigenpairs tight = lanczos(op, {.count = 2, .tolerance = 1e-20});
  EXPECT_EQ(name(tight.report.status), "stagnated");
  EXPECT_LT(tight.residuals[1], 1e-12);
  const Eigenpairs cut = lanczos(op, {.count = 8, .basis_size = 28, .max_restarts = 1});
  EXPECT_EQ(name(cut.report.status), "iteration-limit");
  EXPECT_GT(cut.residuals[7], 1e-10);
}

TEST(Lanczos, RefusesBadOptions) {
  const Dirac dirac = staggered(GaugeField(Lattice(alone(), {2, 2, 2, 2})), {});
  const auto with = [&](const EigenOptions& options) {
    return [&dirac, options] { (void)lanczos(dirac.schur(), options); };
  };
  EXPECT_THAT([&] { (void)lanczos(dirac, {}); }, refuses_naming("positive"));
  EXPECT_THAT(with({.count = 0}), refuses_naming("number of eigenvalues"));
  EXPECT_THAT(with({.count = 25}), refuses_naming("only 24"));
  EXPECT_THAT(with({.tolerance = 0}), refuses_naming("tolerance"));
  EXPECT_THAT(with({.block_size = 0}), refuses_naming("block size"));
  EXPECT_THAT(with({.basis_size = 5}), refuses_naming("basis size", "21"));
}

TEST(Arnoldi, AgreesWithADenseDiagonalisation) {
  const LinearOperator op =
      clover(rough_links(alone(), {2, 2, 2, 4}), {.mass = 0.1, .csw = 1}).schur();
  const SchurForm dense = ordered_schur(as_matrix(op), [](auto z) { return z.real(); });
  Values all;
  for (int i = 0; i < dense.t.rows(); ++i) all.push_back(dense.value(i));
  for (const Wanted wanted : all_wanted) {
    SCOPED_TRACE(name(wanted));
    const auto key = [&](std::complex<double> z) {
      return std::array{z.real(), std::abs(z), -std::abs(z)}.at(static_cast<std::size_t>(wanted));
    };
    std::ranges::sort(all, {}, key);
    const ComplexEigenpairs pairs = arnoldi(op, {.count = 6, .block_size = 2}, wanted);
    expect_eigenpairs(op, pairs);
    for (int i = 0; i < 6; ++i) {
      // Conjugate values come in either order.
      EXPECT_NEAR(pairs.values[i].real(), all[i].real(), 1e-8);
      EXPECT_NEAR(std::abs(pairs.values[i].imag()), std::abs(all[i].imag()), 1e-8);
    }
  }
}

// The free Wilson operator has m + sum (1 - cos p) +- i sqrt(sum sin^2 p), six times each. The
// leftmost are those of p_t = +-pi/T.
TEST(Arnoldi, FindsEveryCopyOfTheFreeWilsonValues) {
  const Dirac dirac = wilson(GaugeField(Lattice(test_context(), {2, 2, 2, 8})), {.mass = 0.1});
  const ComplexEigenpairs pairs = arnoldi(dirac, {.count = 26});
  expect_eigenpairs(dirac, pairs);
  int above = 0;
  for (int i = 0; i < 26; ++i) {
    const double p = (i < 24 ? 1 : 3) * std::numbers::pi / 8;
    EXPECT_NEAR(pairs.values[i].real(), 1.1 - std::cos(p), 1e-10);
    EXPECT_NEAR(std::abs(pairs.values[i].imag()), std::sin(p), 1e-10);
    above += i < 24 && pairs.values[i].imag() > 0 ? 1 : 0;
  }
  EXPECT_EQ(above, 12);
  EXPECT_LT(distance_from_orthonormal(pairs.vectors), 1e-8);
}

}  // namespace
}  // namespace quarkline
