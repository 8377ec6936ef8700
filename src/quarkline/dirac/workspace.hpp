#pragma once

#include <map>

#include "quarkline/lattice/field.hpp"

namespace quarkline {

/// An operator's intermediate field. It is kept between applications, so that they allocate nothing
/// after the first and can be captured in a graph.
class Workspace {
 public:
  /// Shapes differ only in precision and batch size from call to call.
  Field get(const Lattice& lattice, const FieldShape& shape) {
    auto found = fields_.find(shape.precision);
    if (found == fields_.end() || found->second.columns() < shape.columns) {
      found = fields_.insert_or_assign(shape.precision, Field::uninitialised(lattice, shape)).first;
    }
    return found->second.slice(0, shape.columns);
  }

 private:
  std::map<Precision, Field> fields_;
};

}  // namespace quarkline
