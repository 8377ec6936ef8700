find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_executable(quarkline_cli
  main.cpp action_options.cpp command_line.cpp common_options.cpp option.cpp output.cpp terminal.cpp
  bench.cpp convert.cpp eigen.cpp flow.cpp generate.cpp info.cpp inspect.cpp propagator.cpp
  multigrid_options.cpp hmc.cpp run.cpp verify.cpp)
set_target_properties(quarkline_cli PROPERTIES OUTPUT_NAME quarkline)
target_compile_definitions(quarkline_cli PRIVATE QUARKLINE_VERSION="${PROJECT_VERSION}")
target_link_libraries(quarkline_cli PRIVATE
  quarkline::quarkline CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)

# Benchmarks name the commit. Git appends to its log of HEAD whenever that changes.
execute_process(COMMAND git describe --always --exclude=* OUTPUT_VARIABLE commit
                WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
file(GLOB head_log ${PROJECT_SOURCE_DIR}/.git/logs/HEAD)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${head_log})
set_source_files_properties(bench.cpp PROPERTIES COMPILE_DEFINITIONS QUARKLINE_COMMIT="${commit}")
