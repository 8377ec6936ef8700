#include "quarkline/solve/multigrid/coarse_gcr.hpp"

#include <algorithm>

#include "quarkline/lattice/blas.hpp"

namespace quarkline {
namespace {

MatrixView upper(const MatrixView& pair) { return pair.with_rows(0, pair.rows / 2); }
MatrixView lower(const MatrixView& pair) { return pair.with_rows(pair.rows / 2, pair.rows / 2); }

}  // namespace

CoarseGcr::CoarseGcr(std::shared_ptr<CoarseGrid> grid, int rows, int basis_size)
    : grid_(std::move(grid)),
      basis_size_(basis_size),
      state_(grid_->workspace(2 * rows)),
      basis_(grid_->workspace(2 * rows, basis_size * cycle_batch)),
      group_size_(grid_->context().device().backend() == Backend::cpu ? 8 : 1),
      groups_(std::max((grid_->even().count + group_size_ - 1) / group_size_, 1)),
      sums_(grid_->context().queue(), basis_.columns * sizeof(OverlapSums)),
      partials_(grid_->context().queue(), groups_ * sums_.size()) {}

void CoarseGcr::start(const MatrixView& b) {
  columns_ = b.columns;
  step_ = 0;
  launch(grid_->context(), grid_->even(), SetZero{{solution(columns_)}});
  launch(grid_->context(), grid_->even(), ScaledSum{{residual(columns_)}, b});
}

void CoarseGcr::iterate(const Direction& direction) {
  const MatrixView newest = basis_.with_columns(step_ * columns_, columns_);
  direction(upper(newest), lower(newest), residual(columns_));
  if (step_ > 0) project_out(newest, basis_.with_columns(0, step_ * columns_));
  project_out(state_.with_columns(0, columns_), newest);
  step_ = (step_ + 1) % basis_size_;
}

MatrixView CoarseGcr::solution(int columns) const { return upper(state_.with_columns(0, columns)); }

MatrixView CoarseGcr::residual(int columns) const { return lower(state_.with_columns(0, columns)); }

std::vector<OverlapSums> CoarseGcr::overlaps(const MatrixView& basis, const MatrixView& x) const {
  sum_overlaps(basis, x);
  std::vector<OverlapSums> sums(basis.columns);
  const Queue& queue = grid_->context().queue();
  queue.copy(sums.data(), sums_.data(), sums.size() * sizeof(OverlapSums));
  queue.wait();
  return sums;
}

void CoarseGcr::sum_overlaps(const MatrixView& basis, const MatrixView& x) const {
  const Context& context = grid_->context();
  const Reduction reduction{partials_.data<double>(), sums_.data<double>(),
                            Overlap::per_column * basis.columns, groups_};
  launch(context, {0, groups_},
         BasisOverlaps{basis, x, grid_->even().count, group_size_, groups_, reduction.partials});
  combine_partials(context.queue(), reduction);
  context.network().sum({reduction.results, static_cast<std::size_t>(reduction.values)});
}

/// Makes the lower half of a pair orthogonal to those of the basis.
void CoarseGcr::project_out(const MatrixView& pair, const MatrixView& basis) const {
  sum_overlaps(lower(basis), lower(pair));
  launch(grid_->context(), grid_->even(),
         SubtractProjections{{pair}, basis, sums_.data<OverlapSums>()});
}

}  // namespace quarkline
