#pragma once

#include "bindings/conversions.hpp"

// Correlators and matrices on the host are NumPy arrays. A gamma matrix may also be given by name.

namespace quarkline::python {

/// Anything that NumPy can make an array of, unless that fails.
inline std::optional<CorrelatorArray> complex_array_from(nanobind::handle source) noexcept {
  namespace nb = nanobind;
  try {
    const auto view = nb::cast<nb::ndarray<const std::complex<double>, nb::c_contig>>(
        nb::module_::import_("numpy").attr("ascontiguousarray")(source, "complex128"));
    CorrelatorArray array;
    array.shape.assign(view.shape_ptr(), view.shape_ptr() + view.ndim());
    array.values.assign(view.data(), view.data() + view.size());
    return array;
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

}  // namespace quarkline::python

namespace nanobind::detail {

using ComplexArrayCaster = make_caster<quarkline::python::Shaped<std::complex<double>>>;

template <>
struct type_caster<quarkline::CorrelatorArray> {
  NB_TYPE_CASTER(quarkline::CorrelatorArray,
                 io_name("numpy.typing.ArrayLike", "numpy.typing.NDArray[numpy.complex128]"))

  bool from_python(handle source, std::uint32_t, cleanup_list*) noexcept {
    auto array = quarkline::python::complex_array_from(source);
    if (array) value = std::move(*array);
    return array.has_value();
  }

  static handle from_cpp(const Value& array, rv_policy policy, cleanup_list* cleanup) noexcept {
    return ComplexArrayCaster::from_cpp({array.values, {array.shape.begin(), array.shape.end()}},
                                        policy, cleanup);
  }
};

template <>
struct type_caster<quarkline::SpinMatrix> {
  NB_TYPE_CASTER(quarkline::SpinMatrix,
                 io_name("str | numpy.typing.ArrayLike", "numpy.typing.NDArray[numpy.complex128]"))

  bool from_python(handle source, std::uint32_t, cleanup_list*) noexcept {
    if (std::string_view name; try_cast(source, name)) {
      try {
        value = quarkline::gamma_named(name);
        return true;
      } catch (const quarkline::InputError&) {
        return false;
      }
    }
    const auto array = quarkline::python::complex_array_from(source);
    if (!array || array->shape != std::vector{4, 4}) return false;
    std::ranges::copy(array->values, value.entries.begin());
    return true;
  }

  static handle from_cpp(const Value& matrix, rv_policy policy, cleanup_list* cleanup) noexcept {
    return ComplexArrayCaster::from_cpp({{matrix.entries.begin(), matrix.entries.end()}, {4, 4}},
                                        policy, cleanup);
  }
};

}  // namespace nanobind::detail
