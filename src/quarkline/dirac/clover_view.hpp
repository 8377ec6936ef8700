#pragma once

#include "quarkline/algebra/fixed_point.hpp"
#include "quarkline/lattice/access.hpp"

namespace quarkline {

/// A Hermitian 6x6 matrix: its diagonal, two to a complex number, then the entries below it.
template <class N>
struct HermitianBlock {
  Tensor<N, 18> numbers;

  QL_INLINE static constexpr int below(int i, int j) { return 3 + i * (i - 1) / 2 + j; }
  [[nodiscard]] QL_INLINE N diagonal(int i) const {
    return i % 2 == 0 ? numbers[i / 2].re : numbers[i / 2].im;
  }

  QL_INLINE friend HalfSpinor<N> operator*(const HermitianBlock& a, const HalfSpinor<N>& v) {
    auto result = HalfSpinor<N>::from([&](int i) { return a.diagonal(i) * v[i]; });
    QL_UNROLL
    for (int i = 1; i < 6; ++i) {
      QL_UNROLL
      for (int j = 0; j < 5; ++j) {
        if (j >= i) continue;
        result[i] = add_product(result[i], a.numbers[below(i, j)], v[j]);
        result[j] = add_product(result[j], conj(a.numbers[below(i, j)]), v[i]);
      }
    }
    return result;
  }
};

/// sum + i twist gamma5 psi
template <class N>
QL_INLINE Spinor<N> add_twist(const Spinor<N>& sum, const N& twist, const Spinor<N>& psi) {
  return Spinor<N>::from(
      [&](int i) { return sum[i] + (i < 6 ? twist : -twist) * times_i<1>(psi[i]); });
}

/// With G = 1 / A, any number g, and z = -i mu gamma5 / (1 + i mu gamma5 g),
///   1 / (A + i mu gamma5) = G sum_k [z (G - g)]^k / (1 + i mu gamma5 g).
/// So a twisted inverse, which is not Hermitian, takes no more bytes than G. A few terms reach the
/// precision in use, because G is close to g = 1 / (4 + m).
struct TwistSeries {
  int corrections = 0;  ///< The last k.
  Coefficient centre;   ///< g
  Coefficient z_re;
  Coefficient z_im;  ///< For positive chirality.
};

/// The clover term or its inverse: one block for each chirality.
struct CloverView {
  template <class Storage, int Bytes = sizeof(typename Storage::Stored)>
  using Packing = FixedPoint<Bytes == 2 ? 16 : 8 * (Bytes - 1), 18>;
  /// Rounded up to whole chunks of 16 bytes.
  template <class Storage>
  static constexpr int site_words = (2 * Packing<Storage>::words + 3) / 4 * 4;

  FieldView words;  ///< Null for none.

  /// Multiplies each spinor, up to the unit of the fixed-point numbers.
  template <class Storage, class Site, std::size_t Tile>
  QL_INLINE void multiply(const Site& site,
                          std::array<Spinor<NumberOf<Site>>, Tile>& spinors) const {
    transform<Storage>(site, spinors,
                       [](const auto& block, const auto& psi, int) { return block * psi; });
  }

  /// The same, after multiplying by the sum over k, by Horner's rule.
  template <class Storage, class Site, std::size_t Tile>
  QL_INLINE void multiply(const Site& site, std::array<Spinor<NumberOf<Site>>, Tile>& spinors,
                          const TwistSeries& series) const {
    using N = NumberOf<Site>;
    if (series.corrections == 0) return multiply<Storage>(site, spinors);
    transform<Storage>(site, spinors, [&](const auto& block, const auto& psi, int chirality) {
      const Complex<N> z{series.z_re.as<N>(), series.z_im.as<N>()};
      auto sum = psi;
      auto product = block * psi;
      QL_ROLLED
      for (int k = 0; k < series.corrections; ++k) {
        sum = add_product(psi, chirality == 0 ? z : conj(z), product - series.centre.as<N>() * sum);
        product = block * sum;
      }
      return product;
    });
  }

  template <class Storage, int Parts>
  QL_INLINE void prefetch_next(const auto& site, int part) const {
    if (words.data == nullptr) return;
    site.template prefetch_next<std::uint32_t, site_words<Storage>, Parts>(records(words, site, 0),
                                                                           part, words.streaming);
  }

 private:
  /// Replaces each half of each spinor by body(block, half, chirality).
  template <class Storage, class Site, std::size_t Tile>
  QL_INLINE void transform(const Site& site, std::array<Spinor<NumberOf<Site>>, Tile>& spinors,
                           const auto& body) const {
    using N = NumberOf<Site>;
    constexpr int count = Packing<Storage>::words;
    static_for<2>([&](auto chirality) {
      const HermitianBlock<N> block{
          Packing<Storage>::template decode<N>(site.template read_words<site_words<Storage>, count>(
              records(words, site, 0), chirality * count, words.streaming))};
      QL_UNROLL
      for (auto& psi : spinors) {
        const auto half =
            body(block, HalfSpinor<N>::from([&](int i) { return psi[6 * chirality + i]; }),
                 chirality.value);
        psi.set_row(2 * chirality, half.row(0));
        psi.set_row(2 * chirality + 1, half.row(1));
      }
    });
  }
};

}  // namespace quarkline
