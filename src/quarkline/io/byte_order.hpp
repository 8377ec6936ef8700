#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>

namespace quarkline::io {

template <class T>
  requires(sizeof(T) == 4 || sizeof(T) == 8)
T byte_swapped(T value) {
  using Bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
  return std::bit_cast<T>(std::byteswap(std::bit_cast<Bits>(value)));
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

/// The same for headers, which are held as strings.
template <class T>
T load(std::string_view bytes, std::size_t offset, std::endian order) {
  return load<T>(reinterpret_cast<const std::byte*>(&bytes[offset]), order);
}

template <class T>
std::string bytes_of(T value, std::endian order) {
  std::string bytes(sizeof value, '\0');
  store(value, reinterpret_cast<std::byte*>(bytes.data()), order);
  return bytes;
}

}  // namespace quarkline::io
