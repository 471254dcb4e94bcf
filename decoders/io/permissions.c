/* Who may read and write a file that takes another's place. */
#include "decoders/io/descriptor.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/xattr.h>

/* With such a list, the mode's group bits are only its mask, and alone would give too much. */
static bool copy_access_list(int from, int to) {
    static const char name[] = "system.posix_acl_access";
    char list[4096];
    ssize_t size = fgetxattr(from, name, list, sizeof list);
    if (size >= 0)
        return fsetxattr(to, name, list, (size_t)size, 0) == 0;
    if (errno != ENODATA)
        return errno == ENOTSUP;
    return fgetxattr(to, name, NULL, 0) < 0 || fremovexattr(to, name) == 0; /* the folder's */
}
#else
static bool copy_access_list(int from, int to) {
    (void)from, (void)to;
    return true;
}
#endif

bool copy_permissions(int from, int to) {
    struct stat old;
    struct stat new;
    if (fstat(from, &old) != 0 || fstat(to, &new) != 0)
        return false;
    bool group_matters = (old.st_mode & S_IRWXG) >> 3 != (old.st_mode & S_IRWXO);
    bool has_group = (old.st_uid != new.st_uid &&fchown(to, old.st_uid, old.st_gid) == 0) ||
                     old.st_gid == new.st_gid || fchown(to, (uid_t)-1, old.st_gid) == 0;
    return (has_group || !group_matters) && copy_access_list(from, to) &&
           fchmod(to, old.st_mode & 0777) == 0;
}
