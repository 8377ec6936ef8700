#pragma once

#include <map>

#include "quarkline/lattice/field.hpp"

namespace quarkline {

/// An operator's intermediate field. It is kept between applications, so that they allocate nothing
/// after the first and can be captured in a graph.
class Workspace {
 public:
  /// Shapes differ only in precision, sites and batch size from call to call.
  Field get(const Lattice& lattice, const FieldShape& shape) {
    const std::pair key(shape.precision, shape.sites);
    auto found = fields_.find(key);
    if (found == fields_.end() || found->second.columns() < shape.columns)
      found = fields_.insert_or_assign(key, Field::uninitialised(lattice, shape)).first;
    return found->second.slice(0, shape.columns);
  }
  Field like(const Field& field) { return get(field.lattice(), field.shape()); }
  Field opposite_to(const Field& field) {
    return get(field.lattice(), field.shape().with(opposite(field.sites())));
  }

 private:
  std::map<std::pair<Precision, Sites>, Field> fields_;
};

}  // namespace quarkline
