quarkline_test(actions SOURCES free_field_test.cpp identities_test.cpp
               LIBRARIES quarkline_measure quarkline_reference RANKS 4)
