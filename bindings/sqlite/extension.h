/* What the files of the SQLite extension share.
 *
 * SQLite calls into a connection from one thread at a time, and nothing here is shared between
 * connections, so there are no locks.
 */
#ifndef SQL_EXTENSION_H
#define SQL_EXTENSION_H

#include <sqlite3ext.h>
#include <stdbool.h>
#include <verbete.h>

SQLITE_EXTENSION_INIT3

#define SQL_COUNT(array) (sizeof(array) / sizeof((array)[0]))

#define SQL_TRY(call)                                                                              \
    do {                                                                                           \
        verbete_status tried = (call);                                                             \
        if (tried != VERBETE_OK) {                                                                 \
            return tried;                                                                          \
        }                                                                                          \
    } while (0)

/* ---- values.c: between SQLite's values and errors and the library's ---- */

/* SQLite's own, so that its heap limits and statistics cover the library too. */
extern const verbete_allocator sql_allocator;

/* Zeroed memory for sqlite3_free, or NULL. */
void *sql_allocate(size_t size);

__attribute__((format(printf, 2, 3))) void sql_explain(verbete_error *error, const char *format,
                                                       ...);

/* Rejects an argument, with a message in the manner of printf. */
#define SQL_REFUSE(error, ...) (sql_explain((error), __VA_ARGS__), VERBETE_ERROR_ARGUMENT)

static inline verbete_status sql_no_memory(verbete_error *error) {
    *error = (verbete_error){.status = VERBETE_ERROR_MEMORY};
    return VERBETE_ERROR_MEMORY;
}

/* Makes the error the result of the function of that name. */
void sql_result_error(sqlite3_context *context, const char *name, const verbete_error *error);

/* Whether an argument was given and is not NULL. */
bool sql_is_given(sqlite3_value *value);

/* A value that is not NULL, as CAST would make it text. It ends in NUL and lives with the value. */
verbete_status sql_text(sqlite3_value *value, verbete_text *text, verbete_error *error);

/* The same for what is used as a C string, which may not hold a NUL. */
verbete_status sql_string(sqlite3_value *value, const char *what, const char **string,
                          verbete_error *error);

/* A whole number within bounds, however it is written: 2, 2.0 or '2'. */
verbete_status sql_integer(sqlite3_value *value, const char *what, int64_t least, int64_t most,
                           int64_t *number, verbete_error *error);

/* ---- The functions ---- */

typedef struct sql_cache sql_cache;

/* What one registered name stands for.
 *
 * SQLite decides by name alone what a schema may call, and does not tell a function who calls it.
 * So each function has two names: NAME, which opens files and is for direct use only, and
 * NAME_blob, which never does and may be used anywhere. */
typedef struct sql_binding {
    sql_cache *cache;
    const void *definition;
    bool opens_files;
    char name[32];
} sql_binding;

/* Holds the cache until sql_binding_free. NULL if memory ran out. */
sql_binding *sql_binding_new(sql_cache *cache, const char *name, const void *definition,
                             bool opens_files);
void sql_binding_free(void *binding);

/* Each gives an SQLite result code. */
int sql_register_lookups(sqlite3 *db, sql_cache *cache, bool opens_files);
int sql_register_rewriters(sqlite3 *db, sql_cache *cache, bool opens_files);
int sql_register_builder(sqlite3 *db);

#endif
