/* Opening a layout by name. This is the keypad's only use of files. */
#include "base/embedded.h"
#include "base/error.h"
#include "keypad/layout.h"
#include "system/file.h"

#define MAX_LAYOUT_BYTES 1048576U

static verbete_status fail_unknown(const char *name, verbete_error *error) {
    char bytes[256];
    vb_buffer names = vb_buffer_fixed(bytes, sizeof bytes);
    for (const vb_embedded *file = vb_embedded_layouts; file->name; file++) {
        (void)(vb_buffer_append(&names, file->name, strlen(file->name)) &&
               vb_buffer_append(&names, ", ", 2));
    }
    return vb_fail(error, VERBETE_ERROR_NOT_FOUND, "%s: no such layout; use %.*sor a layout file",
                   name, (int)names.length, bytes);
}

static bool is_utf16(verbete_text file) {
    return file.length >= 2 && (vb_load16(file.bytes) == 0xFEFF || vb_load16(file.bytes) == 0xFFFE);
}

static uint32_t unit_at(verbete_text file, size_t at) {
    if (at + 2 > file.length) {
        return 0;
    }
    uint16_t unit = vb_load16(file.bytes + at);
    return vb_load16(file.bytes) == 0xFEFF ? unit : __builtin_bswap16(unit);
}

static bool append_from_utf16(vb_buffer *out, verbete_text file) {
    for (size_t at = 2; at < file.length; at += 2) {
        uint32_t code = unit_at(file, at);
        uint32_t low = unit_at(file, at + 2) - 0xDC00;
        if (code - 0xD800 < 0x400 && low < 0x400) {
            code = 0x10000 + ((code - 0xD800) << 10) + low;
            at += 2;
        }
        char bytes[VB_UTF8_MAX];
        if (!vb_buffer_append(out, bytes, vb_utf8_put(bytes, code))) {
            return false;
        }
    }
    return true;
}

static verbete_status parse_file(const vb_buffer *file, const char *name, verbete_layout **layout,
                                 verbete_error *error) {
    verbete_text text = vb_buffer_text(file);
    if (!is_utf16(text)) {
        return vb_layout_parse(text, name, &file->allocator, layout, error);
    }
    vb_buffer utf8 = vb_buffer_new(&file->allocator);
    if (!append_from_utf16(&utf8, text)) {
        vb_buffer_free(&utf8);
        return vb_fail_memory(error);
    }
    verbete_status status =
        vb_layout_parse(vb_buffer_text(&utf8), name, &file->allocator, layout, error);
    vb_buffer_free(&utf8);
    return status;
}

verbete_status verbete_layout_open(const char *name, const verbete_allocator *allocator,
                                   verbete_layout **layout, verbete_error *error) {
    VB_TRY(VB_CLEAR_HANDLE(layout, error));
    VB_TRY(vb_require(name, error));
    verbete_text builtin = verbete_layout_builtin(name);
    if (builtin.bytes) {
        return vb_layout_parse(builtin, name, allocator, layout, error);
    }
    verbete_allocator chosen = vb_allocator(allocator);
    vb_buffer file = vb_buffer_new(&chosen);
    verbete_status status = vb_read_file(name, MAX_LAYOUT_BYTES, &file, error);
    if (status == VERBETE_OK) {
        status = parse_file(&file, name, layout, error);
    }
    vb_buffer_free(&file);
    return status == VERBETE_ERROR_NOT_FOUND ? fail_unknown(name, error) : status;
}
