/* Counts as spreadsheets write them. */
#ifndef VB_SOURCES_TABLE_NUMBER_H
#define VB_SOURCES_TABLE_NUMBER_H

#include "verbete.h"

#include <stdbool.h>

typedef enum vb_number_kind {
    VB_NUMBER_NONE,     /* text */
    VB_NUMBER_UNFIT,    /* a number, but negative, fractional or over 64 bits */
    VB_NUMBER_WHOLE,    /* 1234, 1 234, 1.234.567, 1,23,456 or 1234.00 */
    VB_NUMBER_THOUSANDS /* 1.234 or 1,234: taken as whole, though it could be a fraction */
} vb_number_kind;

/* Sets `*count` if the number is whole. */
vb_number_kind vb_parse_number(verbete_text text, uint64_t *count);

/* Whether the text is three digits, as follow a thousands separator. */
bool vb_is_digit_group(verbete_text text);

#endif
