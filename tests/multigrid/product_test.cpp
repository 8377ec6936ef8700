#include <random>

#include "quarkline/lattice/device_table.hpp"
#include "quarkline/solve/multigrid/matrices.hpp"
#include "support/fields.hpp"

namespace quarkline {
namespace {

using Entries = std::vector<std::complex<float>>;

/// Matrices with a copy on the host. Their parts are multiples of 2^-bits, up to 1.
struct RandomMatrices {
  RandomMatrices(const Context& context, std::mt19937& random, int count, int rows, int columns,
                 int bits)
      : on_device(context, count, rows, columns), entries(count * on_device.matrix_stride) {
    std::uniform_int_distribution<int> steps(-(1 << bits), 1 << bits);
    const auto part = [&] { return std::ldexp(static_cast<float>(steps(random)), -bits); };
    for (auto& entry : entries) entry = {part(), part()};
    queue().copy(on_device.data, entries.data(), entries.size() * sizeof(entries[0]));
    queue().wait();
  }

  [[nodiscard]] const Queue& queue() const { return on_device.context().queue(); }
  [[nodiscard]] std::complex<double> at(int m, int row, int column) const {
    return entries[m * on_device.matrix_stride + column * on_device.column_stride + row];
  }
  void read_back() {
    queue().copy(entries.data(), on_device.data, entries.size() * sizeof(entries[0]));
    queue().wait();
  }

  Matrices on_device;
  Entries entries;
};

struct ProductShape {
  int rows;
  int inner;
  int terms;
};

/// The largest error of a product, over the typical size of its entries.
double error_of_product(const Context& context, const ProductShape& shape, int columns,
                        Precision precision) {
  constexpr int count = 3;
  const auto [rows, inner, terms] = shape;
  std::mt19937 random(rows + columns);
  const RandomMatrices a(context, random, count, rows, terms * inner,
                         precision == Precision::f16 ? 11 : 24);
  const RandomMatrices x(context, random, count, inner, columns, 24);
  RandomMatrices out(context, random, count, rows, columns, 24);
  const RandomMatrices before = out;
  std::vector<int> sources(static_cast<std::size_t>(terms) * count);
  for (int& source : sources) source = static_cast<int>(random() % count);
  const Buffer table = device_table(context, sources);

  launch(context, {1, count - 1},
         MatrixProduct{out.on_device, a.on_device.packed(precision),
                       x.on_device.through(table.data<int>()), 2, out.on_device, -3, count});
  out.read_back();

  double worst = 0;
  for (int i = 0; i < count * rows * columns; ++i) {
    const int m = i % count;
    const int row = i / count % rows;
    const int c = i / count / rows;
    std::complex<double> expected = (m == 0 ? 1.0 : -3.0) * before.at(m, row, c);
    for (int k = 0; m > 0 && k < terms * inner; ++k)
      expected += 2.0 * a.at(m, row, k) * x.at(sources[k / inner * count + m], k % inner, c);
    const double error = std::abs(out.at(m, row, c) - expected);
    if (!(error <= worst)) worst = error;
  }
  return worst / std::sqrt(terms * inner);
}

TEST(MatrixProducts, AgreeWithPlainSumsInEveryShape) {
  const Context context = alone();
  for (const ProductShape& shape :
       {ProductShape{8, 8, 1}, {16, 16, 8}, {48, 48, 8}, {24, 768, 1}, {72, 24, 1}, {40, 120, 1}}) {
    for (const int columns : {1, 3, 8, 12, 13}) {
      for (const Precision precision : {Precision::f32, Precision::f16}) {
        EXPECT_LT(error_of_product(context, shape, columns, precision), 2e-5)
            << shape.rows << " rows, " << columns << " columns, " << name(precision);
      }
    }
  }
}

}  // namespace
}  // namespace quarkline
