/* The phone, drawn on the terminal. */
#ifndef CLI_PHONE_DRAW_H
#define CLI_PHONE_DRAW_H

#include "cli.h"

typedef struct phone_face {
    verbete_screen screen;
    const verbete_layout *layout;
    int lit;            /* the character of the key that was just pressed, or 0 */
    const char *remark; /* why that key did nothing, or "" */
} phone_face;

void phone_draw(const phone_face *face);

#endif
