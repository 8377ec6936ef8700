#include "quarkline/solve/eigen/krylov_schur.hpp"

#include "quarkline/lattice/block_blas.hpp"
#include "quarkline/solve/orthonormalise.hpp"

namespace quarkline {

SchurForm OrderedOperator::schur(const DenseMatrix& projection) const {
  if (!hermitian) return ordered_schur(projection, key);
  if (key(0) < key(1)) return diagonalise_hermitian(projection);
  const SchurForm negated = diagonalise_hermitian(-projection);
  return {negated.q, -negated.t};
}

KrylovSchur::KrylovSchur(const OrderedOperator& a, Field& storage, int locked, int block_size,
                         std::uint64_t seed)
    : a_(a),
      storage_(storage),
      locked_(locked),
      block_(block_size),
      h_(storage.columns() - locked, storage.columns() - locked) {
  Field start = storage.slice(locked, block_);
  assign(start, basis_noise(start.lattice(), start.shape(), seed, a_.open_in_time()));
  Field all = storage.slice(0, locked + block_);
  orthonormalise(all, block_, a_.open_in_time());
}

void KrylovSchur::extend() {
  for (; size_ + 2 * block_ <= h_.rows(); size_ += block_) {
    Field next = storage_.slice(locked_ + size_ + block_, block_);
    a_.op.apply(next, storage_.slice(locked_ + size_, block_));
    Field all = storage_.slice(0, locked_ + size_ + 2 * block_);
    h_.add_block(0, size_,
                 orthonormalise(all, block_, a_.open_in_time())
                     .block(locked_, 0, size_ + 2 * block_, block_));
  }
}

std::vector<KrylovSchur::RitzValue> KrylovSchur::restart(int wanted) {
  const int kept = wanted + (size_ - block_ - wanted) / 2;
  const SchurForm form = a_.schur(h_.block(0, 0, size_, size_));
  const DenseMatrix q = form.q.block(0, 0, size_, kept);
  const DenseMatrix b = h_.block(size_, 0, block_, size_) * q;

  Field basis = storage_.slice(locked_, size_);
  rotate(basis, q);
  Field following = storage_.slice(locked_ + kept, block_);
  assign(following, storage_.slice(locked_ + size_, block_));
  h_ = DenseMatrix(h_.rows(), h_.columns());
  h_.add_block(0, 0, form.t.block(0, 0, kept, kept));
  h_.add_block(kept, 0, b);
  size_ = kept;

  std::vector<RitzValue> values;
  for (int j = 0; j < wanted; ++j) {
    double residual = 0;
    for (int i = 0; i < block_; ++i) residual = std::hypot(residual, std::abs(b(i, j)));
    values.push_back({form.value(j), residual});
  }
  return values;
}

}  // namespace quarkline
