# bench/drivers/NAME.c or NAME.cpp becomes bench/NAME in the build folder, as the target bench_NAME.
# A NAME.cmake beside it may add libraries to ${target}.
option(VERBETE_BENCH "Define the benchmark drivers, which need C++ and the peers" OFF)
if(NOT VERBETE_BENCH)
  return()
endif()

enable_language(CXX)
file(GLOB drivers CONFIGURE_DEPENDS bench/drivers/*.c bench/drivers/*.cpp)
file(GLOB additions CONFIGURE_DEPENDS bench/drivers/*.cmake)
foreach(source IN LISTS drivers)
  get_filename_component(name ${source} NAME_WE)
  set(target bench_${name})
  add_executable(${target} EXCLUDE_FROM_ALL ${source})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY bench
                                             CXX_STANDARD 20)
  target_link_libraries(${target} PRIVATE verbete_objects)
  # Verbete picks its vector code at run time, so peers in C++ get the whole processor too.
  target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-march=native>)
  include(${PROJECT_SOURCE_DIR}/bench/drivers/${name}.cmake OPTIONAL)
endforeach()
