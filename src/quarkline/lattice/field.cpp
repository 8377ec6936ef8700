#include "quarkline/lattice/field.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "quarkline/lattice/blas.hpp"
#include "quarkline/lattice/box_copy.hpp"
#include "quarkline/lattice/layout.hpp"

namespace quarkline {
namespace {

constexpr int max_columns = 1 << 16;
constexpr int max_layers = max_columns - 1;  // The depth of a CUDA grid.

std::string describe(const Lattice& lattice, const FieldShape& shape) {
  constexpr std::array kinds{"colour-vector", "spinor", "colour-matrix"};
  const Geometry& geometry = lattice.geometry();
  return fmt::format("{} {} {} column{}{} on {} sites of {}{} on {}", shape.columns,
                     name(shape.precision), kinds.at(std::to_underlying(shape.kind)),
                     shape.columns == 1 ? "" : "s",
                     shape.layers == 1 ? "" : fmt::format(" of {} layers", shape.layers),
                     name(shape.sites), to_string(lattice.extents()),
                     geometry.has_halos() ? " (rank grid " + to_string(geometry.ranks()) + ")" : "",
                     lattice.context().device().description());
}

Box time_slices(const Field& field, int first, int count, std::size_t values,
                const Caller& caller) {
  Box box{.upper = field.lattice().geometry().local_extents()};
  if (first < 0 || count < 0 || count > box.upper[time_direction] - first) {
    throw InputError(located(fmt::format("{} time slices from {} on, but this rank has {}", count,
                                         first, box.upper[time_direction]),
                             caller));
  }
  box.lower[time_direction] = first;
  box.upper[time_direction] = first + count;
  const std::size_t needed = plain_bytes(field.shape(), box) / sizeof(std::complex<double>);
  if (values != needed) {
    throw InputError(located(fmt::format("{} values, but {} time slices of {} have {} on this rank",
                                         values, count, field.description(), needed),
                             caller));
  }
  return box;
}

}  // namespace

Field::Field(const Lattice& lattice, const FieldShape& shape, Uninitialised /*tag*/)
    : lattice_(lattice), shape_(shape) {
  if (shape.columns < 1 || shape.columns > max_columns) {
    throw InputError(
        fmt::format("a field has 1 to {} columns, not {}", max_columns, shape.columns));
  }
  const int most_layers = std::min(max_columns / shape.columns, max_layers);
  if (shape.layers < 1 || shape.layers > most_layers) {
    throw InputError(fmt::format("a field of {} columns has 1 to {} layers, not {}", shape.columns,
                                 most_layers, shape.layers));
  }
  if (shape.kind == FieldKind::colour_matrix && shape.precision != Precision::f64) {
    throw InputError("a field of colour matrices is always in double precision");
  }
  // The gap keeps the columns of a power-of-two lattice out of each other's cache sets.
  constexpr std::size_t gap = 768;
  const int record_bytes = 2 * components(shape.kind) * bytes_per_real(shape.precision);
  parity_bytes_ = lattice.layout().parity_bytes(record_bytes);
  layer_bytes_ = (shape.sites == Sites::all ? 2 : 1) * parity_bytes_ + gap;
  storage_ = Buffer(context().queue(), layer_bytes_ * shape.layers * shape.columns);
}

Field::Field(const Lattice& lattice, const FieldShape& shape)
    : Field(lattice, shape, Uninitialised{}) {
  set_zero(*this);
}

Field Field::uninitialised(const Lattice& lattice, const FieldShape& shape) {
  return {lattice, shape, Uninitialised{}};
}

Field Field::copy() const { return to(precision()); }

Field Field::to(Precision precision) const {
  Field result = uninitialised(lattice_, shape_.with(precision));
  assign(result, *this);
  return result;
}

std::string Field::description() const { return describe(lattice_, shape_); }

Field Field::on(Sites sites) const {
  if (sites != shape_.sites && shape_.sites != Sites::all) {
    throw InputError(fmt::format("asked for {} sites of {}", name(sites), description()));
  }
  Field window = *this;
  window.shape_.sites = sites;
  if (sites == Sites::odd && shape_.sites == Sites::all) window.offset_ += parity_bytes_;
  return window;
}

Field Field::slice(int first_column, int count) const {
  if (first_column < 0 || count < 1 || count > columns() - first_column) {
    throw InputError(
        fmt::format("asked for {} columns from {} on of {}", count, first_column, description()));
  }
  Field window = *this;
  window.shape_.columns = count;
  window.offset_ += layer_bytes_ * first_column * layers();
  return window;
}

Field Field::flat() const { return in_layers(1); }

Field Field::in_layers(int count) const {
  if (count < 1 || columns() * layers() % count != 0) {
    throw InputError(fmt::format("cannot make columns of {} layers from {}", count, description()));
  }
  Field window = *this;
  window.shape_.columns = columns() * layers() / count;
  window.shape_.layers = count;
  return window;
}

bool Field::overlaps(const Field& other) const {
  if (storage_.data() != other.storage_.data()) return false;
  if (sites() != other.sites() && sites() != Sites::all && other.sites() != Sites::all)
    return false;
  const std::size_t first = offset_ / layer_bytes_;
  const std::size_t other_first = other.offset_ / layer_bytes_;
  return first < other_first + other.flat().columns() && other_first < first + flat().columns();
}

std::vector<std::complex<double>> Field::download() const {
  const Coordinates& extents = lattice_.geometry().local_extents();
  std::vector<std::complex<double>> values(volume(extents) * components(shape_.kind) * columns() *
                                           layers());
  download_slices(0, extents[time_direction], values);
  return values;
}

void Field::upload(std::span<const std::complex<double>> values, Caller caller) {
  upload_slices(0, lattice_.geometry().local_extents()[time_direction], values, caller);
}

void Field::download_slices(int first, int count, std::span<std::complex<double>> values,
                            Caller caller) const {
  const Box box = time_slices(*this, first, count, values.size(), caller);
  auto* host = std::as_writable_bytes(values).data();
  if (context().device().backend() == Backend::cpu) return copy_from_box(*this, box, host);
  const Buffer staging(context().queue(), values.size_bytes());
  copy_from_box(*this, box, staging.data());
  context().queue().copy(host, staging.data(), values.size_bytes());
  context().queue().wait();
}

void Field::upload_slices(int first, int count, std::span<const std::complex<double>> values,
                          Caller caller) {
  const Box box = time_slices(*this, first, count, values.size(), caller);
  const auto* host = std::as_bytes(values).data();
  if (context().device().backend() == Backend::cpu) return copy_into_box(*this, box, host);
  const Buffer staging(context().queue(), values.size_bytes());
  context().queue().copy(staging.data(), host, values.size_bytes());
  copy_into_box(*this, box, staging.data());
  context().queue().wait();
}

FieldView Field::view() const {
  if (storage_.data() == nullptr) throw InputError("this field has been moved from");
  return {storage_.data() + offset_, sites() == Sites::all ? parity_bytes_ : 0,
          layer_bytes_ * layers(), layer_bytes_};
}

void require_shape(const Field& field, const Lattice& lattice, const FieldShape& shape,
                   const Caller& caller) {
  if (field.lattice() == lattice && field.shape() == shape) return;
  throw InputError(located(
      fmt::format("cannot combine {} with {}{}", field.description(), describe(lattice, shape),
                  field.context() == lattice.context() ? "" : " of another context"),
      caller));
}

void require_alike(const Field& a, const Field& b, const Caller& caller) {
  require_shape(a, b.lattice(), b.shape(), caller);
}

}  // namespace quarkline
