#include "phone/draw.h"

#include "phone/terminal.h"

#include <string.h>

enum { KEY_WIDTH = 12, WIDTH = 3 * KEY_WIDTH + 2, TEXT_WIDTH = WIDTH - 2, MESSAGE_ROWS = 4 };

#define PLAIN "\033[m"
#define DIM "\033[2m"
#define UNDERLINED "\033[4m"
#define REVERSED "\033[7m"

/* One frame, written at once so that it does not flicker. */
typedef struct canvas {
    char bytes[16384];
    size_t length;
    size_t column; /* within the phone's left edge */
    size_t row;
    size_t rows; /* that the terminal has */
} canvas;

static void put_bytes(canvas *c, verbete_text text) {
    if (c->row < c->rows && text.length <= sizeof c->bytes - c->length) {
        memcpy(c->bytes + c->length, text.bytes, text.length);
        c->length += text.length;
    }
}

static void put(canvas *c, const char *string) {
    put_bytes(c, cli_text(string));
}

static void repeat(canvas *c, const char *string, size_t times) {
    for (size_t i = 0; i < times; i++) {
        put(c, string);
    }
}

/* Takes the first character off a text that is not empty. */
static verbete_text next_character(verbete_text *rest) {
    verbete_text character = {rest->bytes, 1};
    while (character.length < rest->length && (rest->bytes[character.length] & 0xC0) == 0x80) {
        character.length++;
    }
    *rest = (verbete_text){rest->bytes + character.length, rest->length - character.length};
    return character;
}

static size_t width_of(verbete_text text) {
    size_t width = 0;
    for (; text.length; width++) {
        next_character(&text);
    }
    return width;
}

/* Puts a user's text as far as column `end`, with a question mark for each control character. */
static void put_text(canvas *c, verbete_text text, size_t end) {
    for (; text.length && c->column < end; c->column++) {
        verbete_text character = next_character(&text);
        uint8_t first = (uint8_t)character.bytes[0];
        uint8_t last = (uint8_t)character.bytes[character.length - 1];
        bool control = first < ' ' || (first >= 0x7F && first < 0xC3 && last < 0xA0);
        put_bytes(c, control ? cli_text("?") : character);
    }
}

static void pad(canvas *c, size_t end) {
    for (; c->column < end; c->column++) {
        put(c, " ");
    }
}

/* Ends a row, with a line of help beside it. */
static void end_row(canvas *c, const char *edge) {
    static const char *const help[] = {"",
                                       "2-9        letters",
                                       "1          punctuation",
                                       "0, Space   space",
                                       "*, Tab, ↓  next candidate",
                                       "↑          previous candidate",
                                       "→          accept",
                                       "Backspace  undo a key",
                                       "#          shift",
                                       "m          mode",
                                       "x, Delete  hide the word",
                                       "Enter      print the message and quit"};
    put(c, edge);
    put(c, "  " DIM);
    put(c, c->row < sizeof help / sizeof *help ? help[c->row] : "");
    put(c, PLAIN "\033[K");
    c->row++;
    c->column = 0;
    put(c, "\r\n");
}

static void draw_rule(canvas *c, const char *left, const char *joint, const char *right) {
    for (size_t i = 0; i < 3; i++) {
        put(c, i ? joint : left);
        repeat(c, "─", KEY_WIDTH);
    }
    end_row(c, right);
}

static void end_text_row(canvas *c) {
    pad(c, TEXT_WIDTH);
    end_row(c, " │");
}

static void draw_status(canvas *c, const verbete_screen *screen) {
    static const char *const modes[] = {"predictive", "multi-tap", "numbers"};
    static const char *const shifts[] = {"abc", "Abc", "ABC"};
    put(c, "│ ");
    put_text(c, cli_text(modes[screen->mode]), TEXT_WIDTH);
    pad(c, KEY_WIDTH);
    put(c, DIM);
    put_text(c, screen->keys, TEXT_WIDTH - 4);
    put(c, PLAIN);
    pad(c, TEXT_WIDTH - 3);
    put_text(c, cli_text(shifts[screen->shift]), TEXT_WIDTH);
    end_text_row(c);
}

/* The last rows of the message, the pending word and the cursor. */
static void draw_message(canvas *c, const verbete_screen *screen) {
    verbete_text parts[] = {screen->message, screen->word, cli_text("_")};
    size_t rows = (width_of(parts[0]) + width_of(parts[1])) / TEXT_WIDTH + 1;
    size_t hidden = rows > MESSAGE_ROWS ? (rows - MESSAGE_ROWS) * TEXT_WIDTH : 0;
    for (size_t row = 0; row < MESSAGE_ROWS; row++) {
        put(c, "│ ");
        for (size_t part = 0; part < 3; part++) {
            for (; hidden && parts[part].length; hidden--) {
                next_character(&parts[part]);
            }
            put(c, part == 1 ? UNDERLINED : PLAIN);
            while (parts[part].length && c->column < TEXT_WIDTH) {
                put_text(c, next_character(&parts[part]), TEXT_WIDTH);
            }
        }
        end_text_row(c);
    }
}

/* The first candidate of the page of the bar that holds the selected one. */
static size_t page_start(const verbete_screen *screen) {
    size_t start = 0;
    size_t used = 0;
    for (size_t i = 0; i <= screen->selected && screen->selected < screen->candidates.count; i++) {
        size_t width = width_of(screen->candidates.matches[i].text) + 2;
        if (used + width > TEXT_WIDTH) {
            start = i;
            used = 0;
        }
        used += width;
    }
    return start;
}

static void draw_bar(canvas *c, const verbete_screen *screen) {
    size_t start = page_start(screen);
    size_t i = start;
    put(c, start ? "│‹" : "│ ");
    for (; i < screen->candidates.count; i++) {
        verbete_text text = screen->candidates.matches[i].text;
        bool selected = i == screen->selected;
        if (i > start && c->column + width_of(text) + 2 > TEXT_WIDTH) {
            break;
        }
        put(c, selected ? REVERSED : "");
        put_text(c, cli_text(selected ? "[" : " "), TEXT_WIDTH);
        put_text(c, text, TEXT_WIDTH - 1);
        put_text(c, cli_text(selected ? "]" : " "), TEXT_WIDTH);
        put(c, PLAIN);
    }
    pad(c, TEXT_WIDTH);
    end_row(c, i < screen->candidates.count ? "›│" : " │");
}

static verbete_text label_of(const verbete_layout *layout, char key) {
    switch (key) {
    case '1':
        return cli_text(".,?!");
    case '*':
        return cli_text("next");
    case '0':
        return cli_text("space");
    case '#':
        return cli_text("shift");
    default:
        return verbete_layout_letters(layout, (uint32_t)(key - '0'));
    }
}

static void draw_keys(canvas *c, const phone_face *face, const char *keys) {
    for (const char *key = keys; *key; key++) {
        c->column = 0;
        put(c, *key == face->lit ? "│" REVERSED : "│");
        put_text(c, (verbete_text){(const char[]){' ', *key, ' '}, 3}, KEY_WIDTH);
        put_text(c, label_of(face->layout, *key), KEY_WIDTH);
        pad(c, KEY_WIDTH);
        put(c, PLAIN);
    }
    end_row(c, "│");
}

void phone_draw(const phone_face *face) {
    static const char *const key_rows[] = {"123", "456", "789", "*0#"};
    terminal_size size = terminal_measure();
    canvas c = {.rows = size.rows};
    put(&c, "\033[H");
    draw_rule(&c, "╭", "─", "╮");
    draw_status(&c, &face->screen);
    draw_message(&c, &face->screen);
    draw_rule(&c, "├", "─", "┤");
    draw_bar(&c, &face->screen);
    for (size_t row = 0; row < 4; row++) {
        draw_rule(&c, "├", row ? "┼" : "┬", "┤");
        draw_keys(&c, face, key_rows[row]);
    }
    draw_rule(&c, "╰", "┴", "╯");
    put_text(&c, cli_text(face->remark), size.columns);
    put(&c, "\033[J");
    terminal_write((verbete_text){c.bytes, c.length});
}
