find_package(pugixml REQUIRED)
find_path(LIBDEFLATE_INCLUDE_DIR libdeflate.h REQUIRED)
find_library(LIBDEFLATE_LIBRARY deflate REQUIRED)  # For its fast CRC-32.

quarkline_layer(io
  SOURCES chain.cpp checksum.cpp eigen_file.cpp encoding.cpp ensemble.cpp field_header.cpp field_reader.cpp
          field_writer.cpp file_box.cpp file_pattern.cpp foreign.cpp gauge_header.cpp
          gauge_reader.cpp gauge_writer.cpp input_file.cpp lime.cpp lime_field.cpp link_survey.cpp
          metadata_text.cpp milc.cpp multigrid_file.cpp nersc.cpp openqcd.cpp openqcd_order.cpp output_file.cpp
          pending_file.cpp scidac.cpp scidac_frames.cpp stream.cpp text.cpp window.cpp
  USES solve
  LIBRARIES pugixml::pugixml ${LIBDEFLATE_LIBRARY})
target_include_directories(quarkline_io SYSTEM PRIVATE ${LIBDEFLATE_INCLUDE_DIR})
