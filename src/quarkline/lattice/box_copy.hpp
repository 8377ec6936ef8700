#pragma once

#include "quarkline/lattice/field.hpp"
#include "quarkline/lattice/site_map.hpp"

// Between a box of a field and plain doubles in device memory, in the order of Field::download().

namespace quarkline {

std::size_t plain_bytes(const FieldShape& shape, const Box& box);
void copy_from_box(const Field& field, const Box& box, std::byte* plain);
void copy_into_box(Field& field, const Box& box, const std::byte* plain);

}  // namespace quarkline
