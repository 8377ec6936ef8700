#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/string_view.h>

#include <algorithm>
#include <array>
#include <string_view>

#include "quarkline/quarkline.hpp"

// In Python an enumerator is a string, spelt as on the command line: Status::iteration_limit is
// "iteration-limit". The strings come from the compiler, so there is no list to keep in step.

namespace quarkline::python {

template <class T>
concept Choice = std::is_enum_v<T> && std::is_same_v<std::underlying_type_t<T>, std::uint8_t>;

/// Empty if the value has no enumerator, where compilers write a cast: "[Value = (Status)7]".
template <auto Value>
constexpr auto enumerator() {
  std::string_view text = __PRETTY_FUNCTION__;
  text.remove_suffix(1);
  const bool is_cast = text.find(')', text.rfind('=')) != std::string_view::npos;
  return is_cast ? "" : text.substr(text.rfind(':') + 1);
}

template <Choice T, int I>
inline constexpr auto spelling = [] {
  constexpr T value = static_cast<T>(I);
  constexpr std::string_view word = [] {
    if constexpr (!std::is_same_v<T, Solver>) return enumerator<value>();
    return value == static_cast<T>(Solver::automatic) ? "auto" : enumerator<value>();
  }();
  nanobind::detail::descr<word.size()> letters;
  std::ranges::replace_copy(word, letters.text, '_', '-');
  return letters;
}();

/// The strings of an enumeration whose values count up from 0.
template <Choice T, int... Is>
struct Spellings : Spellings<T, Is..., sizeof...(Is)> {};

template <Choice T, int... Is>
  requires(spelling<T, sizeof...(Is)>.size() == 0)
struct Spellings<T, Is...> {
  static constexpr std::array words{std::string_view(spelling<T, Is>.text)...};
  static constexpr auto type = nanobind::detail::const_name("typing.Literal[") +
                               concat((nanobind::detail::const_name("'") + spelling<T, Is> +
                                       nanobind::detail::const_name("'"))...) +
                               nanobind::detail::const_name("]");
};

}  // namespace quarkline::python

namespace nanobind::detail {

template <quarkline::python::Choice T>
struct type_caster<T, enable_if_t<std::is_enum_v<T>>> {
  NB_TYPE_CASTER(T, quarkline::python::Spellings<T>::type)
  static constexpr auto words = quarkline::python::Spellings<T>::words;

  bool from_python(handle source, std::uint32_t flags, cleanup_list* cleanup) noexcept {
    make_caster<std::string_view> word;
    if (!word.from_python(source, flags, cleanup)) return false;
    const auto found = std::ranges::find(words, word.value);
    value = static_cast<T>(found - words.begin());
    return found != words.end();
  }

  static handle from_cpp(T choice, rv_policy, cleanup_list*) noexcept {
    const std::string_view word = words[static_cast<std::size_t>(choice)];
    return PyUnicode_FromStringAndSize(word.data(), word.size());
  }
};

template <>
struct type_caster<quarkline::Dagger> {
  NB_TYPE_CASTER(quarkline::Dagger, const_name("bool"))

  bool from_python(handle source, std::uint32_t, cleanup_list*) noexcept {
    value = source.is(Py_True) ? Value::yes : Value::no;
    return PyBool_Check(source.ptr());
  }

  static handle from_cpp(Value dagger, rv_policy, cleanup_list*) noexcept {
    return bool_(dagger == Value::yes).release();
  }
};

}  // namespace nanobind::detail
