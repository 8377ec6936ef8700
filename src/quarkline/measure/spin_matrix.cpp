#include "quarkline/measure/spin_matrix.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "quarkline/algebra/gamma.hpp"
#include "quarkline/core/error.hpp"

namespace quarkline {
namespace {

template <class Entry>
constexpr SpinMatrix spin_matrix_of(const Entry& entry) {
  SpinMatrix result;
  for (int i = 0; i < 16; ++i) result.entries.at(i) = entry(i / 4, i % 4);
  return result;
}

constexpr SpinMatrix numbered_gamma(int number) {
  constexpr std::array<std::complex<double>, 4> powers_of_i{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
  return spin_matrix_of([&](int r, int c) {
    GammaEntry entry{r, 0};
    for (int mu = 0; mu < 4; ++mu) {
      if ((number >> mu & 1) == 0) continue;
      const GammaEntry next = gamma_entry(mu, entry.column);
      entry = {next.column, (entry.power + next.power) % 4};
    }
    return entry.column == c ? powers_of_i.at(entry.power) : 0.0;
  });
}

constexpr SpinMatrix parity_projector(double sign) {
  const SpinMatrix time = numbered_gamma(8);
  return spin_matrix_of(
      [&](int r, int c) { return r == c ? 0.5 : 0.5 * sign * time(r, c).real(); });
}

}  // namespace

constinit const SpinMatrix spin_identity = numbered_gamma(0);
constinit const SpinMatrix gamma_x = numbered_gamma(1);
constinit const SpinMatrix gamma_y = numbered_gamma(2);
constinit const SpinMatrix gamma_z = numbered_gamma(4);
constinit const SpinMatrix gamma_t = numbered_gamma(8);
constinit const SpinMatrix gamma5 = numbered_gamma(15);
constinit const SpinMatrix charge_conjugation = numbered_gamma(10);
constinit const SpinMatrix positive_parity = parity_projector(1);
constinit const SpinMatrix negative_parity = parity_projector(-1);

SpinMatrix operator+(const SpinMatrix& a, const SpinMatrix& b) {
  return spin_matrix_of([&](int r, int c) { return a(r, c) + b(r, c); });
}
SpinMatrix operator-(const SpinMatrix& a, const SpinMatrix& b) { return a + -b; }
SpinMatrix operator-(const SpinMatrix& a) { return -1.0 * a; }
SpinMatrix operator*(const SpinMatrix& a, const SpinMatrix& b) {
  return spin_matrix_of([&](int r, int c) {
    return a(r, 0) * b(0, c) + a(r, 1) * b(1, c) + a(r, 2) * b(2, c) + a(r, 3) * b(3, c);
  });
}
SpinMatrix operator*(std::complex<double> factor, const SpinMatrix& a) {
  return spin_matrix_of([&](int r, int c) { return factor * a(r, c); });
}
SpinMatrix transpose(const SpinMatrix& a) {
  return spin_matrix_of([&](int r, int c) { return a(c, r); });
}
SpinMatrix adjoint(const SpinMatrix& a) {
  return spin_matrix_of([&](int r, int c) { return std::conj(a(c, r)); });
}
SpinMatrix bar(const SpinMatrix& a) { return gamma_t * adjoint(a) * gamma_t; }

std::vector<SpinMatrix> all_gammas() {
  std::vector<SpinMatrix> gammas(16);
  for (int number = 0; SpinMatrix& gamma : gammas) gamma = numbered_gamma(number++);
  return gammas;
}

SpinMatrix gamma_named(std::string_view name) {
  if (name == "1") return spin_identity;
  constexpr std::array<std::string_view, 5> factors{"gx", "gy", "gz", "gt", "g5"};
  const std::array matrices{gamma_x, gamma_y, gamma_z, gamma_t, gamma5};
  SpinMatrix result = spin_identity;
  for (std::size_t at = 0; at == 0 || at < name.size(); at += 2) {
    const auto* factor = std::ranges::find(factors, name.substr(at, 2));
    if (factor == factors.end()) {
      throw InputError(
          fmt::format("'{}' is no gamma matrix: write '1', or a product of gx, gy, gz, gt and g5 "
                      "such as 'gtg5'",
                      name));
    }
    result = result * matrices.at(factor - factors.begin());
  }
  return result;
}

}  // namespace quarkline
