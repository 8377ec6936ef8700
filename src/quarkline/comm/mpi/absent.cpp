// Takes the place of this folder in a build without MPI.

#include <cstdlib>
#include <string_view>

#include "quarkline/comm/group.hpp"

namespace quarkline {

std::shared_ptr<Communicator::Impl> make_mpi_world(bool /*launched*/) {
  // Each rank would do the whole job, and all would write the same files.
  for (const char* variable : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE"}) {
    const char* size = std::getenv(variable);
    if (size != nullptr && std::string_view(size) != "1") {
      throw InputError("started on " + std::string(size) + " ranks, but this build has no MPI");
    }
  }
  return nullptr;
}

std::shared_ptr<Communicator::Impl> make_mpi_group(int /*fortran_handle*/) {
  throw InputError("cannot use an MPI communicator: this build has no MPI");
}

bool all_ranks_leave(bool /*failed*/) { return true; }

}  // namespace quarkline
