if(NOT QUARKLINE_PYTHON)
  return()
endif()

set(pytest ${Python_EXECUTABLE} -m pytest -p no:cacheprovider --quiet -rs --color=no --tb=short)
set(environment PYTHONPATH=${PROJECT_BINARY_DIR}/python PYTHONDONTWRITEBYTECODE=1
                QUARKLINE_PION_EXAMPLE=$<TARGET_FILE:pion>)
add_test(NAME python COMMAND ${pytest} ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(python PROPERTIES ENVIRONMENT "${environment};OMP_WAIT_POLICY=passive")

if(QUARKLINE_MPI)
  quarkline_test_on_ranks(python.2-ranks 2 ${pytest} -x -m ranks ${CMAKE_CURRENT_SOURCE_DIR})
  set_property(TEST python.2-ranks APPEND PROPERTY ENVIRONMENT ${environment})
endif()
