# setup.py builds the Python extension. Compiling it beside the tests as well puts it under the
# project's warnings, and tells clang-tidy its flags.
if(NOT VERBETE_TESTS OR CMAKE_CROSSCOMPILING OR NOT CMAKE_SIZEOF_VOID_P EQUAL 8)
  return()
endif()

find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(PYTHON QUIET python3>=3.10)
endif()
if(PYTHON_FOUND)
  file(GLOB python_sources CONFIGURE_DEPENDS bindings/python/native/*.c)
  add_library(python_objects OBJECT ${python_sources})
  target_include_directories(python_objects PRIVATE include)
  target_include_directories(python_objects SYSTEM PRIVATE ${PYTHON_INCLUDE_DIRS})
endif()
