#include "quarkline/solve/multigrid/coarse_operator.hpp"

namespace quarkline {
namespace {

/// out = scale sum over hops of links(x) in(x + hop) + added_scale added, on some sites.
void coarse_hop(CoarseGrid& grid, Stretch sites, const MatrixView& out, const MatrixView& links,
                const MatrixView& in, double scale, const MatrixView& added = {},
                double added_scale = 1) {
  grid.fetch_ghosts(in);
  launch(grid.context(), sites,
         MatrixProduct{out, links, in.through(grid.neighbours(0)), static_cast<float>(scale), added,
                       static_cast<float>(added_scale), grid.all().count});
}

}  // namespace

Matrices CoarseOperator::operator()(const Matrices& v) const {
  Matrices out = vectors(v.columns);
  launch(grid->context(), grid->all(), MatrixProduct{out, diagonal, v});
  coarse_hop(*grid, grid->all(), out, links, v, 1, out);
  return out;
}

CoarseSchur::CoarseSchur(const CoarseOperator& op, Precision precision)
    : grid_(op.grid),
      inverse_(grid_->context(), grid_->all().count, op.rows(), op.rows()),
      links_(grid_->context(), grid_->all().count, op.rows(), op.links.columns) {
  launch(grid_->context(), grid_->all(), ScaledSum{{inverse_}, op.diagonal});
  launch(grid_->context(), grid_->all(), MatrixInverse{{inverse_}});
  launch(grid_->context(), grid_->all(), MatrixProduct{links_, inverse_, op.links});
  links_ = links_.packed(precision);
}

void CoarseSchur::step(const MatrixView& out, double a, const MatrixView& in, double b,
                       const MatrixView& added) const {
  if (grid_->checkered()) coarse_hop(*grid_, grid_->odd(), in, links_, in, -1);
  coarse_hop(*grid_, grid_->even(), out, links_, in, -a, added, b);
}

void CoarseSchur::reduce(const MatrixView& reduced, const MatrixView& b) const {
  launch(grid_->context(), grid_->all(), MatrixProduct{reduced, inverse_, b});
  if (grid_->checkered()) coarse_hop(*grid_, grid_->even(), reduced, links_, reduced, -1, reduced);
}

void CoarseSchur::reconstruct(const MatrixView& x, const MatrixView& reduced) const {
  if (grid_->checkered()) coarse_hop(*grid_, grid_->odd(), x, links_, x, -1, reduced);
}

}  // namespace quarkline
