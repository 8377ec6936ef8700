quarkline_test(eigen SOURCES block_blas_test.cpp deflation_test.cpp eigen_test.cpp
               LIBRARIES quarkline_solve)
quarkline_test_on_ranks(eigen.2-ranks 2 $<TARGET_FILE:test_eigen> --gtest_brief=1
                        --gtest_filter=*Lanczos.Agrees*:Lanczos.Leaves*:Arnoldi.Finds*:*EveryMass*)
quarkline_test_on_ranks(eigen.4-ranks 4 $<TARGET_FILE:test_eigen> --gtest_brief=1
                        --gtest_filter=BlockBlas*:Lanczos.FindsEvery*)
