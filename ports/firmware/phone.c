/* The keypad on a microcontroller: a lexicon in flash, 32 KB of memory, a store for learned words,
 * and no heap. It presses some keys and shows the message and the words that it learned. */
#include <stdbool.h>
#include <verbete.h>

/* What a board supplies: see qemu.S. */
extern const char board_lexicon[];
extern const uint32_t board_lexicon_size;
void board_write(const char *bytes, size_t length);

enum { WORKING_BYTES = 32768, LEARNED_BYTES = 4096, KEY_MS = 200 };

static char typing_memory[VERBETE_TYPING_BYTES];
static char handle_memory[WORKING_BYTES - VERBETE_TYPING_BYTES + LEARNED_BYTES];

static bool switch_on(verbete_stack **stack, verbete_typing **typing) {
    verbete_allocator arena = verbete_arena(handle_memory, sizeof handle_memory);
    verbete_open_options open = {.size = sizeof open, .allocator = &arena};
    verbete_stack_options words = {
        .size = sizeof words, .allocator = &arena, .word_bytes = LEARNED_BYTES};
    verbete_lexicon *lexicon;
    verbete_layout *layout;
    if (verbete_open_memory(board_lexicon, board_lexicon_size, &open, &lexicon, NULL) ||
        verbete_stack_new(&words, stack, NULL) || verbete_stack_push(*stack, lexicon, NULL) ||
        verbete_layout_read(verbete_layout_builtin("pt"), &arena, &layout, NULL)) {
        return false;
    }
    verbete_typing_options options = {
        .size = sizeof options, .layout = layout, .flags = VERBETE_QUERY_COMPLETE, .edits = 1};
    return verbete_typing_start(typing_memory, sizeof typing_memory, *stack, &options, typing,
                                NULL) == VERBETE_OK;
}

static int write_words(void *context, const char *bytes, size_t length) {
    (void)context;
    board_write(bytes, length);
    return 0;
}

int main(void) {
    enum { NEXT = VERBETE_KEY_NEXT, MODE = VERBETE_KEY_MODE, ACCEPT = VERBETE_KEY_ACCEPT };
    static const uint8_t keys[] = {
        2,    4, 8, 2, 0,                 /* a capital at the start */
        2,    2, 7, 2, NEXT, 0,           /* the second candidate */
        2,    6, 7, 2, 0,                 /* a completion */
        5,    2, 6, 3, 5,    3, 0,        /* a wrong key */
        MODE, 6, 6, 6, 5,    5, 1, ACCEPT /* multi-tap, and a full stop */
    };
    verbete_stack *stack;
    verbete_typing *typing;
    if (!switch_on(&stack, &typing)) {
        return 1;
    }
    for (uint32_t i = 0; i < sizeof keys; i++) {
        if (verbete_typing_press(typing, keys[i], i * KEY_MS, NULL)) {
            return 1;
        }
    }
    verbete_screen screen = {.size = sizeof screen};
    verbete_typing_screen(typing, &screen);
    board_write(screen.message.bytes, screen.message.length);
    board_write("\n", 1);
    return verbete_stack_export(stack, write_words, NULL, NULL) != VERBETE_OK;
}
