#include "quarkline/lattice/block_blas.hpp"

#include "eigen/fixture.hpp"
#include "quarkline/solve/orthonormalise.hpp"

namespace quarkline {
namespace {

/// X C, one column and one term at a time.
Field plain_combinations(const Field& x, const DenseMatrix& c) {
  Field y(x.lattice(), x.shape().with(Precision::f64).with_columns(c.columns()));
  for (int j = 0; j < c.columns(); ++j) {
    Field column = y.slice(j);
    for (int i = 0; i < c.rows(); ++i) axpby_mixed(Values{c(i, j)}, x.slice(i), Values{1}, column);
  }
  return y;
}

DenseMatrix some_matrix(int rows, int columns) {
  return DenseMatrix::from(
      rows, columns, [](int i, int j) { return std::polar(0.5, 1.0 + i * i + 3 * i * j + j); });
}

TEST(BlockBlas, AgreesWithOneColumnAtATime) {
  const Lattice lattice(test_context(), {2, 6, 4, 12});
  for (const FieldKind kind : {FieldKind::colour_vector, FieldKind::spinor}) {
    for (const auto& [precision, bound] :
         {std::pair{Precision::f64, 1e-14}, {Precision::f32, 1e-6}, {Precision::f16, 1e-3}}) {
      for (const auto& [sites, count] : {std::pair{Sites::all, 5}, {Sites::odd, 1}}) {
        const Field x =
            gaussian_noise(lattice, {kind, precision, Sites::all, 7, count == 1 ? 1 : 2}, 1)
                .on(sites);
        Field y = gaussian_noise(lattice, x.shape().with_columns(count), 2);
        SCOPED_TRACE(y.description());
        const DenseMatrix products = inner_products(x, y);
        const double size = norm2(y)[0];
        for (int i = 0; i < 7; ++i)
          for (int j = 0; j < count; ++j)
            EXPECT_LT(std::abs(products(i, j) - dot(x.slice(i), y.slice(j))[0]), bound * size);

        const DenseMatrix c = some_matrix(7, count);
        Field expected = plain_combinations(x, c);
        EXPECT_LT(relative_difference(combinations(x, c), expected), bound);
        axpby(1, y.to(Precision::f64), 1, expected);
        add_combinations(y, x, c);
        EXPECT_LT(relative_difference(y, expected), bound);
      }
    }
  }
}

TEST(BlockBlas, ManyColumnsGoInSeveralParts) {
  const Lattice lattice(test_context(), {2, 6, 6, 24});
  const Field whole =
      gaussian_noise(lattice, {FieldKind::colour_vector, Precision::f32, Sites::all, 41, 2}, 1);
  Field x = whole.slice(1, 40);
  const DenseMatrix products = inner_products(x, x.slice(0, 35));
  for (const auto& [i, j] : {std::pair{39, 34}, {2, 33}, {36, 1}})
    EXPECT_LT(std::abs(products(i, j) - dot(x.slice(i), x.slice(j))[0]), 1e-6 * norm2(x)[0]);

  const Field last = x.slice(37, 3).copy();
  const Field expected = combinations(x, some_matrix(40, 37));
  rotate(x, some_matrix(40, 37));
  EXPECT_EQ(relative_difference(x.slice(0, 37), expected), 0);
  EXPECT_EQ(relative_difference(x.slice(37, 3), last), 0);
}

TEST(BlockBlas, OrthonormalisesColumnsThatDependOnEachOther) {
  const Lattice lattice(test_context(), {4, 4, 4, 4});
  Field basis =
      gaussian_noise(lattice, {FieldKind::colour_vector, Precision::f64, Sites::even, 6}, 1);
  Field known = basis.slice(0, 2);
  orthonormalise(known, 2);
  for (const auto& [to, from, a, b] :
       {std::tuple{3, 2, 1.0, 1e-11}, {4, 0, 2.0, 0.0}, {5, 0, 0.0, 0.0}}) {
    Field column = basis.slice(to);
    axpby(a, basis.slice(from), b, column);
  }
  const Field before = basis.slice(2, 3).copy();
  const DenseMatrix r = orthonormalise(basis, 4);
  EXPECT_LT(distance_from_orthonormal(basis), 1e-14);
  EXPECT_LT(relative_difference(combinations(basis, r).slice(0, 3), before), 1e-13);
}

TEST(BlockBlas, RefusesWhatDoesNotFit) {
  const Lattice lattice(test_context(), {4, 4, 4, 4});
  Field x(lattice, {.columns = 3});
  EXPECT_THAT([&] { inner_products(x, x.to(Precision::f32)); }, refuses_naming("f32", "f64"));
  EXPECT_THAT([&] { rotate(x, DenseMatrix(2, 2)); }, refuses_naming("2 x 2"));
  EXPECT_THAT([&] { rotate(x, DenseMatrix(3, 4)); }, refuses_naming("4 columns"));
  EXPECT_THAT([&] { add_combinations(x, x, DenseMatrix(3, 3)); }, refuses_naming("share"));
}

}  // namespace
}  // namespace quarkline
