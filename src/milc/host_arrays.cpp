#include "milc/host_arrays.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace quarkline::milc {
namespace {

using Value = std::complex<double>;
constexpr int reals_of_vector = 6;
/// A momentum is its entries 01, 02 and 12, the imaginary parts of its diagonal, and padding.
constexpr int reals_of_momentum = 10;
constexpr std::array<std::array<int, 2>, 3> off_diagonal{{{1, 3}, {2, 6}, {5, 7}}};

double* reals_in(Value* values) { return reinterpret_cast<double*>(values); }

template <class From, class To>
void copy_with_signs(const From* from, To* to, unsigned negated) {
  for (int mu = 0; mu < dimensions; ++mu) {
    const From sign = (negated >> mu & 1) != 0 ? -1 : 1;
    for (int i = 18 * mu; i < 18 * (mu + 1); ++i) to[i] = static_cast<To>(sign * from[i]);
  }
}

}  // namespace

HostArray::HostArray(int milc_precision, const void* first, std::size_t site_bytes)
    : single(milc_precision == 1),
      data(static_cast<std::byte*>(const_cast<void*>(first))),
      stride(site_bytes) {
  if (milc_precision != 1 && milc_precision != 2)
    throw InputError(fmt::format("the precision is {}, but must be 1 or 2", milc_precision));
  if (first == nullptr) throw InputError("an array is null");
}

HostArrays::HostArrays(const Lattice& lattice)
    : lattice_(lattice), sites_(volume(lattice.geometry().local_extents())) {
  const auto [nx, ny, nz, nt] = lattice.geometry().local_extents();
  const int last_slice =
      lattice.extents()[time_direction] - 1 - lattice.geometry().origin()[time_direction];
  const int count = static_cast<int>(sites_.size());
  for (int n = 0; n < count; ++n) {
    // Every rank's origin is even.
    const int x = n % nx;
    const int y = n / nx % ny;
    const int z = n / (nx * ny) % nz;
    const int t = n / (nx * ny * nz);
    const bool even = (x + y + z + t) % 2 == 0;
    const auto eta = static_cast<std::uint8_t>(t % 2 + (t + x) % 2 * 2 + (t + x + y) % 2 * 4);
    sites_[n] = {n / 2 + (even ? 0 : count / 2),
                 even ? Sites::even : Sites::odd,
                 {0, eta, static_cast<std::uint8_t>(t == last_slice ? eta + 8 : eta)}};
  }
}

std::span<Value> HostArrays::staging_for(const Field& field) {
  const std::size_t size = sites_.size() * field.columns() * components(field.shape().kind);
  if (staging_.size() < size * sizeof(Value))
    staging_ = Buffer(lattice_.context().queue(), size * sizeof(Value), MemorySpace::pinned);
  return {staging_.data<Value>(), size};
}

void HostArrays::visit(const Field& field, const HostArray& array, int reals, const auto& copy) {
  const std::span<Value> values = staging_for(field);
  const std::size_t per_site = values.size() / sites_.size();
  const auto as = [&]<class Real>(Real) {
    const std::size_t stride = array.stride != 0 ? array.stride : reals * sizeof(Real);
#pragma omp parallel for
    for (std::size_t n = 0; n < sites_.size(); ++n) {
      const Site& site = sites_[n];
      if (field.sites() != Sites::all && field.sites() != site.parity) continue;
      copy(site, reinterpret_cast<Real*>(array.data + stride * site.milc_index),
           &values[n * per_site]);
    }
  };
  array.single ? as(float{}) : as(double{});
}

void HostArrays::read(Field& field, const HostArray& from, int reals, const auto& copy) {
  visit(field, from, reals, copy);
  field.upload(staging_for(field));
}

void HostArrays::write(const HostArray& to, const Field& field, int reals, const auto& copy) {
  field.download_slices(0, lattice_.geometry().local_extents()[time_direction], staging_for(field));
  visit(field, to, reals, copy);
}

GaugeField HostArrays::read_links(const HostArray& from, Signs signs) {
  GaugeField links(Field::uninitialised(lattice_, GaugeField::links));
  read(links, from, reals_of_links, [&](const Site& site, const auto* host, Value* u) {
    copy_with_signs(host, reals_in(u), site.negated.at(std::to_underlying(signs)));
  });
  return links;
}

void HostArrays::write_links(const HostArray& to, const Field& links, Signs signs) {
  write(to, links, reals_of_links, [&](const Site& site, auto* host, Value* u) {
    copy_with_signs(reals_in(u), host, site.negated.at(std::to_underlying(signs)));
  });
}

Field HostArrays::read_momenta(const HostArray& from) {
  Field momenta = Field::uninitialised(lattice_, GaugeField::links);
  read(momenta, from, dimensions * reals_of_momentum, [](const Site&, const auto* host, Value* p) {
    for (int mu = 0; mu < dimensions; ++mu, host += reals_of_momentum, p += 9) {
      for (int k = 0; k < 3; ++k) {
        const auto [upper, lower] = off_diagonal.at(k);
        p[upper] = Value(host[2 * k], host[2 * k + 1]);
        p[lower] = -std::conj(p[upper]);
        p[4 * k] = Value(0, host[6 + k]);
      }
    }
  });
  return momenta;
}

void HostArrays::write_momenta(const HostArray& to, const Field& momenta) {
  write(to, momenta, dimensions * reals_of_momentum, [](const Site&, auto* host, const Value* p) {
    for (int mu = 0; mu < dimensions; ++mu, host += reals_of_momentum, p += 9) {
      for (int k = 0; k < 3; ++k) {
        host[2 * k] = p[off_diagonal.at(k)[0]].real();
        host[2 * k + 1] = p[off_diagonal.at(k)[0]].imag();
        host[6 + k] = p[4 * k].imag();
      }
      host[9] = 0;
    }
  });
}

void HostArrays::read_vector(Field column, const HostArray& from) {
  read(column, from, reals_of_vector, [](const Site&, const auto* host, Value* v) {
    std::copy_n(host, reals_of_vector, reals_in(v));
  });
}

void HostArrays::write_vector(const HostArray& to, const Field& column) {
  write(to, column, reals_of_vector,
        [](const Site&, auto* host, Value* v) { std::copy_n(reals_in(v), reals_of_vector, host); });
}

}  // namespace quarkline::milc
