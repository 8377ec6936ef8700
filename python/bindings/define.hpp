#pragma once

#include <tuple>

#include "bindings/conversions.hpp"
#include "bindings/keywords.hpp"
#include "bindings/turn.hpp"

// define() binds a C++ function as it stands. The call runs without the GIL, a last `Caller`
// parameter is left out, and the members of an options struct become keywords with its defaults.

namespace quarkline::python {

namespace nb = nanobind;
using namespace nb::literals;

namespace detail {

template <class Function>
struct Parameters : Parameters<decltype(std::function{std::declval<Function>()})> {};

template <class Result, class... Ts>
struct Parameters<std::function<Result(Ts...)>> {
  using All = std::tuple<Ts...>;
  static constexpr bool has_caller = (std::is_same_v<Ts, Caller> || ...);
  static constexpr std::size_t count = sizeof...(Ts) - has_caller;
};

template <class Result, class Class, class... Ts>
struct Parameters<Result (Class::*)(Ts...) const> : Parameters<Result (*)(const Class&, Ts...)> {};

template <class Result, class Class, class... Ts>
struct Parameters<Result (Class::*)(Ts...)> : Parameters<Result (*)(Class&, Ts...)> {};

template <class Function, std::size_t I>
using Parameter = std::tuple_element_t<I, typename Parameters<Function>::All>;

template <class Function, class... Ts>
auto call(const Function& function, Ts&&... arguments) {
  const Turn turn(arguments...);
  if constexpr (Parameters<Function>::has_caller) {
    return std::invoke(function, std::forward<Ts>(arguments)..., Caller{});
  } else {
    return std::invoke(function, std::forward<Ts>(arguments)...);
  }
}

template <class Function, std::size_t... Is>
auto adapt(Function function, std::index_sequence<Is...>) {
  return [=](Parameter<Function, Is>... arguments) {
    return call(function, std::forward<Parameter<Function, Is>>(arguments)...);
  };
}

template <class Options, class Function, std::size_t... Is, class... Access>
auto adapt_keywords(Function function, std::index_sequence<Is...>, Access... access) {
  return [=](Parameter<Function, Is>... arguments,
             std::remove_cvref_t<std::invoke_result_t<Access, Options&>>... values) {
    Options options{};
    ((std::invoke(access, options) = std::move(values)), ...);
    return call(function, std::forward<Parameter<Function, Is>>(arguments)..., options);
  };
}

auto keyword(const char* name, const auto& fallback) { return nb::arg(name) = fallback; }

template <class T>
auto keyword(const char* name, const T* const&) {
  return nb::arg(name) = nb::none();
}

template <class Signature>
auto keyword(const char* name, const std::function<Signature>&) {
  return nb::arg(name) = nb::none();
}

template <class Access>
auto keyword_of(const Member<Access>& member, auto& defaults) {
  if constexpr (is_required<Access>) {
    return nb::arg(member.name);
  } else {
    return keyword(member.name, std::invoke(member.access, defaults));
  }
}

}  // namespace detail

/// `extras` are nanobind's: the names of the parameters, and a docstring.
template <class Scope, class Function>
void define(Scope& scope, const char* name, Function function, const auto&... extras) {
  constexpr std::size_t count = detail::Parameters<Function>::count;
  scope.def(name, detail::adapt(function, std::make_index_sequence<count>()), extras...);
}

/// For a function whose last parameter is an options struct.
template <class Scope, class Function, class Options, class... Access>
void define(Scope& scope, const char* name, Function function,
            Keywords<Options, Access...> keywords, const auto&... extras) {
  constexpr std::size_t count = detail::Parameters<Function>::count - 1;
  Options defaults{};
  const auto with_members = [&](const Member<Access>&... members) {
    scope.def(name,
              detail::adapt_keywords<Options>(function, std::make_index_sequence<count>(),
                                              members.access...),
              extras..., nb::kw_only(), detail::keyword_of(members, defaults)...);
  };
  std::apply(with_members, keywords.members);
}

/// "Name(first=1, second=2)", from an object's properties.
nb::str describe_properties(nb::handle object);

/// A class for results: its members are read-only properties, which its repr shows.
template <class T, class... Access>
nb::class_<T> record(nb::handle scope, const char* name, const char* doc,
                     Member<Access>... members) {
  nb::class_<T> type(scope, name, doc);
  (type.def_prop_ro(members.name,
                    [access = members.access](const T& self) -> decltype(auto) {
                      return std::invoke(access, self);
                    }),
   ...);
  return type.def("__repr__", &describe_properties);
}

/// A class for options that are part of other options. Its constructor takes them as keywords.
template <class T, class... Access>
nb::class_<T> options_class(nb::handle scope, const char* name, const char* doc,
                            Member<Access>... members) {
  nb::class_<T> type = record<T>(scope, name, doc, members...);
  define(
      type, "__init__", [](T* self, const T& options) { new (self) T(options); },
      keywords<T>(members...));
  return type;
}

/// Issues a ConvergenceWarning, since nothing in Python makes a caller look at a report.
void warn_of_failure(const char* format, const auto&... values) {
  const nb::gil_scoped_acquire gil;
  const nb::object category = nb::module_::import_("quarkline").attr("ConvergenceWarning");
  if (PyErr_WarnEx(category.ptr(), nb::str(format).format(values...).c_str(), 1) != 0)
    throw nb::python_error();
}

void bind_errors(nb::module_& module);
void bind_devices(nb::module_& module);
void bind_context(nb::module_& module);
void bind_fields(nb::module_& module);
void bind_arrays(nb::class_<Field>& field);
void bind_gauge(nb::module_& module);
void bind_observables(nb::module_& module);
void bind_smoothing(nb::module_& module);
void bind_operators(nb::module_& module);
void bind_eigensolvers(nb::module_& module);
void bind_multigrid(nb::module_& module);
void bind_solvers(nb::module_& module);
void bind_forces(nb::module_& module);
void bind_sources(nb::module_& module);
void bind_contractions(nb::module_& module);
void bind_gauge_files(nb::module_& module);
void bind_field_files(nb::module_& module);
void bind_jobs(nb::module_& module);
void bind_simulations(nb::module_& module);
void bind_checks(nb::module_& module);

}  // namespace quarkline::python
