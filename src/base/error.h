/* Failures and notices, worded once and made safe to print. */
#ifndef VB_BASE_ERROR_H
#define VB_BASE_ERROR_H

#include "verbete.h"

#define VB_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define VB_PRINTF_LIST(format_index) __attribute__((format(printf, format_index, 0)))

/* Returns from the caller if `call` fails. */
#define VB_TRY(call)                                                                               \
    do {                                                                                           \
        verbete_status vb_tried = (call);                                                          \
        if (vb_tried != VERBETE_OK) {                                                              \
            return vb_tried;                                                                       \
        }                                                                                          \
    } while (0)

/* For "%.*s": at most the first 80 bytes of a user's text. */
#define VB_QUOTE(text) vb_quoted_length(text), (text).bytes
int vb_quoted_length(verbete_text text);

/* Words the message, escaping control characters and bytes that are not UTF-8. */
VB_PRINTF(3)
void vb_set_error(verbete_error *error, verbete_status status, const char *format, ...);

/* Sets the error and gives `status`. A macro, so that static analysis sees which. */
#define vb_fail(error, status, ...) (vb_set_error((error), (status), __VA_ARGS__), (status))
#define vb_fail_memory(error) vb_fail((error), VERBETE_ERROR_MEMORY, "out of memory")
#define vb_fail_damaged(error, what)                                                               \
    vb_fail((error), VERBETE_ERROR_DAMAGED, "the lexicon is damaged (%s); build or copy it again", \
            (what))

/* Fails unless the pointers that a public call needs were `given`. */
#define vb_require(given, error)                                                                   \
    ((given) ? VERBETE_OK : vb_fail((error), VERBETE_ERROR_ARGUMENT, "a required argument is NULL"))

/* Fails if a flag above `last` is set, so that a later release is free to give it a meaning. */
#define vb_require_flags(flags, last, error)                                                       \
    ((flags) < 2U * (last)                                                                         \
         ? VERBETE_OK                                                                              \
         : vb_fail((error), VERBETE_ERROR_ARGUMENT, "a flag is set that this release lacks"))

/* Sets the handle that a public call would create to NULL, if there is a place for it. */
#define VB_CLEAR_HANDLE(handle, error) vb_require((handle) && !(*(handle) = NULL), (error))

/* Puts "NAME:LINE: " before the message; just "NAME: " if `line` is 0; nothing if `name` is NULL.
 */
void vb_locate_error(verbete_error *error, const char *name, uint64_t line);

/* Passes on `status`, locating its message if it is a failure. */
static inline verbete_status vb_located(verbete_status status, verbete_error *error,
                                        const char *name, uint64_t line) {
    if (status != VERBETE_OK) {
        vb_locate_error(error, name, line);
    }
    return status;
}

/* Does nothing if `notice` is NULL. */
VB_PRINTF(3) void vb_notify(verbete_notice *notice, void *context, const char *format, ...);

#endif
