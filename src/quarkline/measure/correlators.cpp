#include "quarkline/measure/correlators.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <span>

#include "quarkline/core/error.hpp"
#include "quarkline/measure/channels.hpp"

namespace quarkline {

CorrelatorArray::CorrelatorArray(std::vector<int> extents)
    : shape(std::move(extents)),
      values(std::accumulate(shape.begin(), shape.end(), std::size_t{1}, std::multiplies{})) {}

Correlator CorrelatorArray::at(const std::vector<int>& indices) const {
  bool valid = indices.size() + 1 == shape.size();
  std::ptrdiff_t row = 0;
  for (std::size_t i = 0; valid && i < indices.size(); ++i) {
    valid = indices[i] >= 0 && indices[i] < shape[i];
    row = row * shape[i] + indices[i];
  }
  if (!valid) {
    throw InputError(fmt::format("there is no correlator ({}) in an array of shape ({})",
                                 fmt::join(indices, ", "), fmt::join(shape, ", ")));
  }
  return {values.begin() + row * shape.back(), values.begin() + (row + 1) * shape.back()};
}

CorrelatorArray spin_trace(const SpinMatrix& projector, const CorrelatorArray& matrix) {
  const std::vector<int>& shape = matrix.shape;
  if (shape.size() != 4 || shape[0] != 4 || shape[1] != 4) {
    throw InputError(fmt::format("a spin trace needs the shape (4, 4, momenta, T), not ({})",
                                 fmt::join(shape, ", ")));
  }
  CorrelatorArray result({shape[2], shape[3]});
  add_channels(result, 0, transpose(projector).entries, matrix, 0);
  return result;
}

CorrelatorArray from_source_time(CorrelatorArray array, int time, std::complex<double> boundary) {
  const int extent = array.shape.empty() ? 0 : array.shape.back();
  if (time < 0 || time >= extent)
    throw InputError(fmt::format("there is no time slice {} among {}", time, extent));
  for (auto row = array.values.begin(); row != array.values.end(); row += extent) {
    for (auto& value : std::span(row, time)) value *= boundary;
    std::rotate(row, row + time, row + extent);
  }
  return array;
}

}  // namespace quarkline
