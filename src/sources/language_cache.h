/* System dictionaries, compiled once into the user's cache. */
#ifndef VB_SOURCES_LANGUAGE_CACHE_H
#define VB_SOURCES_LANGUAGE_CACHE_H

#include "sources/language_files.h"

/* Opens the cached lexicon of these files. If there is none for them as they are now, and the
 * options allow it, compiles one. `counts` may be NULL. */
verbete_status vb_load_cached(const vb_language_file *entries, const vb_language_file *counts,
                              const verbete_load_options *options, verbete_lexicon **lexicon,
                              verbete_error *error);

#endif
