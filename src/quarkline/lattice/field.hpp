#pragma once

#include <complex>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "quarkline/core/error.hpp"
#include "quarkline/lattice/field_kind.hpp"
#include "quarkline/lattice/lattice.hpp"

namespace quarkline {

struct FieldView;

struct FieldShape {
  FieldKind kind = FieldKind::spinor;
  Precision precision = Precision::f64;
  Sites sites = Sites::all;
  int columns = 1;  ///< The size of the batch.
  /// The parts of each column: the Ls slices of a fifth dimension, or the two flavours of a
  /// doublet.
  int layers = 1;

  [[nodiscard]] FieldShape with(Precision other) const {
    return {kind, other, sites, columns, layers};
  }
  [[nodiscard]] FieldShape with(Sites other) const {
    return {kind, precision, other, columns, layers};
  }
  [[nodiscard]] FieldShape with_columns(int count) const {
    return {kind, precision, sites, count, layers};
  }
  [[nodiscard]] FieldShape with_layers(int count) const {
    return {kind, precision, sites, columns, count};
  }
  bool operator==(const FieldShape&) const = default;
};

/// A batch of columns on a lattice. It owns its storage, and copies are explicit.
class Field {
 public:
  /// A field of zeros.
  Field(const Lattice& lattice, const FieldShape& shape);
  /// For a field that is written whole before it is read.
  static Field uninitialised(const Lattice& lattice, const FieldShape& shape);

  Field(Field&&) = default;
  /// Not on a temporary window, where it would change nothing: use assign() there.
  Field& operator=(Field&&) & = default;
  ~Field() = default;

  [[nodiscard]] Field copy() const;
  /// A copy, rounded or widened.
  [[nodiscard]] Field to(Precision precision) const;

  [[nodiscard]] const Lattice& lattice() const { return lattice_; }
  [[nodiscard]] const Context& context() const { return lattice_.context(); }
  [[nodiscard]] const FieldShape& shape() const { return shape_; }
  [[nodiscard]] Precision precision() const { return shape_.precision; }
  [[nodiscard]] Sites sites() const { return shape_.sites; }
  [[nodiscard]] int columns() const { return shape_.columns; }
  [[nodiscard]] int layers() const { return shape_.layers; }
  /// Such as "12 f64 spinor columns on all sites of 4x4x4x8 on cpu (avx2, 2 threads)".
  [[nodiscard]] std::string description() const;

  /// Windows that share this field's storage: writing to one writes to the field.
  [[nodiscard]] Field on(Sites sites) const;
  [[nodiscard]] Field slice(int first_column, int count = 1) const;
  /// Layer s of column c becomes column c * layers() + s.
  [[nodiscard]] Field flat() const;
  /// The reverse: regroups all layers of all columns into columns of so many layers.
  [[nodiscard]] Field in_layers(int count) const;
  [[nodiscard]] bool overlaps(const Field& other) const;

  /// The values on this rank's sites, indexed [t][z][y][x][column][layer][component]. For a field
  /// on one parity, the other parity's values are zero in a download and ignored in an upload.
  [[nodiscard]] std::vector<std::complex<double>> download() const;
  void upload(std::span<const std::complex<double>> values, Caller caller = Caller::current());
  /// The same for a range of this rank's time slices, so that host memory stays bounded.
  void download_slices(int first, int count, std::span<std::complex<double>> values,
                       Caller caller = Caller::current()) const;
  void upload_slices(int first, int count, std::span<const std::complex<double>> values,
                     Caller caller = Caller::current());

  /// What a kernel sees.
  [[nodiscard]] FieldView view() const;

 private:
  struct Uninitialised {};
  Field(const Lattice& lattice, const FieldShape& shape, Uninitialised);
  Field(const Field&) = default;
  Field& operator=(const Field&) = default;

  Lattice lattice_;
  FieldShape shape_;
  Buffer storage_;
  std::size_t parity_bytes_ = 0;
  std::size_t layer_bytes_ = 0;
  std::size_t offset_ = 0;
};

/// Throws InputError, naming both and the caller, unless the field has this lattice and shape.
void require_shape(const Field& field, const Lattice& lattice, const FieldShape& shape,
                   const Caller& caller);
void require_alike(const Field& a, const Field& b, const Caller& caller);

}  // namespace quarkline
