#include "bindings/turn.hpp"

#include <map>

namespace quarkline::python {

std::recursive_mutex& Turn::mutex_of(const Context& context) {
  static std::mutex mutex;
  static auto* const by_context =
      new std::map<const void*, std::recursive_mutex>;  // Outlives Python.
  const std::scoped_lock lock(mutex);
  return (*by_context)[&context.options()];  // Copies of a context share their options.
}

}  // namespace quarkline::python
