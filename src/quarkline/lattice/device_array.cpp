#include "quarkline/lattice/device_array.hpp"

#include <fmt/core.h>

#include "quarkline/device/backend.hpp"
#include "quarkline/lattice/box_copy.hpp"

namespace quarkline {
namespace {

Box box_that_fills(std::size_t values, const Field& field, const Caller& caller) {
  const Box box{.upper = field.lattice().geometry().local_extents()};
  const std::size_t needed = plain_bytes(field.shape(), box) / sizeof(std::complex<double>);
  if (values == needed) return box;
  throw InputError(located(
      fmt::format("{} values, but {} have {} on this rank", values, field.description(), needed),
      caller));
}

}  // namespace

void copy_to_device_array(const Field& field, std::span<std::complex<double>> array,
                          Caller caller) {
  copy_from_box(field, box_that_fills(array.size(), field, caller),
                std::as_writable_bytes(array).data());
}

void copy_from_device_array(Field& field, std::span<const std::complex<double>> array,
                            Caller caller) {
  copy_into_box(field, box_that_fills(array.size(), field, caller), std::as_bytes(array).data());
}

void synchronise(const Context& context) {
  context.queue().wait();
  context.device().impl().wait_for_all_streams();
}

}  // namespace quarkline
