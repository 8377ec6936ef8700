#pragma once

#include "quarkline/lattice/field.hpp"

// Fields to and from arrays in the memory of their own device, in the order of Field::download(),
// for programs with kernels of their own. The copies are queued on the context's queue.

namespace quarkline {

void copy_to_device_array(const Field& field, std::span<std::complex<double>> array,
                          Caller caller = Caller::current());
void copy_from_device_array(Field& field, std::span<const std::complex<double>> array,
                            Caller caller = Caller::current());

/// Blocks the host until the context's queue is idle, and on a GPU all other streams too. Call it
/// before freeing a buffer that another library may still be using.
void synchronise(const Context& context);

}  // namespace quarkline
