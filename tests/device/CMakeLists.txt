quarkline_test(device
  SOURCES buffer_test.cpp device_test.cpp event_test.cpp queue_test.cpp
  LIBRARIES quarkline_device)
