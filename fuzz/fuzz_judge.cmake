file(GLOB judge_sources CONFIGURE_DEPENDS cli/judge/*.c)
target_sources(${target} PRIVATE ${judge_sources} cli/escape.c cli/lines.c cli/messages.c
                                 cli/number.c cli/output.c cli/word_list.c)
target_include_directories(${target} PRIVATE cli)
