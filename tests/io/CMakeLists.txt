find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)

quarkline_test(io
  SOURCES conformance_test.cpp crafted_files.cpp eigen_file_test.cpp ensemble_test.cpp
          field_test.cpp file_test.cpp formats_test.cpp links_test.cpp read_test.cpp refusal_test.cpp
          write_test.cpp
  LIBRARIES quarkline_io quarkline_reference nlohmann_json::nlohmann_json ZLIB::ZLIB
  RANKS 2 4)

add_executable(killed_writer killed_writer.cpp)
target_include_directories(killed_writer PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(killed_writer PRIVATE quarkline_io)
add_dependencies(test_io killed_writer)
target_compile_definitions(test_io PRIVATE QUARKLINE_KILLED_WRITER="$<TARGET_FILE:killed_writer>")

option(QUARKLINE_FUZZ "Build fuzz_files, and instrument the file readers for it; needs clang" OFF)
if(QUARKLINE_FUZZ)
  set(checks -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
  target_compile_options(quarkline_io PRIVATE ${checks} -g1 -D_GLIBCXX_ASSERTIONS)
  target_link_options(quarkline_io INTERFACE ${checks})
  add_executable(fuzz_files fuzz/read_files.cpp)
  target_link_libraries(fuzz_files PRIVATE quarkline_io -fsanitize=fuzzer)
endif()
