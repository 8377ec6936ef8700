find_package(ZLIB REQUIRED)

quarkline_layer(io
  SOURCES checksum.cpp foreign.cpp gauge_file.cpp gauge_header.cpp gauge_reader.cpp gauge_writer.cpp
          lime.cpp link_codec.cpp link_stream.cpp link_survey.cpp milc.cpp nersc.cpp
          pending_file.cpp scidac.cpp text.cpp
  USES gauge
  LIBRARIES ZLIB::ZLIB)
