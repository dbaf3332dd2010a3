#include "shared/platform/user.h"

#include "shared/base/text.h"

#include <uv.h>

void user_login_name(char *out, size_t size)
{
    out[0] = '\0';
    uv_passwd_t user;
    if (uv_os_get_passwd(&user) == 0) {
        text_copy(out, size, user.username);
        uv_os_free_passwd(&user);
    }
}

bool user_home_folder(char *out, size_t size)
{
    return uv_os_homedir(out, &size) == 0;
}
