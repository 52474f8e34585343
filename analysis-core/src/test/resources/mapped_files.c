/* Preloaded into a test's process, it gives Linux two rules of Windows: a mapped file cannot be deleted, and its folder cannot be renamed. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

/* Whether some mapping's path is this one, followed by that character. */
static int is_mapped(const char *path, char next) {
    char line[8192];
    int found = 0;
    FILE *maps = fopen("/proc/self/maps", "r");
    while (!found && fgets(line, sizeof line, maps)) {
        char *start = strstr(line, path);
        found = start && start[strlen(path)] == next;
    }
    fclose(maps);
    if (found) errno = EACCES;
    return found;
}

int unlink(const char *path) {
    return is_mapped(path, '\n') ? -1 : ((int (*)(const char *))dlsym(RTLD_NEXT, "unlink"))(path);
}

int remove(const char *path) {
    return is_mapped(path, '\n') ? -1 : ((int (*)(const char *))dlsym(RTLD_NEXT, "remove"))(path);
}

int rename(const char *from, const char *to) {
    return is_mapped(from, '/') ? -1 : ((int (*)(const char *, const char *))dlsym(RTLD_NEXT, "rename"))(from, to);
}
