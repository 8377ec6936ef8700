#pragma once

// Helpers for the code of this layer that calls MPI.

#include <mpi.h>

#include <string>
#include <string_view>

#include "quarkline/comm/group.hpp"

namespace quarkline {

std::string mpi_error_text(int status);

/// Gives up unless an MPI call succeeded. `action` completes "MPI failed to ...".
void check_mpi(Communicator::Impl& group, int status, std::string_view action);

/// Waits as the group's own calls do: throws CommError if a rank fails or time runs out. MPI may
/// then still touch the request's memory, so pass its owner to have it kept.
void wait_for(Communicator::Impl& group, MPI_Request& request, std::string_view awaited,
              std::shared_ptr<void> memory = nullptr);

}  // namespace quarkline
