find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)
find_path(TOMLPLUSPLUS_INCLUDE_DIR toml++/toml.h REQUIRED)
# Debian's CMake package for libzip fails unless its command-line tools are installed too.
find_library(LIBZIP_LIBRARY zip REQUIRED)
find_path(LIBZIP_INCLUDE_DIR zip.h REQUIRED)

quarkline_layer(job
  SOURCES configurations.cpp file_digest.cpp job.cpp measurements.cpp npz.cpp plan.cpp
          plan_measurements.cpp plan_quarks.cpp result_folder.cpp section.cpp toml_file.cpp workbench.cpp
          hmc_checkpoint.cpp hmc_job.cpp hmc_log.cpp hmc_plan.cpp
  USES hmc io measure
  LIBRARIES ${LIBZIP_LIBRARY} ZLIB::ZLIB $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
target_include_directories(quarkline_job SYSTEM PRIVATE ${LIBZIP_INCLUDE_DIR}
                           ${TOMLPLUSPLUS_INCLUDE_DIR})
