#pragma once

// How ranks learn of failures. MPI's own errors are ignored here: there is nobody left to tell.

#include <mpi.h>

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "quarkline/comm/group.hpp"

namespace quarkline {

void announce_failure(MPI_Comm comm, const Place& place, const std::string& failure);

/// Answers roll calls, and returns a failure that a peer has announced.
std::optional<std::string> read_notices(MPI_Comm comm);

/// The ranks that do not answer within a second. `pause` is called between polls.
std::vector<int> call_the_roll(MPI_Comm comm, const Place& place,
                               const std::function<void()>& pause);

}  // namespace quarkline
