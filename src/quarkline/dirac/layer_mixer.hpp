#pragma once

#include "quarkline/dirac/clover_term.hpp"
#include "quarkline/dirac/layer_matrix.hpp"
#include "quarkline/lattice/blas.hpp"

namespace quarkline {

/// scale * (matrix + clover) in + x, where a null pointer drops its term.
struct MixTerms {
  double scale = 1;
  const PackedClover* clover = nullptr;  ///< Only on two layers.
  const Field* x = nullptr;              ///< It may be the output.
  std::optional<SiteList> order;         ///< By default that of the storage.
};

struct LayerProduct;

/// A LayerMatrix and its adjoint on a device.
class LayerMixer {
 public:
  LayerMixer(const Context& context, const LayerMatrix& matrix);

  [[nodiscard]] int rows() const { return rows_; }
  /// What a kernel applies it with.
  [[nodiscard]] LayerProduct product(Precision precision, Dagger dagger,
                                     const PackedClover* clover) const;
  /// One pass, over the sites of `out`, which shares no storage with `in`.
  void apply(Field& out, const Field& in, Dagger dagger = Dagger::no, const MixTerms& terms = {},
             Overlap overlap = {}) const;

 private:
  struct Tables {
    Buffer wide;
    Buffer narrow;
  };
  int rows_;
  int columns_;
  bool is_complex_ = false;
  std::array<Tables, 2> tables_;  ///< Indexed by the dagger.
};

}  // namespace quarkline
