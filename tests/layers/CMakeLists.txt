quarkline_test(layers SOURCES layers_test.cpp)
list(JOIN QUARKLINE_LAYERS " " layers)
target_compile_definitions(test_layers PRIVATE
  QUARKLINE_SOURCES="${PROJECT_SOURCE_DIR}/src" QUARKLINE_LAYERS="${layers}")
