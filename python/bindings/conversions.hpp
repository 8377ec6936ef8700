#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/complex.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/function.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include "bindings/choices.hpp"

// Lists of numbers reach Python as NumPy arrays, coordinates as tuples, and times as seconds.

namespace quarkline::python {

template <class T>
concept Number = std::is_same_v<T, double> || std::is_same_v<T, std::complex<double>>;

/// A result that becomes a NumPy array of this shape. It can be made without the GIL.
template <Number T>
struct Shaped {
  std::vector<T> values;
  std::vector<std::size_t> shape;
};

template <Number T>
Shaped<T> shaped(std::vector<T> values, std::integral auto... shape) {
  return {std::move(values), {static_cast<std::size_t>(shape)...}};
}

}  // namespace quarkline::python

namespace nanobind::detail {

template <class T>
struct type_caster<quarkline::python::Shaped<T>> {
  NB_TYPE_CASTER(quarkline::python::Shaped<T>, const_name("numpy.typing.NDArray[numpy.") +
                                                   dtype_traits<T>::name + const_name("]"))

  static handle from_cpp(const Value& result, rv_policy, cleanup_list* cleanup) noexcept {
    const ndarray<numpy, T> view(const_cast<T*>(result.values.data()), result.shape.size(),
                                 result.shape.data());
    return make_caster<ndarray<numpy, T>>::from_cpp(view, rv_policy::copy, cleanup);
  }
};

template <quarkline::python::Number T>
struct type_caster<std::vector<T>> : list_caster<std::vector<T>, T> {
  using Array = make_caster<quarkline::python::Shaped<T>>;
  // NOLINTNEXTLINE(readability-identifier-naming): nanobind's name
  static constexpr auto Name = const_name("@collections.abc.Sequence[") + make_caster<T>::Name +
                               const_name("] | ") + Array::Name + const_name("@") + Array::Name +
                               const_name("@");

  static handle from_cpp(const std::vector<T>& list, rv_policy policy,
                         cleanup_list* cleanup) noexcept {
    return Array::from_cpp({list, {list.size()}}, policy, cleanup);
  }
};

template <>
struct type_caster<quarkline::SliceCoefficients> {
  using List = make_caster<std::vector<std::complex<double>>>;
  NB_TYPE_CASTER(
      quarkline::SliceCoefficients,
      const_name(
          "complex | collections.abc.Sequence[complex] | numpy.typing.NDArray[numpy.complex128]"))

  bool from_python(handle source, std::uint32_t flags, cleanup_list* cleanup) noexcept {
    List list;
    const object wrapped =
        PySequence_Check(source.ptr()) != 0 ? borrow(source) : make_tuple(source);
    if (!list.from_python(wrapped, flags, cleanup)) return false;
    value.assign(list.value.begin(), list.value.end());
    return true;
  }

  static handle from_cpp(const Value& values, rv_policy policy, cleanup_list* cleanup) noexcept {
    const object list =
        steal(list_caster<Value, std::complex<double>>::from_cpp(values, policy, cleanup));
    return list ? PyList_AsTuple(list.ptr()) : nullptr;
  }
};

template <class T, std::size_t Size>
  requires(Size <= quarkline::dimensions)
struct type_caster<std::array<T, Size>> : array_caster<std::array<T, Size>, T, Size> {
  // NOLINTNEXTLINE(readability-identifier-naming): nanobind's name
  static constexpr auto Name = io_name("collections.abc.Sequence[", "tuple[") +
                               make_caster<T>::Name + io_name("]", ", ...]");

  static handle from_cpp(const std::array<T, Size>& entries, rv_policy policy,
                         cleanup_list* cleanup) noexcept {
    const object list =
        steal(array_caster<std::array<T, Size>, T, Size>::from_cpp(entries, policy, cleanup));
    return list ? PyList_AsTuple(list.ptr()) : nullptr;
  }
};

template <>
struct type_caster<std::chrono::duration<double>> {
  NB_TYPE_CASTER(std::chrono::duration<double>, const_name("float"))

  bool from_python(handle source, std::uint32_t flags, cleanup_list* cleanup) noexcept {
    make_caster<double> seconds;
    if (!seconds.from_python(source, flags, cleanup)) return false;
    value = Value(seconds.value);
    return true;
  }

  static handle from_cpp(Value time, rv_policy, cleanup_list*) noexcept {
    return PyFloat_FromDouble(time.count());
  }
};

}  // namespace nanobind::detail
