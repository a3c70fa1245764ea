/* A program written against release 0.1, which uses every public call. Later releases must build
 * and run it unchanged: add another beside it for new calls. Usage: whole_api LEXICON, in a folder
 * that it may write to. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <verbete.h>

static verbete_error error;
static char written[1 << 16];

#define EXPECT(condition) expect((condition), #condition, __LINE__)
#define MUST(call) EXPECT((call) == VERBETE_OK)

static void expect(int holds, const char *what, int line) {
    if (!holds) {
        fprintf(stderr, "line %d: %s (%s)\n", line, what, error.message);
        exit(1);
    }
}

static verbete_text text(const char *string) {
    return (verbete_text){string, strlen(string)};
}

static int is(verbete_text found, const char *expected) {
    return found.length == strlen(expected) && memcmp(found.bytes, expected, found.length) == 0;
}

static int collect(void *context, const char *bytes, size_t length) {
    (void)context;
    size_t used = strlen(written);
    snprintf(written + used, sizeof written - used, "%.*s", (int)length, bytes);
    return 0;
}

/* Whether that is what was collected, which it then forgets. */
static int wrote(const char *expected) {
    int same = strcmp(written, expected) == 0;
    written[0] = '\0';
    return same;
}

static void write_file(const char *path, const char *contents) {
    FILE *file = fopen(path, "w");
    EXPECT(file && fputs(contents, file) >= 0 && fclose(file) == 0);
}

static void building(void) {
    verbete_build_options options = {.size = sizeof options, .language = "pt_BR"};
    verbete_source_options counts = {.size = sizeof counts, .role = VERBETE_ROLE_COUNTS};
    verbete_entry entry = {.size = sizeof entry, .text = text("sol"), .translation = text("sun")};
    verbete_builder *builder;
    verbete_lexicon *lexicon;
    write_file("words.txt", "lua\nmar\n");
    MUST(verbete_builder_new(&options, &builder, &error));
    MUST(verbete_builder_add(builder, &entry, &error));
    MUST(verbete_builder_read(builder, "words.txt", NULL, &error));
    MUST(verbete_builder_read_memory(builder, "counts", text("lua\t7\nrio\t1\n"), &counts, &error));
    MUST(verbete_builder_finish(builder, &lexicon, &error));
    verbete_builder_free(builder);
    MUST(verbete_save(lexicon, "built.vbt", &error));
    verbete_close(lexicon);

    MUST(verbete_load("built.vbt", NULL, &lexicon, &error));
    MUST(verbete_dump(lexicon, 0, collect, NULL, &error));
    EXPECT(wrote("lua\t7\nmar\nsol\tsun\n"));
    verbete_close(lexicon);
}

static void opening(const verbete_lexicon *lexicon) {
    static char memory[4096];
    verbete_allocator arena = verbete_arena(memory, sizeof memory);
    verbete_open_options options = {.size = sizeof options, .allocator = &arena};
    verbete_info info = {.size = sizeof info};
    verbete_lexicon *again;
    MUST(verbete_verify(lexicon, &error));
    verbete_describe(lexicon, &info);
    EXPECT(info.format_version == 1 && is(info.language, "pt_BR") && info.pairs == 2);
    MUST(verbete_open_memory(info.file.bytes, info.file.length, &options, &again, &error));
    verbete_close(again);
    EXPECT(verbete_open_memory(info.file.bytes, 99, NULL, &again, &error) == VERBETE_ERROR_DAMAGED);
    EXPECT(!again && error.status == VERBETE_ERROR_DAMAGED);
}

typedef struct asker {
    verbete_stack *stack;
    verbete_scratch *scratch;
    verbete_query query;
    verbete_results results;
} asker;

static int first_is(asker *a, verbete_lookup *lookup, const char *question, const char *expected) {
    MUST(lookup(a->stack, a->scratch, text(question), &a->query, &a->results, &error));
    return a->results.count ? is(a->results.matches[0].text, expected) : !*expected;
}

static int collect_first(void *context, size_t index, const verbete_results *results) {
    (void)index;
    return !results->count ||
           collect(context, results->matches[0].text.bytes, results->matches[0].text.length);
}

static void looking_up(asker *a) {
    verbete_entry entry = {.size = sizeof entry};
    MUST(verbete_find(a->stack, a->scratch, text("casa"), &entry, &error));
    EXPECT(entry.count == 900 && is(entry.translation, "house"));
    EXPECT(first_is(a, verbete_suggest, "corassão", "coração"));
    EXPECT(first_is(a, verbete_check_word, "Casa", "") && a->results.flags & VERBETE_RESULTS_KNOWN);
    EXPECT(first_is(a, verbete_complete, "COR", "coração"));
    a->query.edits = 1;
    EXPECT(first_is(a, verbete_near, "cama", "casa") && a->results.matches[0].distance == 1);

    verbete_text texts[] = {text("cama"), text("minho")};
    verbete_batch_options options = {.size = sizeof options, .receive = collect_first};
    MUST(verbete_batch(verbete_near, a->stack, texts, 2, &a->query, &options, &error));
    EXPECT(wrote("casaminha"));
    a->query.edits = 0;
}

static void keypad(asker *a) {
    verbete_layout *layout;
    MUST(verbete_layout_read(verbete_layout_builtin("pt"), NULL, &layout, &error));
    EXPECT(is(verbete_layout_letters(layout, 3), "deféê"));
    verbete_layout_close(layout);
    MUST(verbete_layout_open("ru", NULL, &layout, &error));
    a->query.layout = layout;
    EXPECT(first_is(a, verbete_keypad_list, "5566", "мост"));
    a->query.layout = NULL;
    verbete_layout_close(layout);
    EXPECT(first_is(a, verbete_keypad_decode, "22721", "casa."));
    EXPECT(first_is(a, verbete_keypad_encode, "casa", "22721"));

    static char memory[VERBETE_TYPING_BYTES];
    static const uint32_t keys[] = {2, 2, 7, 2, VERBETE_KEY_ACCEPT};
    verbete_typing *typing;
    verbete_screen screen = {.size = sizeof screen};
    MUST(verbete_typing_start(memory, sizeof memory, a->stack, NULL, &typing, &error));
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        MUST(verbete_typing_press(typing, keys[i], 0, &error));
    }
    verbete_typing_screen(typing, &screen);
    EXPECT(is(screen.message, "Casa") && screen.mode == VERBETE_MODE_PREDICTIVE);
}

static int collect_span(void *context, const verbete_span *span) {
    return span->line != 1 || collect(context, span->text.bytes, span->text.length);
}

static int streams_to(const verbete_stack *stack, verbete_stream_maker *make, const char *input,
                      const char *expected) {
    verbete_stream_options options = {.size = sizeof options};
    options.write = make == verbete_checker_new ? NULL : collect;
    options.report = options.write ? NULL : collect_span;
    verbete_stream *stream;
    MUST(make(stack, &options, &stream, &error));
    verbete_stream_set_name(stream, "input");
    MUST(verbete_stream_feed(stream, text(input), &error));
    MUST(verbete_stream_flush(stream, &error));
    MUST(verbete_stream_finish(stream, &error));
    verbete_stream_free(stream);
    return wrote(expected);
}

static void running_text(const verbete_stack *stack) {
    EXPECT(streams_to(stack, verbete_translator_new, "Casa, pão de queijo.", "House, cheese bun."));
    EXPECT(streams_to(stack, verbete_checker_new, "minha caza", "caza"));
    EXPECT(streams_to(stack, verbete_corrector_new, "minha coracão", "minha coração"));

    verbete_stream *stream;
    write_file("text.txt", "casa\n");
    MUST(verbete_translator_new(stack, NULL, &stream, &error));
    MUST(verbete_stream_rewrite(stream, "text.txt", &error));
    verbete_stream_free(stream);
    FILE *file = fopen("text.txt", "r");
    EXPECT(file && fgets(written, sizeof written, file) && wrote("house\n") && fclose(file) == 0);

    write_file("pairs.tsv", "kasa\tcasa\nminia\tminha\n");
    verbete_fit_options options = {.size = sizeof options, .flags = VERBETE_FIT_ALL};
    MUST(verbete_fit_profile(stack, "pairs.tsv", &options, collect, NULL, &error));
    EXPECT(!wrote(""));
}

static void user_words(asker *a) {
    verbete_stack *other;
    MUST(verbete_stack_new(NULL, &other, &error));
    MUST(verbete_stack_import(other, text("casa\thidden\n"), &error));
    MUST(verbete_stack_mark(other, text("verbete"), VERBETE_MARK_LEARN, &error));
    MUST(verbete_stack_save(other, "user.txt", &error));
    MUST(verbete_stack_export(other, collect, NULL, &error));
    EXPECT(wrote("casa\thidden\nverbete\t1\n"));
    verbete_stack_free(other);
    MUST(verbete_stack_load(a->stack, "user.txt", &error));
    EXPECT(first_is(a, verbete_near, "verbete", "verbete") &&
           first_is(a, verbete_near, "casa", ""));
}

int main(int argc, char **argv) {
    verbete_lexicon *lexicon;
    asker a = {.query = {.size = sizeof a.query}};
    EXPECT(argc == 2 && strcmp(verbete_version(), VERBETE_VERSION) == 0);
    building();
    MUST(verbete_open(argv[1], NULL, &lexicon, &error));
    opening(lexicon);
    MUST(verbete_stack_new(NULL, &a.stack, &error));
    MUST(verbete_stack_push(a.stack, lexicon, &error));
    MUST(verbete_scratch_new(NULL, &a.scratch, &error));
    looking_up(&a);
    running_text(a.stack);
    keypad(&a);
    user_words(&a);
    MUST(verbete_stack_exclude(a.stack, lexicon, &error));
    EXPECT(first_is(&a, verbete_near, "minha", ""));
    verbete_scratch_free(a.scratch);
    verbete_stack_free(a.stack);
    verbete_close(lexicon);
    return 0;
}
