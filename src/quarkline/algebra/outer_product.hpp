#pragma once

#include "quarkline/algebra/matrix.hpp"

namespace quarkline {

/// sum + a b^+, summed over spin.
template <class N, int Size>
QL_INLINE Matrix<N> add_outer_product(const Matrix<N>& sum, const Tensor<N, Size>& a,
                                      const Tensor<N, Size>& b) {
  return Matrix<N>::from([&](int i) {
    Complex<N> entry = sum[i];
    QL_UNROLL
    for (int s = 0; s < Size / 3; ++s) entry = add_product(entry, a(s, i / 3), conj(b(s, i % 3)));
    return entry;
  });
}

}  // namespace quarkline
