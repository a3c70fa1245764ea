#include "base/error.h"

#include "base/bytes.h"

#include <stdarg.h>

#define MESSAGE_SIZE sizeof(((verbete_error *)0)->message)
#define MOST_QUOTED 80U
/* A long path gives up its start, so that the cause still fits after it. */
#define MOST_NAME_BYTES 400U

#if __STDC_HOSTED__
#include <stdio.h>

VB_PRINTF_LIST(2) static void format_message(char *out, const char *format, va_list arguments) {
    vsnprintf(out, MESSAGE_SIZE, format, arguments);
}
#else
/* Without a C library, a question mark stands for each detail. */
static void format_message(char *out, const char *format, va_list arguments) {
    (void)arguments;
    size_t length = 0;
    for (; *format && length + 1 < MESSAGE_SIZE; format++) {
        out[length++] = *format == '%' ? '?' : *format;
        if (*format == '%' && format[1]) {
            format += 1 + strspn(format + 1, "0123456789.*lz");
        }
    }
    out[length] = '\0';
}
#endif

static bool continues(char byte) {
    return (byte & 0xC0) == 0x80;
}

int vb_quoted_length(verbete_text text) {
    size_t length = VB_MIN(text.length, MOST_QUOTED);
    while (length < text.length && length > MOST_QUOTED - 3 && continues(text.bytes[length])) {
        length--;
    }
    return (int)length;
}

/* The length of the character that starts a C string, or 0 if it is a control or not UTF-8. */
static size_t printable_length(const char *text) {
    uint8_t lead = (uint8_t)text[0];
    if (lead < 0xC2 || lead > 0xF4) {
        return lead >= 0x20 && lead < 0x7F;
    }
    uint8_t second = (uint8_t)text[1];
    uint8_t least = lead == 0xC2 || lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    uint8_t most = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    if (second < least || second > most) {
        return 0;
    }
    if (lead < 0xE0) {
        return 2;
    }
    return !continues(text[2]) ? 0 : lead < 0xF0 ? 3 : continues(text[3]) ? 4 : 0;
}

/* Appends as many whole characters of `text` as fit in the message. */
static void append_escaped(char *message, const char *text) {
    static const char hex[] = "0123456789abcdef";
    size_t length = strlen(message);
    while (*text && length + 4 < MESSAGE_SIZE) {
        size_t size = printable_length(text);
        char escape[] = {'\\', 'x', hex[(uint8_t)*text >> 4], hex[*text & 15]};
        memcpy(message + length, size ? text : escape, size ? size : sizeof escape);
        length += size ? size : sizeof escape;
        text += size ? size : 1;
    }
    message[length] = '\0';
}

VB_PRINTF_LIST(2) static void word_message(char *message, const char *format, va_list arguments) {
    char raw[MESSAGE_SIZE];
    format_message(raw, format, arguments);
    message[0] = '\0';
    append_escaped(message, raw);
}

void vb_set_error(verbete_error *error, verbete_status status, const char *format, ...) {
    if (error) {
        va_list arguments;
        va_start(arguments, format);
        word_message(error->message, format, arguments);
        va_end(arguments);
        error->status = status;
    }
}

static void append_name(char *message, const char *name) {
    size_t length = strlen(name);
    if (length > MOST_NAME_BYTES) {
        append_escaped(message, "...");
        for (name += length - MOST_NAME_BYTES; continues(*name);) {
            name++;
        }
    }
    append_escaped(message, name);
}

void vb_locate_error(verbete_error *error, const char *name, uint64_t line) {
    if (!error || !name) {
        return;
    }
    char place[24];
    char *start = memcpy(place + sizeof place - 3, ": ", 3);
    for (uint64_t rest = line; rest; rest /= 10) {
        *--start = (char)('0' + rest % 10);
    }
    if (line) {
        *--start = ':';
    }
    char located[MESSAGE_SIZE] = "";
    append_name(located, name);
    append_escaped(located, start);
    append_escaped(located, error->message);
    memcpy(error->message, located, sizeof located);
}

void vb_notify(verbete_notice *notice, void *context, const char *format, ...) {
    if (notice) {
        char message[MESSAGE_SIZE];
        va_list arguments;
        va_start(arguments, format);
        word_message(message, format, arguments);
        va_end(arguments);
        notice(context, message);
    }
}
