find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)

quarkline_test(io
  SOURCES conformance_test.cpp crafted_files.cpp file_test.cpp links_test.cpp read_test.cpp
          refusal_test.cpp write_test.cpp
  LIBRARIES quarkline_io quarkline_reference nlohmann_json::nlohmann_json ZLIB::ZLIB
  RANKS 2 4)
