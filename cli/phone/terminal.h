/* The controlling terminal as a full screen that gives single keys. It is put back as it was when
 * the command exits, is stopped, or dies of a signal that can be caught. */
#ifndef CLI_PHONE_TERMINAL_H
#define CLI_PHONE_TERMINAL_H

#include "cli.h"

/* What terminal_read_key gives, beside plain bytes. */
enum {
    TERMINAL_CLOSED = 256,
    TERMINAL_REDRAW, /* it was resized or resumed, or the key means nothing */
    TERMINAL_UP,
    TERMINAL_DOWN,
    TERMINAL_RIGHT,
    TERMINAL_LEFT,
    TERMINAL_DELETE,
    TERMINAL_BACK_TAB
};

int terminal_open(void);
void terminal_close(void);

int terminal_read_key(void);
void terminal_write(verbete_text bytes);

typedef struct terminal_size {
    size_t columns;
    size_t rows;
} terminal_size;

terminal_size terminal_measure(void);

#endif
