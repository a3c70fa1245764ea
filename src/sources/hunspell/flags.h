/* Flags: how they are written, and what each one means. */
#ifndef VB_SOURCES_HUNSPELL_FLAGS_H
#define VB_SOURCES_HUNSPELL_FLAGS_H

#include "base/word_table.h"

typedef enum vb_side { VB_SUFFIX = 0, VB_PREFIX = 1 } vb_side;

/* What a flag can say about a stem or an affix, beside naming a class of affixes. */
enum {
    VB_MARK_NO_SUGGEST = 1,
    VB_MARK_KEEP_CASE = 2,
    VB_MARK_FORBIDDEN = 4,
    VB_MARK_NEEDS_AFFIX = 8,
    VB_MARK_CIRCUMFIX = 16,
    VB_MARK_ONLY_IN_COMPOUND = 32,
    VB_MARK_COMPOUND_PART = 64
};

typedef struct vb_flag_meaning {
    uint32_t marks;
    uint32_t first_rule[2]; /* by vb_side */
    uint32_t rule_count[2];
} vb_flag_meaning;

/* A run of rising flag ids in the table's pool. */
typedef struct vb_flag_run {
    uint32_t start;
    uint32_t count;
} vb_flag_run;

typedef struct vb_flag_set {
    vb_flag_run classes[2]; /* by vb_side */
    uint32_t marks;
} vb_flag_set;

typedef enum vb_flag_type { VB_FLAG_SHORT, VB_FLAG_LONG, VB_FLAG_NUMBER } vb_flag_type;

typedef struct vb_flags {
    vb_flag_type type;
    bool bytewise;       /* a flag's characters are bytes, not code points */
    vb_word_table names; /* a flag's id is its row */
    vb_buffer meanings;  /* vb_flag_meaning, by id */
    vb_buffer pool;      /* uint32_t */
    vb_buffer aliases;   /* vb_flag_set: the AF table */
} vb_flags;

vb_flags vb_flags_new(const verbete_allocator *allocator);
void vb_flags_free(vb_flags *flags);

/* Takes one flag off `rest`, which is not empty. */
verbete_text vb_flags_next(const vb_flags *flags, verbete_text *rest);

/* Gives the id of the flag that starts `text`, which is not empty, making it known if it is new. */
verbete_status vb_flags_define(vb_flags *flags, verbete_text text, uint32_t *id,
                               verbete_error *error);

/* Reads a list of flags, once all are defined. Those that mean nothing are left out. */
verbete_status vb_flags_parse(vb_flags *flags, verbete_text text, vb_flag_set *set,
                              verbete_error *error);

/* The same for what follows a slash, which is an alias's number if there are aliases. */
verbete_status vb_flags_resolve(vb_flags *flags, verbete_text text, vb_flag_set *set,
                                verbete_error *error);

bool vb_flags_contain(const vb_flags *flags, vb_flag_run run, uint32_t id);

static inline uint32_t vb_flags_id(const vb_flags *flags, vb_flag_run run, uint32_t index) {
    return VB_ITEMS(uint32_t, &flags->pool)[run.start + index];
}

static inline vb_flag_meaning *vb_flags_meaning(const vb_flags *flags, uint32_t id) {
    return VB_ITEMS(vb_flag_meaning, &flags->meanings) + id;
}

#endif
