# `cmake --install` gives the program, the headers and all layers as one shared library, so that
# find_package(quarkline) needs none of the packages that the build did.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

get_target_property(layers quarkline INTERFACE_LINK_LIBRARIES)
list(FILTER layers INCLUDE REGEX "^quarkline_")
list(TRANSFORM layers REPLACE "(.+)" "$<TARGET_OBJECTS:\\1>" OUTPUT_VARIABLE objects)
add_library(quarkline_shared SHARED ${objects})
set_target_properties(quarkline_shared PROPERTIES
  OUTPUT_NAME quarkline EXPORT_NAME quarkline LINKER_LANGUAGE CXX
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_link_libraries(quarkline_shared PRIVATE quarkline)
target_link_options(quarkline_shared PRIVATE LINKER:-Bsymbolic-functions)
target_compile_features(quarkline_shared INTERFACE cxx_std_23)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/quarkline)
install(TARGETS quarkline_cli)
install(TARGETS quarkline_shared EXPORT quarkline INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY src/quarkline TYPE INCLUDE FILES_MATCHING PATTERN *.hpp)
install(EXPORT quarkline NAMESPACE quarkline:: FILE quarkline-config.cmake
        DESTINATION ${package_folder})
write_basic_package_version_file(quarkline-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/quarkline-config-version.cmake DESTINATION ${package_folder})
