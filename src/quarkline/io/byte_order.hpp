#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace quarkline::io {

template <class T>
  requires(sizeof(T) == 4 || sizeof(T) == 8)
T byte_swapped(T value) {
  if constexpr (sizeof(T) == 4) {
    return std::bit_cast<T>(__builtin_bswap32(std::bit_cast<std::uint32_t>(value)));
  } else {
    return std::bit_cast<T>(__builtin_bswap64(std::bit_cast<std::uint64_t>(value)));
  }
}

/// The number stored at `bytes`, which may have any alignment.
template <class T>
T load(const std::byte* bytes, std::endian order) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return order == std::endian::native ? value : byte_swapped(value);
}

template <class T>
void store(T value, std::byte* bytes, std::endian order) {
  if (order != std::endian::native) value = byte_swapped(value);
  std::memcpy(bytes, &value, sizeof value);
}

}  // namespace quarkline::io
