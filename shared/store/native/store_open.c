#include "shared/store/native/store_open.h"

#include "shared/store/postgres/postgres_store.h"
#include "shared/store/sqlite/sqlite_store.h"

RecordStore *store_open(const char *folder, const char *url, StoreAccess access, Error *error)
{
    return url && *url ? postgres_store_open(url, access, error)
                       : sqlite_store_open(folder, access, error);
}
