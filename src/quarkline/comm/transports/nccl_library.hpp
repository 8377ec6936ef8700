#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

namespace quarkline {

/// The part of NCCL 2's binary interface that is used here. The library is loaded on first use, so
/// neither the build nor the machine needs it.
struct Nccl {
  using Comm = void*;
  using Stream = void*;
  struct UniqueId {
    std::array<char, 128> bytes;
  };
  static constexpr int int8 = 0;
  static constexpr int float64 = 8;
  static constexpr int sum = 0;

  static const Nccl& library();
  /// Throws DeviceError unless a call succeeded. `action` completes "NCCL failed to ...".
  void check(int status, std::string_view action) const;

  std::string obstacle;  ///< Why the library could not be loaded, or nothing.

  int (*get_unique_id)(UniqueId*);
  int (*comm_init_rank)(Comm*, int size, UniqueId, int rank);
  int (*comm_abort)(Comm);
  int (*comm_get_async_error)(Comm, int* status);
  int (*group_start)();
  int (*group_end)();
  int (*send)(const void*, std::size_t count, int type, int peer, Comm, Stream);
  int (*recv)(void*, std::size_t count, int type, int peer, Comm, Stream);
  int (*all_reduce)(const void*, void*, std::size_t count, int type, int operation, Comm, Stream);
  const char* (*get_error_string)(int status);
};

}  // namespace quarkline
