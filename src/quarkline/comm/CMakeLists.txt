quarkline_layer(comm
  SOURCES communicator.cpp exchange.cpp exchange_checks.cpp group.cpp message.cpp network.cpp
          region.cpp shared_file.cpp single_rank.cpp
          transports/direct.cpp transports/ipc.cpp transports/local.cpp transports/nccl.cpp
          transports/nccl_library.cpp transports/route.cpp transports/staged.cpp
  USES core device
  LIBRARIES ${CMAKE_DL_LIBS})

if(QUARKLINE_MPI)
  target_sources(quarkline_comm PRIVATE
    mpi/mpi_group.cpp mpi/notices.cpp mpi/request.cpp mpi/runtime.cpp mpi/wait.cpp)
  target_link_libraries(quarkline_comm PRIVATE MPI::MPI_CXX)
else()
  target_sources(quarkline_comm PRIVATE mpi/absent.cpp)
endif()
