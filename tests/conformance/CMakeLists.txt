find_package(nlohmann_json REQUIRED)

quarkline_test(conformance SOURCES correlators_test.cpp eigenvalues_test.cpp gauge_values_test.cpp
               LIBRARIES quarkline::quarkline nlohmann_json::nlohmann_json RANKS 2 4)
