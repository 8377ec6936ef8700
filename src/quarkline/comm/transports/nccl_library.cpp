#include "quarkline/comm/transports/nccl_library.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include "quarkline/core/error.hpp"

namespace quarkline {
namespace {

Nccl load() {
  Nccl nccl{};
  void* library = dlopen("libnccl.so.2", RTLD_LAZY | RTLD_LOCAL);
  if (library == nullptr) {
    nccl.obstacle = dlerror();
    return nccl;
  }
  const auto find = [&]<class Function>(Function*& function, const char* symbol) {
    function = reinterpret_cast<Function*>(dlsym(library, symbol));
    if (function == nullptr) nccl.obstacle = fmt::format("libnccl.so.2 has no {}", symbol);
  };
  find(nccl.get_unique_id, "ncclGetUniqueId");
  find(nccl.comm_init_rank, "ncclCommInitRank");
  find(nccl.comm_abort, "ncclCommAbort");
  find(nccl.comm_get_async_error, "ncclCommGetAsyncError");
  find(nccl.group_start, "ncclGroupStart");
  find(nccl.group_end, "ncclGroupEnd");
  find(nccl.send, "ncclSend");
  find(nccl.recv, "ncclRecv");
  find(nccl.all_reduce, "ncclAllReduce");
  find(nccl.get_error_string, "ncclGetErrorString");
  return nccl;
}

}  // namespace

const Nccl& Nccl::library() {
  static const Nccl nccl = load();
  return nccl;
}

void Nccl::check(int status, std::string_view action) const {
  if (status == 0) return;
  throw DeviceError(fmt::format("NCCL failed to {}: {}", action, get_error_string(status)));
}

}  // namespace quarkline
