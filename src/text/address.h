/* URLs and e-mail addresses in running text. */
#ifndef VB_TEXT_ADDRESS_H
#define VB_TEXT_ADDRESS_H

#include "base/bytes.h"

/* An address starts at most this many bytes before its sign. */
#define VB_ADDRESS_REACH 128U

typedef struct vb_address {
    size_t start;
    size_t end;
    bool open; /* a URL that ran to the end of the text, and might go on */
} vb_address;

/* The first sign of an address at or after `from`: an `@`, `:` or `.` with more than a blank behind
 * it. `text.length` if there is none. */
size_t vb_address_sign(verbete_text text, size_t from);

/* Whether the byte at `sign` shows an address, which then starts at or after `floor`. */
bool vb_address_at(verbete_text text, size_t floor, size_t sign, vb_address *address);

/* Finds the first address that starts at or after `from`. */
bool vb_next_address(verbete_text text, size_t from, vb_address *address);

/* Whether no URL holds this ASCII character. */
static inline bool vb_ends_url(uint32_t code) {
    return code <= ' ' || code == '"' || code == '<' || code == '>' || code == '`' || code == '|';
}

#endif
