quarkline_test(measure
  SOURCES contraction_test.cpp physics_test.cpp smearing_test.cpp source_test.cpp
  LIBRARIES quarkline_measure quarkline_reference RANKS 2 4)
