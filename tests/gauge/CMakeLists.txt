quarkline_test(gauge
  SOURCES bricks_test.cpp flow_test.cpp gauge_fixing_test.cpp gauge_test.cpp observables_test.cpp
          smearing_test.cpp
  LIBRARIES quarkline_gauge quarkline_reference RANKS 2 4)
