target_sources(${target} PRIVATE cli/ispell/session.c)
target_include_directories(${target} PRIVATE cli)
