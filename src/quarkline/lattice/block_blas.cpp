#include "quarkline/lattice/block_blas.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "quarkline/lattice/block_blas_kernels.hpp"
#include "quarkline/lattice/device_table.hpp"
#include "quarkline/lattice/launch.hpp"
#include "quarkline/lattice/layout.hpp"

namespace quarkline {
namespace {

int tiles_for(int count, int per_tile) { return (count + per_tile - 1) / per_tile; }

void require_same_rows(const Field& x, const Field& y, const Caller& caller) {
  require_shape(x, y.lattice(), y.shape().with_columns(x.columns()), caller);
  if (x.shape().kind == FieldKind::colour_matrix)
    throw InputError(located("block products are for fermion fields", caller));
}

DenseMatrix inner_products_at_once(const Field& x, const Field& y) {
  const InnerProducts kernel{format_of(x), x.view(), y.view(), x.columns(), y.columns()};
  int height = 0;
  int width = 0;
  kernel.select_variant([&]<class V>(V) {
    height = V::height;
    width = V::width;
  });
  const int across = tiles_for(y.columns(), width);
  const int tiles = tiles_for(x.columns(), height) * across;
  const DeviceSums sums(x.lattice(), tiles, 2 * height * width);
  launch(Range(x.lattice(), x.sites(), tiles, x.layers()), kernel, &sums);
  const std::vector<double> totals = sums.read();
  return DenseMatrix::from(x.columns(), y.columns(), [&](int i, int j) {
    const int tile = i / height * across + j / width;
    const int at = 2 * ((tile * height + i % height) * width + j % width);
    return std::complex(totals[at], totals[at + 1]);
  });
}

/// X C, with the coefficients on the device.
class BlockProduct {
 public:
  BlockProduct(const Field& x, const DenseMatrix& c, const Caller& caller)
      : kernel_{format_of(x), x.view(), {}, x.columns(), c.columns()} {
    require_same_rows(x, x, caller);
    if (c.rows() != x.columns() || c.columns() < 1) {
      throw InputError(located(fmt::format("cannot multiply {} by a {} x {} matrix",
                                           x.description(), c.rows(), c.columns()),
                               caller));
    }
    kernel_.select_variant([&]<class V>(V) {
      tiles_ = tiles_for(c.columns(), V::width);
      std::vector<std::complex<typename V::Real>> table;
      for (int left = 0; left < c.columns(); left += V::width)
        for (int i = 0; i < c.rows(); ++i)
          for (int j = left; j < left + V::width; ++j)
            table.emplace_back(c(i, std::min(j, c.columns() - 1)));
      table_ = device_table(x.context(), table);
    });
    kernel_.coefficients = table_.data();
  }

  /// `skipped_bytes` of each column of X lie before the range's first site.
  void write(Range range, const FieldView& y, bool adds, std::size_t skipped_bytes = 0) const {
    Combinations kernel = kernel_;
    kernel.x.data += skipped_bytes;
    kernel.y = y;
    kernel.adds = adds;
    range.columns = tiles_;
    launch(range, kernel);
  }

 private:
  Combinations kernel_;
  Buffer table_;
  int tiles_ = 0;
};

}  // namespace

DenseMatrix inner_products(const Field& x, const Field& y, Caller caller) {
  require_same_rows(x, y, caller);
  // On a GPU, the partial sums of this many products take the room of about 20 columns.
  constexpr int most_products = 1024;
  const int width = std::min(y.columns(), 32);
  const int height = most_products / width / 4 * 4;
  DenseMatrix result(x.columns(), y.columns());
  for (int left = 0; left < y.columns(); left += width) {
    const Field right = y.slice(left, std::min(width, y.columns() - left));
    for (int top = 0; top < x.columns(); top += height) {
      const Field rows = x.slice(top, std::min(height, x.columns() - top));
      result.add_block(top, left, inner_products_at_once(rows, right));
    }
  }
  return result;
}

Field combinations(const Field& x, const DenseMatrix& c, Caller caller) {
  const BlockProduct product(x, c, caller);
  Field y = Field::uninitialised(x.lattice(), x.shape().with_columns(c.columns()));
  product.write(y, y.view(), false);
  return y;
}

void add_combinations(Field& y, const Field& x, const DenseMatrix& c, Caller caller) {
  const BlockProduct product(x, c, caller);
  require_shape(y, x.lattice(), x.shape().with_columns(c.columns()), caller);
  if (x.overlaps(y)) throw InputError(located("the two fields share some columns", caller));
  product.write(y, y.view(), true);
}

// In every layout, a run of whole blocks of sites is a run of bytes. So the product is made for one
// such run at a time, and copied back.
void rotate(Field& x, const DenseMatrix& c, Caller caller) {
  constexpr int block = 256;
  constexpr int columns_of_scratch = 32;
  const BlockProduct product(x, c, caller);
  const Field result = x.slice(0, c.columns());
  const Layout& layout = x.lattice().layout();
  const int sites = layout.sites_per_parity();
  const int run = block * tiles_for(sites, block * tiles_for(c.columns(), columns_of_scratch));
  const std::size_t record = 2 * components(x.shape().kind) * bytes_per_real(x.precision());
  const Queue& queue = x.context().queue();
  const int parts = result.flat().columns();
  const Buffer scratch(queue, run * record * parts);
  const FieldView from{.data = scratch.data(),
                       .column_bytes = run * record * x.layers(),
                       .layer_bytes = run * record};
  for (const Sites parity : {Sites::even, Sites::odd}) {
    if (x.sites() == opposite(parity)) continue;
    const Field half = result.on(parity);
    const FieldView to = half.view();
    for (int first = 0; first < sites; first += run) {
      product.write({half, SiteList{.sites = std::min(run, sites - first)}}, from, false,
                    first * record);
      const std::size_t bytes =
          std::min(run * record, layout.parity_bytes(record) - first * record);
      for (int j = 0; j < parts; ++j)
        queue.copy(to.data + j * to.layer_bytes + first * record, from.data + j * from.layer_bytes,
                   bytes);
    }
  }
}

}  // namespace quarkline
