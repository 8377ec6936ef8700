#include "quarkline/comm/mpi/runtime.hpp"

#include <atomic>
#include <cstdlib>
#include <thread>

#include "quarkline/comm/group.hpp"
#include "quarkline/core/error.hpp"

namespace quarkline {
namespace {

using namespace std::chrono_literals;

std::atomic<bool> failure_noted = false;
MPI_Comm leaving = MPI_COMM_NULL;

/// MPI_Finalize waits for every rank. After a failure some may never come, so it is called only if
/// all arrive soon. If not, the launcher sees a rank leave early and ends the job.
void finalize(int exit_status, void* /*argument*/) {
  if (mpi_running() && all_ranks_leave(exit_status != 0 || failure_noted)) MPI_Finalize();
}

}  // namespace

bool all_ranks_leave(bool failed) {
  if (leaving == MPI_COMM_NULL || !mpi_running()) return true;
  static const bool all_came = [failed] {
    MPI_Request barrier = MPI_REQUEST_NULL;
    MPI_Ibarrier(leaving, &barrier);
    return complete_within({&barrier, 1}, failed ? 3s : std::chrono::seconds::max());
  }();
  return all_came;
}

bool mpi_running() {
  int initialized = 0;
  int finalized = 0;
  MPI_Initialized(&initialized);
  MPI_Finalized(&finalized);
  return initialized != 0 && finalized == 0;
}

void start_mpi() {
  int finalized = 0;
  MPI_Finalized(&finalized);
  if (finalized != 0) throw InputError("MPI has been finalised, and cannot be started again");
  int provided = 0;
  if (MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided) != MPI_SUCCESS) {
    throw CommError("MPI failed to start");
  }
  MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
  MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
  MPI_Comm_dup(MPI_COMM_WORLD, &leaving);
  on_exit(finalize, nullptr);
}

void note_failure() { failure_noted = true; }

bool complete_within(std::span<MPI_Request> requests, std::chrono::duration<double> limit) {
  const auto began = std::chrono::steady_clock::now();
  while (true) {
    int complete = 0;
    const int status = MPI_Testall(static_cast<int>(requests.size()), requests.data(), &complete,
                                   MPI_STATUSES_IGNORE);
    if (status != MPI_SUCCESS) return false;
    if (complete != 0) return true;
    if (std::chrono::steady_clock::now() - began > limit) return false;
    std::this_thread::sleep_for(200us);
  }
}

}  // namespace quarkline
