quarkline_test(eigen SOURCES block_blas_test.cpp eigen_test.cpp deflation_test.cpp
               LIBRARIES quarkline_solve RANKS 2 4)
