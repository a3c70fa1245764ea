find_library(CMOCKA_LIBRARY cmocka REQUIRED)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC verbete_objects ${CMOCKA_LIBRARY})

# Each unit test runs twice: on the best vector code, and on the portable code.
file(GLOB unit_sources CONFIGURE_DEPENDS unit/test_*.c)
foreach(source IN LISTS unit_sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support verbete_objects)
  target_compile_definitions(${name} PRIVATE PROJECT_ROOT="${PROJECT_SOURCE_DIR}")
  add_test(NAME ${name} COMMAND ${name})
  add_test(NAME ${name}_portable COMMAND ${name})
  set_tests_properties(${name}_portable PROPERTIES ENVIRONMENT VERBETE_CPU=portable)
endforeach()
