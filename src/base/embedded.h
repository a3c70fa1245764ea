/* The text files under data/, compiled in. Each list ends with a NULL name. */
#ifndef VB_BASE_EMBEDDED_H
#define VB_BASE_EMBEDDED_H

#include "verbete.h"

typedef struct vb_embedded {
    const char *name; /* the file's name without ".txt" */
    verbete_text text;
} vb_embedded;

extern const vb_embedded vb_embedded_layouts[];
extern const vb_embedded vb_embedded_profiles[];

#endif
