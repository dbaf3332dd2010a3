/* Who owns which name. */
#include "shared/store/postgres/tables.h"

#include <string.h>

/* `sql` yields a name, a key and a parent. Its parameter is the folded `name`. */
static bool visit_owners(RecordStore *store, const char *sql, const char *name, OwnerVisitor *visit,
                         void *context, Error *error)
{
    const FoldedName folded = name_fold(name ? name : "");
    PGresult *rows = sql_query(
        store, sql, PARAMETERS(sql_bytes(name ? folded.text : NULL, strlen(folded.text))), error);
    if (!rows)
        return false;
    for (int i = 0; i < PQntuples(rows); i++) {
        SqlRow row = {rows, i, 0};
        NameOwner owner = {0};
        row_name(&row, owner.name);
        row_bytes(&row, owner.keys.key.bytes, KEY_SIZE);
        row_bytes(&row, owner.keys.parent.bytes, KEY_SIZE);
        visit(context, &owner);
    }
    PQclear(rows);
    return true;
}

static bool list_owners(RecordStore *store, const char *name, OwnerVisitor *visit, void *context,
                        Error *error)
{
    return visit_owners(store,
                        "SELECT name, key, parent FROM names WHERE $1 IS NULL OR folded = $1", name,
                        visit, context, error);
}

static bool free_name(RecordStore *store, const char *name, NameOwners *freed, Error *error)
{
    const bool well =
        sql_begin(store, error) &&
        visit_owners(store, "DELETE FROM names WHERE folded = $1 RETURNING name, key, parent", name,
                     name_owners_collect, freed, error) &&
        (freed->count > 0 || error_set(error, "nobody owns the name \"%s\"", name));
    return sql_conclude(store, well, error);
}

bool name_insert(RecordStore *store, const NameOwner *owner, Error *error)
{
    static const PublicKey none = {0};
    const FoldedName folded = name_fold(owner->name);
    return sql_execute(
        store,
        "INSERT INTO names (name, folded, key, parent) VALUES ($1, $2, $3, $4)"
        " ON CONFLICT (name) DO UPDATE SET parent = $4"
        " WHERE names.key = $3 AND names.parent = $5 AND $4 <> $5",
        PARAMETERS(sql_text(owner->name), sql_bytes(folded.text, strlen(folded.text)),
                   sql_bytes(owner->keys.key.bytes, KEY_SIZE),
                   sql_bytes(owner->keys.parent.bytes, KEY_SIZE), sql_bytes(none.bytes, KEY_SIZE)),
        error);
}

void postgres_offer_names(RecordStoreOps *ops)
{
    ops->owners = list_owners;
    ops->free_name = free_name;
}
