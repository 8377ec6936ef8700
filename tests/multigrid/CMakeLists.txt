quarkline_test(multigrid SOURCES coarsening_test.cpp multigrid_test.cpp on_demand_test.cpp
                                 product_test.cpp
               LIBRARIES quarkline_measure quarkline_io RANKS 4)
