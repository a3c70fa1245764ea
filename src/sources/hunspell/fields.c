#include "sources/hunspell/fields.h"

static vb_fields split(verbete_text line) {
    vb_fields fields = {.count = 0};
    size_t at = 0;
    for (size_t i = 0; i < VB_LENGTH(fields.at); i++) {
        while (at < line.length && vb_is_field_blank(line.bytes[at])) {
            at++;
        }
        size_t start = at;
        while (at < line.length && !vb_is_field_blank(line.bytes[at])) {
            at++;
        }
        fields.at[i] = vb_slice(line, start, at);
        fields.count += at > start;
    }
    return fields;
}

bool vb_next_fields(vb_lines *lines, vb_fields *fields) {
    verbete_text line;
    while (vb_lines_next(lines, &line)) {
        *fields = split(line);
        if (fields->count > 0 && fields->at[0].bytes[0] != '#') {
            return true;
        }
    }
    return false;
}

bool vb_is_table_header(const vb_fields *fields) {
    uint64_t count;
    return vb_parse_count(fields->at[1], &count) &&
           (fields->count == 2 || fields->at[2].bytes[0] == '#');
}

verbete_text vb_find_setting(verbete_text file, const char *keyword) {
    vb_lines lines = {.rest = file};
    vb_fields fields;
    while (vb_next_fields(&lines, &fields)) {
        if (vb_has_keyword(&fields, keyword)) {
            return fields.at[1];
        }
    }
    return VB_TEXT("");
}
