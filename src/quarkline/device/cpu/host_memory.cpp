#include "quarkline/device/cpu/host_memory.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <fstream>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

namespace quarkline {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t page = 4096;
constexpr std::size_t huge_page = std::size_t{2} << 20U;
constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max() / 2;

/// The number that follows `key` in a file, or the first word's if there is no key.
std::optional<std::size_t> read_number(const fs::path& path, std::string_view key = {}) {
  std::ifstream file(path);
  std::string word;
  while (word != key && file >> word) {
  }
  std::size_t number = 0;
  return file >> number ? std::optional(number) : std::nullopt;
}

/// What differs between the two versions of control groups.
struct CgroupNames {
  std::string_view marker;  ///< Precedes the group's path in /proc/self/cgroup.
  std::string_view mount;
  std::string_view limit;
  std::string_view usage;
  std::string_view active_cache;
  std::string_view inactive_cache;
};
constexpr std::array cgroup_versions{
    CgroupNames{":memory:/", "sys/fs/cgroup/memory", "memory.limit_in_bytes",
                "memory.usage_in_bytes", "total_active_file", "total_inactive_file"},
    CgroupNames{"0::/", "sys/fs/cgroup", "memory.max", "memory.current", "active_file",
                "inactive_file"}};

std::size_t room_in_group(const fs::path& group, const CgroupNames& names) {
  const std::size_t limit = read_number(group / names.limit).value_or(unlimited);
  if (limit >= unlimited / 2) return unlimited;
  // Cached files count as used, but give way.
  const std::size_t cache = read_number(group / "memory.stat", names.active_cache).value_or(0) +
                            read_number(group / "memory.stat", names.inactive_cache).value_or(0);
  const std::size_t usage = read_number(group / names.usage).value_or(0);
  return limit - std::min(limit, usage - std::min(usage, cache));
}

std::size_t room_in_groups(const fs::path& root) {
  std::size_t room = unlimited;
  std::ifstream memberships(root / "proc/self/cgroup");
  for (std::string line; std::getline(memberships, line);) {
    for (const CgroupNames& names : cgroup_versions) {
      const std::size_t marker = line.find(names.marker);
      if (marker == std::string::npos) continue;
      fs::path group = root / names.mount;
      room = std::min(room, room_in_group(group, names));
      for (const fs::path& child : fs::path(line.substr(marker + names.marker.size()))) {
        room = std::min(room, room_in_group(group /= child, names));
      }
    }
  }
  return room;
}

/// Under `ulimit -v`.
std::size_t room_in_address_space(const fs::path& root) {
  const std::size_t limit = read_number(root / "proc/self/limits", "space").value_or(unlimited);
  const std::size_t used = 1024 * read_number(root / "proc/self/status", "VmSize:").value_or(0);
  return limit - std::min(limit, used);
}

}  // namespace

std::size_t available_host_memory(const fs::path& root) {
  const auto kibibytes = read_number(root / "proc/meminfo", "MemAvailable:");
  return std::min({kibibytes ? *kibibytes * 1024 : unlimited, room_in_groups(root),
                   room_in_address_space(root)});
}

void* HostAllocator::allocate(std::size_t bytes) {
  const bool large = bytes >= huge_page;
  // Linux promises more memory than it has, and kills the process that touches too much.
  if (large && bytes > available()) return nullptr;
  void* memory = nullptr;
  if (posix_memalign(&memory, large ? huge_page : alignment, bytes) != 0) return nullptr;
  if (large) {
    madvise(memory, bytes, MADV_HUGEPAGE);
    // Touching the pages now also makes the next check count them.
#pragma omp parallel for schedule(static) num_threads(threads_)
    for (std::size_t offset = 0; offset < bytes; offset += page) {
      static_cast<std::byte*>(memory)[offset] = std::byte{};
    }
  }
  return memory;
}

void HostAllocator::free(void* memory) noexcept { std::free(memory); }

}  // namespace quarkline
