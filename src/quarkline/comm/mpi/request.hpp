#pragma once

#include <mpi.h>

#include "quarkline/comm/group.hpp"

namespace quarkline {

class MpiRequest final : public Request {
 public:
  MpiRequest(Communicator::Impl& group, MPI_Comm comm, Flow flow, const Region& region, int peer,
             int tag);
  MpiRequest(const MpiRequest&) = delete;
  MpiRequest& operator=(const MpiRequest&) = delete;
  ~MpiRequest() override;

  void start() override;
  bool test() override;

 private:
  Communicator::Impl& group_;
  Flow flow_;
  int peer_;
  std::size_t bytes_;
  MPI_Datatype type_ = MPI_BYTE;
  MPI_Request request_ = MPI_REQUEST_NULL;
};

}  // namespace quarkline
