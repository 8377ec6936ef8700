#pragma once

#include <memory>

#include "quarkline/lattice/blas.hpp"

namespace quarkline {

/// A linear map of batches of any size and precision. Copies share the map.
class LinearOperator {
 public:
  struct Traits {
    FieldKind kind = FieldKind::spinor;
    Sites sites = Sites::all;
    bool positive = false;  ///< Hermitian with no negative eigenvalue, so that CG applies.
    bool replayable =
        false;  ///< After its first use it only queues kernels, so a graph can hold it.
    int layers = 1;
    /// Its eigenvalues are far from the positive real axis, where BiCGStab is slow or fails.
    bool needs_normal_equations = false;
    /// The first and last time slices are cut off from the rest, and are no part of its spectrum.
    bool open_in_time = false;
  };

  /// What a new operator implements. Its arguments have been checked.
  class Map {
   public:
    virtual ~Map() = default;
    virtual void apply(Field& out, const Field& in, Dagger dagger, Overlap overlap) = 0;
  };

  LinearOperator(const Lattice& lattice, Traits traits, std::shared_ptr<Map> map);

  [[nodiscard]] const Lattice& lattice() const { return lattice_; }
  [[nodiscard]] const Traits& traits() const { return traits_; }
  /// The shape of the fields that it acts on.
  [[nodiscard]] FieldShape shape(Precision precision = Precision::f64, int columns = 1) const {
    return {traits_.kind, precision, traits_.sites, columns, traits_.layers};
  }

  /// `out` and `in` are alike, and share no storage.
  void apply(Field& out, const Field& in, Dagger dagger = Dagger::no, Overlap overlap = {},
             Caller caller = Caller::current()) const;
  Field operator()(const Field& in, Dagger dagger = Dagger::no,
                   Caller caller = Caller::current()) const;

 private:
  Lattice lattice_;
  Traits traits_;
  std::shared_ptr<Map> map_;
};

/// A^+
LinearOperator adjoint(const LinearOperator& a);
/// A^+ A
LinearOperator normal(const LinearOperator& a);

}  // namespace quarkline
