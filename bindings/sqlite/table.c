/* SQLite's virtual table protocol, for the lookups. */
#include "lookup.h"

#define USUAL_ROWS 10
#define USUAL_COST 100.0
#define HOPELESS_COST 1e50

typedef struct table {
    sqlite3_vtab base;
    const sql_binding *binding;
    const sql_column *columns;
} table;

typedef struct cursor {
    sqlite3_vtab_cursor base;
    sql_rows rows;
    size_t row;
} cursor;

static unsigned bit(sql_column column) {
    return 1U << column;
}

static int connect_table(sqlite3 *db, void *data, int count, const char *const *arguments,
                         sqlite3_vtab **connected, char **message) {
    (void)count, (void)arguments, (void)message;
    const sql_binding *binding = data;
    const sql_lookup *lookup = binding->definition;
    char *schema = sql_lookup_schema(lookup);
    int code = schema ? sqlite3_declare_vtab(db, schema) : SQLITE_NOMEM;
    sqlite3_free(schema);
    if (code == SQLITE_OK) {
        code = sqlite3_vtab_config(db, binding->opens_files ? SQLITE_VTAB_DIRECTONLY
                                                            : SQLITE_VTAB_INNOCUOUS);
    }
    if (code != SQLITE_OK) {
        return code;
    }
    table *made = sql_allocate(sizeof *made);
    if (!made) {
        return SQLITE_NOMEM;
    }
    *made = (table){.binding = binding, .columns = lookup->columns};
    *connected = &made->base;
    return SQLITE_OK;
}

static int disconnect_table(sqlite3_vtab *base) {
    sqlite3_free(base);
    return SQLITE_OK;
}

/* The plan's number has a bit for each argument given, and their values come in column order. */
static int choose_plan(sqlite3_vtab *base, sqlite3_index_info *plan) {
    const table *self = (const table *)base;
    int constraint_of[SQL_COLUMN_END] = {0};
    unsigned given = 0;
    unsigned pending = 0;
    for (int i = 0; i < plan->nConstraint; i++) {
        const struct sqlite3_index_constraint *constraint = &plan->aConstraint[i];
        if (constraint->op != SQLITE_INDEX_CONSTRAINT_EQ || constraint->iColumn < 0 ||
            self->columns[constraint->iColumn] < SQL_LEXICON) {
            continue;
        }
        sql_column column = self->columns[constraint->iColumn];
        if (constraint->usable) {
            given |= bit(column);
            constraint_of[column] = i;
        } else {
            pending |= bit(column);
        }
    }
    if (pending & ~given) {
        /* An argument comes from a table that this join order has not reached yet. */
        return SQLITE_CONSTRAINT;
    }
    int position = 0;
    for (sql_column column = SQL_LEXICON; column < SQL_COLUMN_END; column++) {
        if (given & bit(column)) {
            plan->aConstraintUsage[constraint_of[column]].argvIndex = ++position;
            plan->aConstraintUsage[constraint_of[column]].omit = 1;
        }
    }
    /* SQLite also asks about each side of an OR alone, so a missing argument is no error yet. */
    bool is_whole = (given & bit(SQL_LEXICON)) && (given & bit(SQL_QUERY));
    plan->idxNum = (int)given;
    plan->estimatedCost = is_whole ? USUAL_COST : HOPELESS_COST;
    plan->estimatedRows = USUAL_ROWS;
    return SQLITE_OK;
}

static int open_cursor(sqlite3_vtab *base, sqlite3_vtab_cursor **opened) {
    (void)base;
    *opened = sql_allocate(sizeof(cursor));
    return *opened ? SQLITE_OK : SQLITE_NOMEM;
}

static int close_cursor(sqlite3_vtab_cursor *base) {
    sql_rows_clear(&((cursor *)base)->rows);
    sqlite3_free(base);
    return SQLITE_OK;
}

static int start_rows(sqlite3_vtab_cursor *base, int given, const char *plan_name, int count,
                      sqlite3_value **values) {
    (void)plan_name, (void)count;
    cursor *self = (cursor *)base;
    const sql_binding *binding = ((const table *)base->pVtab)->binding;
    sqlite3_value *arguments[SQL_COLUMN_END] = {0};
    for (sql_column column = SQL_LEXICON; column < SQL_COLUMN_END; column++) {
        if ((unsigned)given & bit(column)) {
            arguments[column] = *values++;
        }
    }
    sql_rows_clear(&self->rows);
    self->row = 0;
    verbete_error error;
    verbete_status status = sql_rows_find(&self->rows, binding, arguments, &error);
    if (status == VERBETE_OK || status == VERBETE_ERROR_MEMORY) {
        return status == VERBETE_OK ? SQLITE_OK : SQLITE_NOMEM;
    }
    sqlite3_free(base->pVtab->zErrMsg);
    base->pVtab->zErrMsg = sqlite3_mprintf("%s: %s", binding->name, error.message);
    return SQLITE_ERROR;
}

static int next_row(sqlite3_vtab_cursor *base) {
    ((cursor *)base)->row++;
    return SQLITE_OK;
}

static int is_past_end(sqlite3_vtab_cursor *base) {
    const cursor *self = (const cursor *)base;
    return self->row >= self->rows.count;
}

static int read_cell(sqlite3_vtab_cursor *base, sqlite3_context *context, int index) {
    const cursor *self = (const cursor *)base;
    sql_rows_cell(&self->rows, self->row, ((const table *)base->pVtab)->columns[index], context);
    return SQLITE_OK;
}

/* SQLite drops repeated ids where it unites the sides of an OR, so they must tell calls apart. */
static int read_row_id(sqlite3_vtab_cursor *base, sqlite3_int64 *id) {
    const cursor *self = (const cursor *)base;
    *id = (sqlite3_int64)((self->rows.identity + self->row) & INT64_MAX);
    return SQLITE_OK;
}

/* Without xCreate, the table exists under the module's name and no schema can declare another. */
static const sqlite3_module module = {.xConnect = connect_table,
                                      .xDisconnect = disconnect_table,
                                      .xBestIndex = choose_plan,
                                      .xOpen = open_cursor,
                                      .xClose = close_cursor,
                                      .xFilter = start_rows,
                                      .xNext = next_row,
                                      .xEof = is_past_end,
                                      .xColumn = read_cell,
                                      .xRowid = read_row_id};

int sql_register_lookups(sqlite3 *db, sql_cache *cache, bool opens_files) {
    int code = SQLITE_OK;
    for (size_t i = 0; code == SQLITE_OK && i < SQL_LOOKUP_COUNT; i++) {
        sql_binding *binding =
            sql_binding_new(cache, sql_lookups[i].name, &sql_lookups[i], opens_files);
        code = binding
                   ? sqlite3_create_module_v2(db, binding->name, &module, binding, sql_binding_free)
                   : SQLITE_NOMEM;
    }
    return code;
}
