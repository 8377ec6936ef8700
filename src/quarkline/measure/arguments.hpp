#pragma once

#include "quarkline/dirac/dirac.hpp"

// The checks that measurements share. Each throws InputError.

namespace quarkline {

void require_site(const Coordinates& extents, const Coordinates& site);
void require_time_slice(const Coordinates& extents, int time);
/// No quark leaves the slices of an open boundary.
void require_inside_boundaries(const Dirac& dirac, int time);
/// In double precision and on all sites.
void require_fermion(const Field& field, const Caller& caller);
/// A fermion of spinors whose source has a spin: with n columns for each, column n s + i has spin
/// s.
void require_source_spins(const Field& field, const Caller& caller);

inline bool is_staggered(const Field& field) {
  return field.shape().kind == FieldKind::colour_vector;
}

}  // namespace quarkline
