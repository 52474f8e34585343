/*
 * Preloaded into a test's process, this makes the calls that change files under $FAULTY_FOLDER fail.
 * mkdir("/faults/MODE/N") lets N calls pass and then fails, and itself returns whether any call failed since the last one.
 *
 * o  One call fails with EIO.
 * k  As if killed: a write is cut in half, and no later call changes anything.
 * f  The disk is full until a table is deleted.
 *
 * Of several writes in a row to a table, only the first two count, unless $EVERY_WRITE is "true".
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

#define REAL(name) ((long (*)())dlsym(RTLD_NEXT, name))

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static char mode, previous[4096];
static long passes, failures, repeats;

static int fails(const char *path, int needs_room) {
    const char *folder = getenv("FAULTY_FOLDER");
    if (!mode || strncmp(path, folder, strlen(folder))) return 0;
    pthread_mutex_lock(&lock);
    repeats = strcmp(path, previous) ? 0 : repeats + 1;
    snprintf(previous, sizeof previous, "%s", path);
    int counts = failures || repeats <= 2 || !strstr(path, ".arrow") || !strcmp(getenv("EVERY_WRITE"), "true");
    int failed = counts && passes-- <= 0 && (mode == 'k' || (mode == 'o' && !failures) || (mode == 'f' && needs_room));
    failures += failed;
    if (failed) errno = mode == 'f' ? ENOSPC : EIO;
    if (mode == 'f' && !needs_room && strstr(path, ".arrow")) mode = 0;
    pthread_mutex_unlock(&lock);
    return failed;
}

static int fails_on(int descriptor, int needs_room) {
    char link[32], path[4096] = {0};
    snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
    return mode && readlink(link, path, sizeof path - 1) > 0 && fails(path, needs_room);
}

static long refuse_write(const char *name, int descriptor, const void *bytes, size_t count, off64_t offset) {
    int cause = errno;
    if (mode == 'k' && failures == 1) REAL(name)(descriptor, bytes, count / 2, offset);
    errno = cause;
    return -1;
}

#define OPEN(name) \
    int name(const char *path, int flags, ...) { \
        va_list rest; \
        va_start(rest, flags); \
        int permissions = va_arg(rest, int); \
        va_end(rest); \
        int changes = (flags & O_TRUNC) || ((flags & O_CREAT) && access(path, F_OK)); \
        return changes && fails(path, 1) ? -1 : (int)REAL(#name)(path, flags, permissions); \
    }
#define PWRITE(name) \
    ssize_t name(int descriptor, const void *bytes, size_t count, off64_t offset) { \
        return fails_on(descriptor, 1) ? refuse_write(#name, descriptor, bytes, count, offset) : REAL(#name)(descriptor, bytes, count, offset); \
    }
#define TRUNCATE(name) \
    int name(int descriptor, off64_t size) { return fails_on(descriptor, 0) ? -1 : (int)REAL(#name)(descriptor, size); }
/* No power is lost here, so a sync that passes need not wait for the disk. */
#define SYNC(name) \
    int name(int descriptor) { return fails_on(descriptor, 0) ? -1 : 0; }
#define DELETE(name) \
    int name(const char *path) { return fails(path, 0) ? -1 : (int)REAL(#name)(path); }

OPEN(open)
OPEN(open64)
PWRITE(pwrite)
PWRITE(pwrite64)
TRUNCATE(ftruncate)
TRUNCATE(ftruncate64)
SYNC(fsync)
SYNC(fdatasync)
DELETE(unlink)
DELETE(rmdir)
DELETE(remove)

ssize_t write(int descriptor, const void *bytes, size_t count) {
    return fails_on(descriptor, 1) ? refuse_write("write", descriptor, bytes, count, 0) : REAL("write")(descriptor, bytes, count);
}

ssize_t writev(int descriptor, const struct iovec *parts, int count) {
    return fails_on(descriptor, 1) ? -1 : REAL("writev")(descriptor, parts, count);
}

int rename(const char *from, const char *to) {
    return fails(to, 0) ? -1 : (int)REAL("rename")(from, to);
}

int mkdir(const char *path, mode_t permissions) {
    char next;
    if (sscanf(path, "/faults/%c/%ld", &next, &passes) == 2) {
        int result = failures ? 0 : -1;
        mode = next == '-' ? 0 : next;
        failures = 0;
        return result;
    }
    return access(path, F_OK) && fails(path, 1) ? -1 : (int)REAL("mkdir")(path, permissions);
}
