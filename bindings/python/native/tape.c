/* A growing record of a call's output, which touches no Python object while it is written. */
#include "native.h"

enum { FIRST_CAPACITY = 1000 };

static bool grow(native_tape *tape, size_t more) {
    if (more > (size_t)PY_SSIZE_T_MAX / 2 - tape->length) {
        return false;
    }
    size_t capacity = 2 * (tape->length + more) + FIRST_CAPACITY;
    char *bytes = realloc(tape->bytes, capacity);
    if (bytes) {
        tape->bytes = bytes;
        tape->capacity = capacity;
    }
    return bytes != NULL;
}

int native_tape_write(void *context, const char *bytes, size_t length) {
    native_tape *tape = context;
    if (length > tape->capacity - tape->length && !grow(tape, length)) {
        tape->failed = true;
    }
    if (length > 0 && !tape->failed) {
        memcpy(tape->bytes + tape->length, bytes, length);
        tape->length += length;
    }
    return tape->failed;
}

int native_tape_put_matches(native_tape *tape, const verbete_match *matches, size_t count) {
    for (size_t i = 0; i < count; i++) {
        native_tape_write(tape, (const char *)&matches[i], sizeof matches[i]);
        native_tape_write(tape, matches[i].text.bytes, matches[i].text.length);
    }
    return tape->failed;
}

verbete_text native_tape_take(native_tape *tape, size_t length) {
    verbete_text taken = {length ? tape->bytes + tape->read : "", length};
    tape->read += length;
    return taken;
}

void native_tape_read(native_tape *tape, void *value, size_t size) {
    memcpy(value, native_tape_take(tape, size).bytes, size);
}

verbete_match native_tape_take_match(native_tape *tape) {
    verbete_match match;
    native_tape_read(tape, &match, sizeof match);
    match.text = native_tape_take(tape, match.text.length);
    return match;
}

void native_tape_free(native_tape *tape) {
    free(tape->bytes);
    *tape = (native_tape){0};
}

bool native_succeeded(const native_tape *tape, verbete_status status, const verbete_error *error) {
    if (tape->failed) {
        PyErr_NoMemory();
    } else if (status != VERBETE_OK) {
        native_raise(error);
    }
    return !tape->failed && status == VERBETE_OK;
}
