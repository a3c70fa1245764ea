# The SQLite extension, where SQLite's header is present. It holds its own copy of the library, and
# calls whichever SQLite loads it.
find_path(SQLITE_INCLUDE sqlite3ext.h)
if(NOT SQLITE_INCLUDE OR CMAKE_CROSSCOMPILING)
  return()
endif()

file(GLOB sqlite_sources CONFIGURE_DEPENDS bindings/sqlite/*.c)
add_library(verbete_sqlite MODULE ${sqlite_sources})
target_include_directories(verbete_sqlite SYSTEM PRIVATE ${SQLITE_INCLUDE})
target_link_libraries(verbete_sqlite PRIVATE verbete_static)
# If loading fails half way, SQLite unloads the file but keeps the functions: hence nodelete.
target_link_options(verbete_sqlite PRIVATE LINKER:--exclude-libs,ALL LINKER:-z,nodelete)

# Whatever builds the shared library, as `make` and `make install` do, builds this too.
add_dependencies(verbete_shared verbete_sqlite)
install(TARGETS verbete_sqlite LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})

if(VERBETE_TESTS)
  find_library(SQLITE_LIBRARY sqlite3 REQUIRED)
  add_executable(test_sqlite_memory tests/sqlite/test_memory.c)
  target_include_directories(test_sqlite_memory SYSTEM PRIVATE ${SQLITE_INCLUDE})
  target_link_libraries(test_sqlite_memory PRIVATE ${SQLITE_LIBRARY} ${CMOCKA_LIBRARY})
  target_compile_definitions(test_sqlite_memory PRIVATE EXTENSION="$<TARGET_FILE:verbete_sqlite>")
  add_dependencies(test_sqlite_memory verbete_sqlite)
  add_test(NAME test_sqlite_memory COMMAND test_sqlite_memory)
endif()
