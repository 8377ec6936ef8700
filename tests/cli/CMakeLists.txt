find_package(nlohmann_json REQUIRED)

quarkline_test(cli SOURCES program.cpp bad_input_test.cpp commands_test.cpp eigen_test.cpp
                           files_test.cpp hmc_test.cpp ranks_test.cpp run_test.cpp
               LIBRARIES nlohmann_json::nlohmann_json)
add_dependencies(test_cli quarkline_cli)

list(JOIN QUARKLINE_MPI_ENVIRONMENT " " environment)
target_compile_definitions(test_cli PRIVATE
  QUARKLINE_PROGRAM="$<TARGET_FILE:quarkline_cli>"
  QUARKLINE_MPIEXEC="env ${environment} ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG}")
