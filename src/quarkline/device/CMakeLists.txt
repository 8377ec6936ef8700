quarkline_layer(device
  SOURCES buffer.cpp device.cpp pool.cpp queue.cpp trigger.cpp
          cpu/cpu_device.cpp cpu/cpu_queue.cpp cpu/host_memory.cpp cpu/launch.cpp
  USES core
  LIBRARIES Threads::Threads)

if(QUARKLINE_CUDA)
  target_sources(quarkline_device PRIVATE cuda/cuda_device.cpp cuda/cuda_queue.cpp cuda/launch.cu cuda/ipc_memory.cpp)
  target_link_libraries(quarkline_device PRIVATE CUDA::cudart_static)
else()
  target_sources(quarkline_device PRIVATE cuda/absent.cpp)
endif()
