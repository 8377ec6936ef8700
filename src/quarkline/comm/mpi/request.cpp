#include "quarkline/comm/mpi/request.hpp"

#include <fmt/core.h>

#include "quarkline/comm/mpi/runtime.hpp"
#include "quarkline/comm/mpi/wait.hpp"

namespace quarkline {

MpiRequest::MpiRequest(Communicator::Impl& group, MPI_Comm comm, Flow flow, const Region& region,
                       int peer, int tag)
    : group_(group), flow_(flow), peer_(peer), bytes_(region.bytes()) {
  int count = static_cast<int>(bytes_);
  if (region.blocks > 1 && bytes_ > 0) {
    check_mpi(group,
              MPI_Type_create_hvector(static_cast<int>(region.blocks),
                                      static_cast<int>(region.block_bytes),
                                      static_cast<MPI_Aint>(region.stride), MPI_BYTE, &type_),
              "describe a strided message");
    check_mpi(group, MPI_Type_commit(&type_), "describe a strided message");
    count = 1;
  }
  check_mpi(group,
            flow == Flow::send
                ? MPI_Send_init(region.data, count, type_, peer, tag, comm, &request_)
                : MPI_Recv_init(region.data, count, type_, peer, tag, comm, &request_),
            "declare a message");
}

MpiRequest::~MpiRequest() {
  if (!mpi_running()) return;
  if (request_ != MPI_REQUEST_NULL) MPI_Request_free(&request_);
  if (type_ != MPI_BYTE) MPI_Type_free(&type_);
}

void MpiRequest::start() { check_mpi(group_, MPI_Start(&request_), "start a message"); }

bool MpiRequest::test() {
  int complete = 0;
  MPI_Status outcome{};
  if (const int status = MPI_Test(&request_, &complete, &outcome); status != MPI_SUCCESS) {
    check_mpi(group_, status,
              fmt::format("{} rank {} a message of {} bytes",
                          flow_ == Flow::send ? "send" : "receive from", peer_, bytes_));
  }
  if (complete != 0 && flow_ == Flow::receive) {
    int arrived = 0;
    MPI_Get_elements(&outcome, type_, &arrived);
    group_.check_arrival(peer_, static_cast<std::size_t>(arrived), bytes_);
  }
  return complete != 0;
}

}  // namespace quarkline
