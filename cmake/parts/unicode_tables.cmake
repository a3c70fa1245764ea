# The target unicode_tables writes generated/unicode_tables.c, which with ports/unicode/lookup.c
# takes utf8proc's place in firmware and WebAssembly.
set(tables ${PROJECT_BINARY_DIR}/generated/unicode_tables.c)
set(usual_module src/text/unicode_utf8proc.c src/base/memory.c src/base/error.c)

function(add_unicode_program name)
  add_executable(${name} ${ARGN})
  set_target_properties(${name} PROPERTIES EXCLUDE_FROM_ALL $<NOT:$<BOOL:${VERBETE_TESTS}>>)
  target_include_directories(${name} PRIVATE include src ports/unicode)
  target_include_directories(${name} SYSTEM PRIVATE ${UTF8PROC_INCLUDE})
  target_link_libraries(${name} PRIVATE ${UTF8PROC_LIBRARY})
endfunction()

add_unicode_program(generate_unicode ports/unicode/generate.c ${usual_module})
add_custom_command(OUTPUT ${tables} COMMAND generate_unicode > ${tables} DEPENDS generate_unicode)
add_custom_target(unicode_tables DEPENDS ${tables})

if(VERBETE_TESTS AND NOT CMAKE_CROSSCOMPILING)
  add_unicode_program(digest_utf8proc ports/unicode/digest.c ${usual_module})
  add_unicode_program(digest_tables ports/unicode/digest.c ports/unicode/lookup.c ${tables})
  add_test(NAME unicode_tables
           COMMAND sh -ec "\"$1\" >utf8proc.digest; \"$2\" | diff utf8proc.digest -" sh
                   $<TARGET_FILE:digest_utf8proc> $<TARGET_FILE:digest_tables>)
endif()
