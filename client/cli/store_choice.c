#include "client/cli/store_choice.h"

#include "shared/platform/file_system.h"
#include "shared/store/native/store_open.h"
#include "shared/store/postgres/postgres_store.h"

Option store_choice_data(StoreChoice *choice)
{
    return (Option){"data", "DIR", "the server's folder (default: ~/.local/share/hawser/server)",
                    .text = &choice->data};
}

Option store_choice_url(StoreChoice *choice)
{
    return (Option){"store", "URL", "the servers' database, as postgresql://...",
                    .text = &choice->url};
}

RecordStore *store_choice_open(StoreChoice choice, const Usage *usage, StoreAccess access,
                               Error *error)
{
    if (choice.data && choice.url)
        options_refuse(usage, "give --data or --store, not both");
    if (choice.url && !postgres_url_check(choice.url, error))
        options_refuse(usage, "--store: %s", error->text);
    char usual[PATH_SIZE];
    if (!choice.data && !choice.url && !fs_user_path(usual, FOLDER_DATA, "server", error))
        return NULL;
    return store_open(choice.data ? choice.data : usual, choice.url, access, error);
}
