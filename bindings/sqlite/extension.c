/* The entry point of the SQLite extension. */
#include "cache.h"

SQLITE_EXTENSION_INIT1

/* The first that can both keep a table out of views and read a schema again. */
#define OLDEST_SQLITE 3035000

sql_binding *sql_binding_new(sql_cache *cache, const char *name, const void *definition,
                             bool opens_files) {
    sql_binding *binding = sql_allocate(sizeof *binding);
    if (binding) {
        *binding = (sql_binding){
            .cache = sql_cache_hold(cache), .definition = definition, .opens_files = opens_files};
        sqlite3_snprintf(sizeof binding->name, binding->name, "%s%s", name,
                         opens_files ? "" : "_blob");
    }
    return binding;
}

void sql_binding_free(void *binding) {
    sql_cache_release(((sql_binding *)binding)->cache);
    sqlite3_free(binding);
}

static int register_all(sqlite3 *db, sql_cache *cache) {
    int code = sql_register_builder(db);
    for (int opens_files = 0; code == SQLITE_OK && opens_files <= 1; opens_files++) {
        code = sql_register_lookups(db, cache, opens_files);
        if (code == SQLITE_OK) {
            code = sql_register_rewriters(db, cache, opens_files);
        }
    }
    return code;
}

/* SQLite checks a CHECK constraint or an index for direct-only functions as it reads the schema,
 * and passes over those that it does not know yet. So a schema that has been read must be read
 * again. */
static int forget_schemas(sqlite3 *db, char **message) {
    int was_writable = 0;
    sqlite3_db_config(db, SQLITE_DBCONFIG_WRITABLE_SCHEMA, -1, &was_writable);
    int code = sqlite3_exec(db, "PRAGMA writable_schema = RESET", NULL, NULL, message);
    sqlite3_db_config(db, SQLITE_DBCONFIG_WRITABLE_SCHEMA, was_writable, (int *)NULL);
    return code;
}

/* SQLite derives this name from the file's, libverbete_sqlite. */
VERBETE_API int sqlite3_verbetesqlite_init(sqlite3 *db, char **message,
                                           const sqlite3_api_routines *api) {
    SQLITE_EXTENSION_INIT2(api)
    if (sqlite3_libversion_number() < OLDEST_SQLITE) {
        *message = sqlite3_mprintf("Verbete needs SQLite 3.35, not %s", sqlite3_libversion());
        return SQLITE_ERROR;
    }
    int code = forget_schemas(db, message);
    if (code != SQLITE_OK) {
        return code;
    }
    sql_cache *cache = sql_cache_new();
    if (!cache) {
        return SQLITE_NOMEM;
    }
    code = register_all(db, cache);
    sql_cache_release(cache);
    return code;
}
