#include "quarkline/solve/multigrid/coarse_gcr.hpp"

#include <algorithm>

#include "quarkline/lattice/blas.hpp"

namespace quarkline {
namespace {

constexpr int coarse_basis_size = 32;
constexpr int iterations_between_looks = 4;

/// Projects each column of a batch on its own columns of an orthogonal basis.
class Projector {
 public:
  Projector(const CoarseGrid& grid, int most_columns)
      : context_(grid.context()),
        sites_(grid.even()),
        group_size_(context_.device().backend() == Backend::cpu ? 8 : 1),
        groups_(std::max((sites_.count + group_size_ - 1) / group_size_, 1)),
        sums_(context_.queue(), most_columns * sizeof(OverlapSums)),
        partials_(context_.queue(), groups_ * sums_.size()),
        weights_(context_.queue(), most_columns * sizeof(MatrixView::Entry)) {}

  void find_weights(const MatrixView& basis, const MatrixView& x) const {
    if (basis.columns == 0) return;
    sum_overlaps(basis, x);
    launch(context_, {0, 1},
           ProjectionWeights{sums_.data<OverlapSums>(), weights_.data<MatrixView::Entry>(),
                             basis.columns});
  }

  /// out = added + sign times the basis with the latest weights.
  void combine(const MatrixView& out, const MatrixView& added, float sign,
               const MatrixView& basis) const {
    launch(context_, sites_,
           WeightedSum{{out}, added, sign, basis, weights_.data<MatrixView::Entry>()});
  }

  /// Waits for the device.
  [[nodiscard]] std::vector<OverlapSums> norms(const MatrixView& x) const {
    sum_overlaps(x, x);
    std::vector<OverlapSums> sums(x.columns);
    context_.queue().copy(sums.data(), sums_.data(), sums.size() * sizeof(OverlapSums));
    context_.queue().wait();
    return sums;
  }

 private:
  void sum_overlaps(const MatrixView& basis, const MatrixView& x) const {
    const Reduction reduction{partials_.data<double>(), sums_.data<double>(),
                              Overlap::per_column * basis.columns, groups_};
    launch(context_, {0, groups_},
           BasisOverlaps{basis, x, sites_.count, group_size_, groups_, reduction.partials});
    combine_partials(context_.queue(), reduction);
    context_.network().sum({reduction.results, static_cast<std::size_t>(reduction.values)});
  }

  Context context_;
  Stretch sites_;
  int group_size_;
  int groups_;
  Buffer sums_;
  Buffer partials_;
  Buffer weights_;
};

}  // namespace

void coarse_gcr(const CoarseGrid& grid, const CoarseSchur& op, const Matrices& x, const Matrices& r,
                const CoarseGcrOptions& options) {
  const int batch = r.columns;
  const int basis_size = std::min(coarse_basis_size, options.max_iterations);
  const Matrices zs(grid.context(), grid.even().count, r.rows, basis_size * batch);
  const Matrices ws(grid.context(), grid.even().count, r.rows, basis_size * batch);
  const Matrices candidate = options.preconditioner ? grid.matrices(r.rows, batch) : r;
  const Matrices image = grid.matrices(r.rows, batch);
  const Projector projector(grid, ws.columns);

  std::vector<OverlapSums> first;
  if (options.tolerance > 0) first = projector.norms(r);
  const auto is_done = [&] {
    // A NaN ends the iteration too.
    return std::ranges::equal(projector.norms(r), first, [&](const auto& now, const auto& then) {
      return !(now.norm > options.tolerance * options.tolerance * then.norm);
    });
  };
  const int between_looks = options.preconditioner ? 1 : iterations_between_looks;

  for (int iterations = 1;; ++iterations) {
    const int earlier = (iterations - 1) % basis_size * batch;
    const MatrixView z = zs.with_columns(earlier, batch);
    const MatrixView w = ws.with_columns(earlier, batch);
    if (options.preconditioner) options.preconditioner(candidate, r);
    op.apply(image, candidate);
    projector.find_weights(ws.with_columns(0, earlier), image);
    projector.combine(w, image, -1, ws.with_columns(0, earlier));
    projector.combine(z, candidate, -1, zs.with_columns(0, earlier));
    projector.find_weights(w, r);
    projector.combine(x, x, 1, z);
    projector.combine(r, r, -1, w);
    if (iterations == options.max_iterations ||
        (options.tolerance > 0 && iterations % between_looks == 0 && is_done()))
      return;
  }
}

}  // namespace quarkline
