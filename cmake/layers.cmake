# Each layer is a static library, and quarkline::quarkline links them all.

add_library(quarkline INTERFACE)
add_library(quarkline::quarkline ALIAS quarkline)
target_compile_features(quarkline INTERFACE cxx_std_23)
set_target_properties(quarkline PROPERTIES INSTRUCTION_SETS "${QUARKLINE_INSTRUCTION_SETS}")

# Kernels are optimised in every build type, since only then is all that they call inlined.
set(QUARKLINE_KERNEL_FLAGS -O2 -ffp-contract=fast -fno-math-errno -Wno-psabi)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # Without this, g++ copies spinors through memory rather than keeping them in registers.
  list(APPEND QUARKLINE_KERNEL_FLAGS --param=sra-max-scalarization-size-Ospeed=65536
       --param=sra-max-propagations=1024)
  # These searches are quadratic in the length of a kernel, and gain it nothing.
  list(APPEND QUARKLINE_KERNEL_FLAGS --param=sccvn-max-alias-queries-per-access=200
       --param=ipa-max-aa-steps=0 -fno-schedule-insns2)
endif()
if(QUARKLINE_SANITIZE)
  # These checks keep every temporary of a kernel in memory, and make it take minutes to compile.
  list(APPEND QUARKLINE_KERNEL_FLAGS -fno-sanitize-address-use-after-scope
       -fno-sanitize=null,alignment,pointer-overflow,object-size,vptr)
endif()
set(QUARKLINE_FLAGS_baseline "")
set(QUARKLINE_FLAGS_avx2 -mavx2 -mfma -mf16c)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # Interleaving independent sums makes a hop in the cache a fifth faster.
  list(APPEND QUARKLINE_FLAGS_avx2 -fschedule-insns -fsched-pressure)
endif()
set(QUARKLINE_FLAGS_avx512 ${QUARKLINE_FLAGS_avx2} -mavx512f -mavx512dq -mavx512bw -mavx512vl)

# quarkline_layer(NAME SOURCES ... [KERNELS ...] [USES layers...] [LIBRARIES private targets...])
# Each file under KERNELS is compiled once for every instruction set, and once by nvcc.
function(quarkline_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;KERNELS;USES;LIBRARIES")
  set(target quarkline_${name})
  add_library(${target} STATIC ${ARG_SOURCES})
  list(TRANSFORM ARG_USES PREPEND quarkline_)
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${target} PUBLIC ${ARG_USES}
                        PRIVATE fmt::fmt OpenMP::OpenMP_CXX ${ARG_LIBRARIES})
  target_link_libraries(quarkline INTERFACE ${target})

  set(kernel_targets ${QUARKLINE_INSTRUCTION_SETS})
  if(QUARKLINE_CUDA)
    list(APPEND kernel_targets cuda)
  endif()
  foreach(kernels IN LISTS ARG_KERNELS)
    cmake_path(GET kernels STEM stem)
    foreach(kernel_target IN LISTS kernel_targets)
      set(unit ${CMAKE_CURRENT_BINARY_DIR}/${stem}.${kernel_target})
      if(kernel_target STREQUAL cuda)
        string(APPEND unit .cu)
      else()
        string(APPEND unit .cpp)
        set_source_files_properties(${unit} PROPERTIES COMPILE_OPTIONS
          "${QUARKLINE_FLAGS_${kernel_target}};${QUARKLINE_KERNEL_FLAGS}")
      endif()
      file(CONFIGURE OUTPUT ${unit} CONTENT
           "#define QUARKLINE_TARGET ${kernel_target}\n#include \"quarkline/${name}/${kernels}\"\n")
      set_source_files_properties(${unit} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
      target_sources(${target} PRIVATE ${unit})
    endforeach()
  endforeach()
endfunction()
