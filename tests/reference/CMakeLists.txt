quarkline_test(reference
  SOURCES free_field_test.cpp smearing_test.cpp symmetry_test.cpp
  LIBRARIES quarkline_reference)
