#pragma once

#include <nanobind/nanobind.h>

#include <mutex>

#include "quarkline/quarkline.hpp"

namespace quarkline::python {

template <class T>
const Context* context_of(const T& argument) {
  if constexpr (std::is_same_v<T, Context>) {
    return &argument;
  } else if constexpr (requires { argument.context(); }) {
    return &argument.context();
  } else if constexpr (requires { argument.lattice(); }) {
    return &argument.lattice().context();
  } else {
    return nullptr;
  }
}

/// For a class that works on a context but does not say which.
template <class T>
struct InContext {
  Context owner;
  T object;

  [[nodiscard]] const Context& context() const { return owner; }
};

/// While it lives, other Python threads run, but wait if they call into the same context.
class Turn {
 public:
  /// Takes the context of the first argument that has one.
  explicit Turn(const auto&... arguments) {
    const Context* context = nullptr;
    ((context = context ? context : context_of(arguments)), ...);
    if (context) lock_ = std::unique_lock(mutex_of(*context));
  }

 private:
  static std::recursive_mutex& mutex_of(const Context& context);

  nanobind::gil_scoped_release release_;
  std::unique_lock<std::recursive_mutex> lock_;
};

}  // namespace quarkline::python
