#pragma once

#include <cstring>
#include <span>
#include <type_traits>
#include <vector>

#include "quarkline/comm/communicator.hpp"

namespace quarkline {

/// Every rank's values, of which each has equally many, in rank order.
template <class T>
  requires std::is_trivially_copyable_v<T>
std::vector<T> gather_values(const Communicator& communicator, std::span<const T> values) {
  const std::vector<std::byte> bytes = communicator.gather_all(std::as_bytes(values));
  std::vector<T> all(bytes.size() / sizeof(T));
  if (!all.empty()) std::memcpy(static_cast<void*>(all.data()), bytes.data(), bytes.size());
  return all;
}

template <class T>
std::vector<T> gather_value(const Communicator& communicator, const T& value) {
  return gather_values(communicator, std::span(&value, 1));
}

}  // namespace quarkline
