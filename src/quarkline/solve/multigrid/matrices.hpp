#pragma once

#include "quarkline/lattice/launch.hpp"
#include "quarkline/solve/multigrid/matrix_kernels.hpp"
#include "quarkline/solve/multigrid/matrix_product.hpp"
#include "quarkline/solve/multigrid/on_matrices.hpp"

namespace quarkline {

/// The most columns that go through a cycle together. More would take memory and gain little.
inline constexpr int cycle_batch = 12;

/// One small matrix for each coarse site. It may be a batch of vectors, with one in each column, or
/// a part of an operator. Copies share the storage.
class Matrices : public MatrixView {
 public:
  /// Uninitialised.
  Matrices(const Context& context, int count, int height, int width)
      : MatrixView{nullptr, height, width, static_cast<std::size_t>(height),
                   static_cast<std::size_t>(height) * width},
        context_(context),
        count_(count),
        storage_(context.queue(), std::max(count, 1) * matrix_stride * sizeof(Entry)) {
    data = storage_.data<Entry>();
  }

  /// Uninitialised, and stored one column of all matrices after another, so that any first few
  /// columns are compact.
  static Matrices by_columns(const Context& context, int count, int height, int width) {
    Matrices result(context, count, height, width);
    result.matrix_stride = height;
    result.column_stride = static_cast<std::size_t>(count) * height;
    return result;
  }

  /// For the left of a MatrixProduct. In 16 bits, each stored entry holds two.
  [[nodiscard]] Matrices packed(Precision precision) const;

  [[nodiscard]] const Context& context() const { return context_; }
  [[nodiscard]] Stretch all() const { return {0, count_}; }
  void set_zero() const { context_.queue().fill(data, std::byte{0}, storage_.size()); }

 private:
  Context context_;
  int count_;
  Buffer storage_;
};

/// Queues a kernel on some matrices.
template <class Kernel>
void launch(const Context& context, Stretch matrices, const Kernel& kernel) {
  Work any_vector_width;
  any_vector_width.map.orbit_bits = 4;
  if (matrices.count > 0)
    run_on_device(context.queue(), any_vector_width, OnMatrices<Kernel>{kernel, matrices});
}

inline Matrices Matrices::packed(Precision precision) const {
  if (precision != Precision::f16) return *this;
  Matrices halves(context_, count_, rows / 2, columns);
  launch(context_, all(), PackHalves{{*this}, halves});
  return halves;
}

}  // namespace quarkline
