#include "quarkline/lattice/blas.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "quarkline/lattice/blas_kernels.hpp"
#include "quarkline/lattice/launch.hpp"

namespace quarkline {
namespace {

using Coefficients = std::vector<std::complex<double>>;

std::vector<double> dot_and_norm(const Field& x, const Field& y) {
  return reduce(y, Dot{format_of(y), x.view(), y.view()});
}

}  // namespace

void set_zero(Field& field) { axpby(0, field, 0, field); }

void assign(Field& to, const Field& from, Caller caller) {
  axpby_mixed(Coefficients(to.columns(), 1), from, Coefficients(to.columns(), 0), to, caller);
}

void axpby(std::span<const std::complex<double>> a, const Field& x,
           std::span<const std::complex<double>> b, Field& y, Caller caller) {
  require_alike(x, y, caller);
  axpby_mixed(a, x, b, y, caller);
}

void axpby(std::complex<double> a, const Field& x, std::complex<double> b, Field& y,
           Caller caller) {
  axpby(Coefficients(y.columns(), a), x, Coefficients(y.columns(), b), y, caller);
}

void axpby_mixed(std::span<const std::complex<double>> a, const Field& x,
                 std::span<const std::complex<double>> b, Field& y, Caller caller) {
  require_shape(x, y.lattice(), y.shape().with(x.precision()), caller);
  if (std::ssize(a) != y.columns() || std::ssize(b) != y.columns()) {
    throw InputError(located(
        fmt::format("{} and {} coefficients for {} columns", a.size(), b.size(), y.columns()),
        caller));
  }
  if (x.overlaps(y) && x.view().data != y.view().data) {
    throw InputError(located("the two fields share some of their columns", caller));
  }
  for (int first = 0; first < y.columns(); first += Axpby::max_columns) {
    const int count = std::min(Axpby::max_columns, y.columns() - first);
    const Field part = y.slice(first, count);
    Axpby kernel{format_of(x), format_of(y), x.slice(first, count).view(), part.view()};
    for (int c = 0; c < count; ++c) {
      kernel.a[c] = {a[first + c].real(), a[first + c].imag()};
      kernel.b[c] = {b[first + c].real(), b[first + c].imag()};
    }
    launch(part, kernel);
  }
}

std::vector<std::complex<double>> dot(const Field& x, const Field& y, Caller caller) {
  require_alike(x, y, caller);
  const std::vector<double> sums = dot_and_norm(x, y);
  Coefficients result;
  for (std::size_t i = 0; i < sums.size(); i += Dot::results)
    result.emplace_back(sums[i], sums[i + 1]);
  return result;
}

std::vector<double> norm2(const Field& x) {
  const std::vector<double> sums = dot_and_norm(x, x);
  std::vector<double> result;
  for (std::size_t i = 0; i < sums.size(); i += Dot::results) result.push_back(sums[i + 2]);
  return result;
}

std::vector<double> norms(const Field& x) {
  std::vector<double> result = norm2(x);
  for (double& value : result) value = std::sqrt(value);
  return result;
}

std::vector<double> largest_entry(const Field& x) {
  return reduce(x, LargestEntry{format_of(x), x.view()});
}

void Overlap::compute(const Field& out) const {
  if (with != nullptr) launch(out, Dot{format_of(out), with->view(), out.view()}, result);
}

}  // namespace quarkline
