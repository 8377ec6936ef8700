# Builds the package in python/quarkline of the build folder, where it can be imported as it is.

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module GLOBAL)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_DIR
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

set(package ${CMAKE_CURRENT_BINARY_DIR}/quarkline)
file(MAKE_DIRECTORY ${package})
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} quarkline/*.py quarkline/py.typed)
foreach(source IN LISTS sources)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${source} ${CMAKE_CURRENT_BINARY_DIR}/${source} SYMBOLIC)
endforeach()

file(GLOB bindings CONFIGURE_DEPENDS bindings/*.cpp)
nanobind_add_module(quarkline_module NB_SUPPRESS_WARNINGS ${bindings})
set_target_properties(quarkline_module PROPERTIES
  OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})
target_include_directories(quarkline_module PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(quarkline_module PRIVATE QUARKLINE_VERSION="${PROJECT_VERSION}")
target_link_libraries(quarkline_module PRIVATE quarkline::quarkline)
# PyTorch and CuPy bring their own CUDA runtime and fmt, which must not be mixed up with ours.
target_link_options(quarkline_module PRIVATE LINKER:--exclude-libs,ALL)

nanobind_add_stub(quarkline_python MODULE quarkline._core OUTPUT ${package}/_core.pyi
                  INCLUDE_PRIVATE PYTHON_PATH ${CMAKE_CURRENT_BINARY_DIR}
                  DEPENDS quarkline_module ${sources})

if(SKBUILD)
  set(in_wheel COMPONENT wheel EXCLUDE_FROM_ALL)
  install(TARGETS quarkline_module DESTINATION quarkline ${in_wheel})
  install(FILES ${package}/_core.pyi DESTINATION quarkline ${in_wheel})
  install(TARGETS quarkline_cli DESTINATION ${SKBUILD_SCRIPTS_DIR} ${in_wheel})
endif()
