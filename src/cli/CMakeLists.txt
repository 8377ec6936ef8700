find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_executable(quarkline_cli
  main.cpp command_line.cpp common_options.cpp option.cpp output.cpp terminal.cpp
  generate.cpp info.cpp inspect.cpp propagator.cpp verify.cpp)
set_target_properties(quarkline_cli PROPERTIES OUTPUT_NAME quarkline)
target_compile_definitions(quarkline_cli PRIVATE QUARKLINE_VERSION="${PROJECT_VERSION}")
target_link_libraries(quarkline_cli PRIVATE
  quarkline::quarkline CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
