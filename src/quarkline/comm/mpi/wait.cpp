#include "quarkline/comm/mpi/wait.hpp"

#include <fmt/core.h>

#include <array>
#include <utility>

namespace quarkline {

std::string mpi_error_text(int status) {
  std::array<char, MPI_MAX_ERROR_STRING> text{};
  int length = 0;
  MPI_Error_string(status, text.data(), &length);
  return {text.data(), static_cast<std::size_t>(length)};
}

void check_mpi(Communicator::Impl& group, int status, std::string_view action) {
  if (status == MPI_SUCCESS) return;
  group.give_up(fmt::format("MPI failed to {}: {}", action, mpi_error_text(status)));
}

void wait_for(Communicator::Impl& group, MPI_Request& request, std::string_view awaited,
              std::shared_ptr<void> memory) {
  const auto done = [&] {
    int complete = 0;
    const int status = MPI_Test(&request, &complete, MPI_STATUS_IGNORE);
    if (status != MPI_SUCCESS) check_mpi(group, status, fmt::format("complete {}", awaited));
    return complete != 0;
  };
  try {
    group.wait_until(done, [&] { return std::string(awaited); });
  } catch (const CommError&) {
    abandon(std::move(memory));
    throw;
  }
}

}  // namespace quarkline
