#include "quarkline/io/eigen_file.hpp"

#include "io/file_test.hpp"
#include "quarkline/lattice/noise.hpp"

namespace quarkline::testing {
namespace {

class EigenFile : public FileTest {
 protected:
  static constexpr Coordinates extents{4, 2, 4, 8};

  /// The same numbers on every rank grid.
  static Field vectors_on(const Context& context) {
    return gaussian_noise(Lattice(context, extents),
                          {FieldKind::colour_vector, Precision::f32, Sites::even, 3}, 1);
  }

  const Eigenpairs pairs_{
      {1e-300, 0.1, 1.0 / 3}, vectors_on(context_), {0, 1e-11, 2e-3}, {Status::stagnated}};
};

TEST_F(EigenFile, ComesBackOnEveryRankGrid) {
  write_eigenpairs(pairs_, folder_ / "modes");
  for (const Coordinates& grid : rank_grids(extents)) {
    const Context context = test_context({.ranks = grid});
    const Eigenpairs read = read_eigenpairs(context, folder_ / "modes");
    EXPECT_EQ(read.values, pairs_.values);
    EXPECT_EQ(read.residuals, pairs_.residuals);
    EXPECT_EQ(read.report.status, Status::stagnated);
    EXPECT_EQ(read.vectors.shape(), pairs_.vectors.shape());
    EXPECT_TRUE(read.vectors.download() == vectors_on(context).download());
  }
  const Eigenpairs first = read_eigenpairs(context_, folder_ / "modes", {.count = 2});
  EXPECT_THAT(first.values, ::testing::ElementsAre(1e-300, 0.1));
  EXPECT_EQ(first.vectors.columns(), 2);
}

TEST_F(EigenFile, ComplexValuesAreNotReadAsReal) {
  const ComplexEigenpairs complex{{{1, -2}, 3, {0, 0.1}}, vectors_on(context_), pairs_.residuals};
  write_eigenpairs(complex, folder_ / "modes");
  EXPECT_EQ(read_complex_eigenpairs(context_, folder_ / "modes").values, complex.values);
  EXPECT_THAT(message_of([&] { read_eigenpairs(context_, folder_ / "modes"); }),
              says("modes", "complex"));
}

TEST_F(EigenFile, OtherFieldsAndLaterVersionsAreRefused) {
  write_field(pairs_.vectors, folder_ / "plain");
  write_field(pairs_.vectors, folder_ / "later", {.metadata = {{"eigenpairs-version", "2"}}});
  EXPECT_THAT(message_of([&] { read_eigenpairs(context_, folder_ / "plain"); }),
              says("no eigenpairs"));
  EXPECT_THAT(message_of([&] { read_eigenpairs(context_, folder_ / "later"); }),
              says("later release"));
  EXPECT_THAT(
      message_of([&] { write_eigenpairs(Eigenpairs{{1}, vectors_on(context_)}, folder_ / "few"); }),
      says("needs its eigenvalue"));
}

}  // namespace
}  // namespace quarkline::testing
