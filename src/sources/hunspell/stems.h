/* The lines of a .dic file: `word[/flags][ morphology]`. */
#ifndef VB_SOURCES_HUNSPELL_STEMS_H
#define VB_SOURCES_HUNSPELL_STEMS_H

#include "sources/hunspell/affixes.h"

typedef struct vb_stem {
    verbete_text word; /* empty after the last stem */
    vb_flag_set flags;
} vb_stem;

typedef struct vb_stems {
    vb_affixes *affixes;
    vb_lines lines;
    size_t pool_length; /* of the affix file's own flag sets, after which a stem's go */
    char word[VERBETE_MAX_ENTRY_BYTES];
} vb_stems;

void vb_stems_begin(vb_stems *stems, vb_affixes *affixes, verbete_text file);

/* The stem lives until the next call. Errors are not located. */
verbete_status vb_stems_next(vb_stems *stems, vb_stem *stem, verbete_error *error);

#endif
