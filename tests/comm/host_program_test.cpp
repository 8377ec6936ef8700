#include <mpi.h>

#include "comm/ranks.hpp"

namespace quarkline {
namespace {

TEST(HostProgram, KeepsItsCommunicatorToItself) {
  SKIP_WITHOUT(several_ranks());
  const Communicator world = Communicator::world();
  MPI_Comm half = MPI_COMM_NULL;
  MPI_Comm_split(MPI_COMM_WORLD, world.rank() % 2, -world.rank(), &half);
  int size = 0;
  MPI_Comm_size(half, &size);
  // This receive would take any message that the library sent on the same communicator.
  MPI_Request catch_all = MPI_REQUEST_NULL;
  std::array<char, 64> caught{};
  MPI_Irecv(caught.data(), caught.size(), MPI_CHAR, MPI_ANY_SOURCE, MPI_ANY_TAG, half, &catch_all);

  const Communicator group = Communicator::from_mpi(MPI_Comm_c2f(half));
  EXPECT_EQ(group.size(), size);
  EXPECT_EQ(group.rank(), size - 1 - world.rank() / 2);
  const Queue queue(Device::cpu(), QueueKind::blocking);
  Exchange exchange(Network(group, queue, Transport::staged), std::array{shift(group, 1, 8)});
  queue.fill(exchange.send_buffer(0), static_cast<std::byte>(group.rank()), 8);
  exchange.start();
  exchange.finish();
  EXPECT_EQ(download(queue, exchange.receive_buffer(0), 8), filled(8, ring(group, -1)));

  MPI_Cancel(&catch_all);
  MPI_Status status{};
  MPI_Wait(&catch_all, &status);
  int cancelled = 0;
  MPI_Test_cancelled(&status, &cancelled);
  EXPECT_NE(cancelled, 0);
  MPI_Comm_free(&half);
}

TEST(HostProgram, AnIntercommunicatorIsRefused) {
  SKIP_WITHOUT(several_ranks());
  const int side = Communicator::world().rank() % 2;
  MPI_Comm half = MPI_COMM_NULL;
  MPI_Comm_split(MPI_COMM_WORLD, side, 0, &half);
  MPI_Comm between = MPI_COMM_NULL;
  MPI_Intercomm_create(half, 0, MPI_COMM_WORLD, 1 - side, 0, &between);
  EXPECT_THROW(Communicator::from_mpi(MPI_Comm_c2f(between)), InputError);
  MPI_Comm_free(&between);
  MPI_Comm_free(&half);
}

}  // namespace
}  // namespace quarkline
