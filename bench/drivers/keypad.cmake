target_link_libraries(${target} PRIVATE sqlite3)
