quarkline_test(layers SOURCES layers_test.cpp)
list(JOIN QUARKLINE_LAYERS " " layers)
target_compile_definitions(test_layers PRIVATE
  QUARKLINE_SOURCES="${PROJECT_SOURCE_DIR}/src" QUARKLINE_LAYERS="${layers}")

# The linker keeps one copy of an inline function, which could put AVX code on the baseline path.
if("avx2" IN_LIST QUARKLINE_INSTRUCTION_SETS AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  get_target_property(libraries quarkline INTERFACE_LINK_LIBRARIES)
  list(FILTER libraries INCLUDE REGEX "^quarkline_")
  list(TRANSFORM libraries REPLACE "(.+)" "$<TARGET_FILE:\\1>")
  add_test(NAME instruction_sets
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-symbols ${CMAKE_NM} ${libraries})
endif()
