quarkline_layer(check
  SOURCES verify.cpp verify_comparison.cpp verify_problem.cpp
  USES dirac reference)
