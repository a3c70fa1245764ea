# find_package(verbete) defines verbete::verbete, the shared library.
# find_package(verbete COMPONENTS static) also defines verbete::static.
include("${CMAKE_CURRENT_LIST_DIR}/verbete-shared.cmake")

if("static" IN_LIST verbete_FIND_COMPONENTS)
  include(CMakeFindDependencyMacro)
  find_dependency(Iconv)
  find_dependency(Threads)
  find_dependency(ZLIB)
  include("${CMAKE_CURRENT_LIST_DIR}/verbete-static.cmake")
  set(verbete_static_FOUND TRUE)
endif()
