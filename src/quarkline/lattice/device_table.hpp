#pragma once

#include <algorithm>
#include <vector>

#include "quarkline/lattice/context.hpp"

namespace quarkline {

/// A copy of a short list where kernels can read it.
template <class T>
Buffer device_table(const Context& context, const std::vector<T>& values) {
  Buffer table(context.queue(), std::max<std::size_t>(values.size(), 1) * sizeof(T));
  if (!values.empty()) context.queue().copy(table.data(), values.data(), table.size());
  context.queue().wait();
  return table;
}

}  // namespace quarkline
