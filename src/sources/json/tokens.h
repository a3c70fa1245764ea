/* The pieces of JSON (RFC 8259) that a dump is made of. Errors say what is wrong but not where. */
#ifndef VB_SOURCES_JSON_TOKENS_H
#define VB_SOURCES_JSON_TOKENS_H

#include "base/error.h"
#include "base/memory.h"

typedef struct vb_json {
    verbete_text rest;
    uint64_t line; /* that `rest` starts in */
} vb_json;

/* Skips white space and lines that start with "# ". False at the end of the text. */
bool vb_json_more(vb_json *json);

/* Takes the token if it comes next. */
bool vb_json_take(vb_json *json, const char *token);
verbete_status vb_json_expect(vb_json *json, const char *token, verbete_error *error);

/* Replaces the contents of `out`. */
verbete_status vb_json_string(vb_json *json, vb_buffer *out, verbete_error *error);
verbete_status vb_json_count(vb_json *json, uint64_t *count, verbete_error *error);

#endif
