# The adapter for MILC. It has the name of another library, so it is installed only when asked for:
#   cmake --install build --component milc --prefix FOLDER

add_library(quarkline_milc SHARED
  adapter.cpp dynamics.cpp host_arrays.cpp links.cpp observables.cpp quark_links.cpp solvers.cpp)
set_target_properties(quarkline_milc PROPERTIES OUTPUT_NAME quda)
target_include_directories(quarkline_milc PUBLIC include)
target_link_libraries(quarkline_milc PRIVATE quarkline_force quarkline_solve fmt::fmt OpenMP::OpenMP_CXX)
if(QUARKLINE_MPI)
  target_link_libraries(quarkline_milc PRIVATE MPI::MPI_CXX)
endif()
target_link_options(quarkline_milc PRIVATE
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)

set(on_request COMPONENT milc EXCLUDE_FROM_ALL)
install(TARGETS quarkline_milc DESTINATION lib ${on_request})
install(DIRECTORY include/ DESTINATION include ${on_request})
