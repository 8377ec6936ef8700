quarkline_test(actions SOURCES free_field_test.cpp identities_test.cpp
               LIBRARIES quarkline_measure quarkline_reference)
quarkline_test_on_ranks(actions.4-ranks 4 $<TARGET_FILE:test_actions> --gtest_brief=1
                        --gtest_filter=*OfADoublet:*Overlaps*:*OpenBoundaries*)
