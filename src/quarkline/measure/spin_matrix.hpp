#pragma once

#include <array>
#include <complex>
#include <string_view>
#include <vector>

namespace quarkline {

/// A 4x4 matrix in spin, in the basis of docs/conventions.md.
struct SpinMatrix {
  std::array<std::complex<double>, 16> entries{};  ///< Row by row.

  constexpr std::complex<double>& operator()(int row, int column) {
    return entries.at(4 * row + column);
  }
  constexpr std::complex<double> operator()(int row, int column) const {
    return entries.at(4 * row + column);
  }
  bool operator==(const SpinMatrix&) const = default;
};

SpinMatrix operator+(const SpinMatrix& a, const SpinMatrix& b);
SpinMatrix operator-(const SpinMatrix& a, const SpinMatrix& b);
SpinMatrix operator-(const SpinMatrix& a);
SpinMatrix operator*(const SpinMatrix& a, const SpinMatrix& b);
SpinMatrix operator*(std::complex<double> factor, const SpinMatrix& a);
SpinMatrix transpose(const SpinMatrix& a);
SpinMatrix adjoint(const SpinMatrix& a);
/// g_t a^+ g_t, which stands in the operator that creates what `a` destroys.
SpinMatrix bar(const SpinMatrix& a);

extern const SpinMatrix spin_identity;
extern const SpinMatrix gamma_x;
extern const SpinMatrix gamma_y;
extern const SpinMatrix gamma_z;
extern const SpinMatrix gamma_t;
extern const SpinMatrix gamma5;
extern const SpinMatrix charge_conjugation;  ///< g_y g_t
extern const SpinMatrix positive_parity;     ///< (1 + g_t) / 2
extern const SpinMatrix negative_parity;     ///< (1 - g_t) / 2

/// Entry n is g_x^n0 g_y^n1 g_z^n2 g_t^n3 for n = n0 + 2 n1 + 4 n2 + 8 n3, so the last is g_5.
std::vector<SpinMatrix> all_gammas();

/// "1", or a product of gx, gy, gz, gt and g5, such as "gtg5". Throws InputError for other text.
SpinMatrix gamma_named(std::string_view name);

}  // namespace quarkline
