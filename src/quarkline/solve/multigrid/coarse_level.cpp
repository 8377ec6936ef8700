#include "quarkline/solve/multigrid/coarse_level.hpp"

#include <cmath>

#include "quarkline/solve/multigrid/polynomial.hpp"
#include "quarkline/solve/reliable.hpp"

namespace quarkline {
namespace {

struct LevelSettings {
  int degree;  ///< Of the smoother.
  int basis_size;
  int most_iterations;
};
constexpr LevelSettings middle_level{5, 8, 8};
constexpr LevelSettings coarsest_level{5, 16, 64};

const LevelSettings& settings_for(std::span<const Blocking> blockings) {
  return blockings.size() > 1 ? middle_level : coarsest_level;
}

}  // namespace

CoarseLevel::CoarseLevel(const Coarsening& coarsening, std::span<const Blocking> blockings,
                         const MatrixView& noise, double tolerance)
    : blocking_(blockings.front()),
      grid_(*blocking_.grid()),
      transfer_(coarsening.even_basis, cheapest_precision(grid_.context())),
      schur_(coarsening.op, cheapest_precision(grid_.context())),
      gcr_(blocking_.grid(), coarsening.op.rows(), settings_for(blockings).basis_size),
      source_(grid_.workspace(coarsening.op.rows())),
      reduced_(grid_.workspace(source_.rows)),
      rest_(grid_.workspace(source_.rows)),
      smoothed_(grid_.workspace(source_.rows)),
      spare_(grid_.workspace(source_.rows)) {
  const Matrices coarse_noise = coarsening.op.vectors(1);
  transfer_.restrict_to(coarse_noise, noise);
  fit_smoother(coarse_noise, settings_for(blockings).degree);
  if (blockings.size() > 1) {
    const Blocking& next = blockings[1];
    // Coarsening writes over its vectors.
    const Matrices basis = coarsening.op.vectors(coarsening.vectors.columns);
    launch(grid_.context(), grid_.all(), ScaledSum{{basis}, coarsening.vectors});
    descent_ = {
        coarsening.op.diagonal, next.workspace(source_.rows), next.workspace(source_.rows),
        std::make_unique<CoarseLevel>(coarsen(coarsening.op, next, basis), blockings.subspan(1),
                                      next.gather(coarse_noise, BlockPart::even), tolerance)};
  }
  count_iterations(coarsening.vectors, tolerance, settings_for(blockings).most_iterations);
}

void CoarseLevel::fit_smoother(const MatrixView& noise, int degree) {
  const Matrices powers = grid_.matrices(noise.rows, degree + 2);
  const auto power = [&](int j) { return powers.with_columns(j, 1); };
  launch(grid_.context(), grid_.even(), ScaledSum{{power(0)}, noise});
  for (int j = 1; j < powers.columns; ++j) schur_.step(power(j), 1, power(j - 1), 0, {});
  DenseMatrix overlaps(powers.columns, powers.columns);
  for (int j = 0; j < powers.columns; ++j) {
    for (int i = 0; const OverlapSums& sums : gcr_.overlaps(powers, power(j)))
      overlaps(i++, j) = {sums.product.re, sums.product.im};
  }
  polynomial_ = fit_polynomial(overlaps);
}

/// The outer solver soon leaves only the modes that a cycle is worst at. So this starts from the
/// lowest near-null vectors, which are the last, and then solves for what each solve leaves over.
void CoarseLevel::count_iterations(const MatrixView& near_null, double tolerance, int most) {
  constexpr int samples = 4;
  constexpr int rounds = 3;
  const MatrixView source = reduced_.with_columns(0, samples);
  const MatrixView residual = gcr_.residual(samples);
  const auto size = [&] {
    double sum = 0;
    for (const OverlapSums& sums : gcr_.overlaps(residual, residual)) sum += sums.norm;
    return std::sqrt(sum);
  };
  schur_.reduce(source, near_null.with_columns(near_null.columns - samples, samples));
  for (int round = 0; round < rounds && iterations_ < most; ++round) {
    gcr_.start(source);
    const double target = tolerance * size();
    for (int done = 0; done < iterations_; ++done) iterate();
    for (; iterations_ == 0 || (iterations_ < most && size() > target); ++iterations_) iterate();
    launch(grid_.context(), grid_.even(), ScaledSum{{source}, residual});
  }
  finite_ = std::isfinite(size());
}

void CoarseLevel::correct(const Field& x, const Field& r) {
  const Matrices blocks = blocking_.gather(r, BlockPart::even);
  transfer_.restrict_to(source_.with_columns(0, r.columns()), blocks);
  replay_solve(r.columns());
  transfer_.prolong(blocks, gcr_.solution(r.columns()));
  blocking_.scatter(x, blocks, BlockPart::even);
}

void CoarseLevel::replay_solve(int columns) {
  const auto [entry, is_first_use] = replays_.try_emplace(columns);
  if (is_first_use || !grid_.replayable()) return solve(columns);
  std::function<void()>& replay = entry->second;
  if (!replay) replay = grid_.context().queue().capture([this, columns] { solve(columns); });
  replay();
}

void CoarseLevel::solve(int columns) {
  const MatrixView reduced = reduced_.with_columns(0, columns);
  schur_.reduce(reduced, source_.with_columns(0, columns));
  gcr_.start(reduced);
  for (int i = 0; i < iterations_; ++i) iterate();
  schur_.reconstruct(gcr_.solution(columns), reduced);
}

void CoarseLevel::iterate() {
  gcr_.iterate([this](const MatrixView& z, const MatrixView& w, const MatrixView& r) {
    descent_ ? cycle(*descent_, z, r) : smooth(z, r);
    schur_.step(w, 1, z, -1, z);
  });
}

void CoarseLevel::smooth(const MatrixView& y, const MatrixView& r) const {
  const MatrixView spare = spare_.with_columns(0, r.columns);
  apply_polynomial<const MatrixView>(polynomial_, y, spare, r,
                                     [&](const MatrixView& out, double a, const MatrixView& in,
                                         double b) { schur_.step(out, a, in, b, r); });
}

/// A correction from the next level, and then smoothing.
void CoarseLevel::cycle(Descent& descent, const MatrixView& x, const MatrixView& r) const {
  const Context& context = grid_.context();
  const auto batch = [&](const MatrixView& room) { return room.with_columns(0, r.columns); };
  const MatrixView rest = batch(rest_);
  CoarseLevel& next = *descent.level;

  // The next level was made from D itself, not from D over its diagonal.
  launch(context, grid_.even(), MatrixProduct{rest, descent.diagonal, r});
  next.blocking_.gather(batch(descent.gathered), rest, BlockPart::even);
  next.transfer_.restrict_to(batch(next.source_), batch(descent.gathered));
  next.solve(r.columns);
  next.transfer_.prolong(batch(descent.prolonged), next.gcr_.solution(r.columns));
  next.blocking_.scatter(x, batch(descent.prolonged), BlockPart::even);

  launch(context, grid_.even(), ScaledSum{{rest}, x, -1, r});
  schur_.step(rest, 1, x, 1, rest);
  smooth(batch(smoothed_), rest);
  launch(context, grid_.even(), ScaledSum{{x}, batch(smoothed_), 1, x});
}

}  // namespace quarkline
