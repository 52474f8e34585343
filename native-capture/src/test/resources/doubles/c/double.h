/* What the doubles of CANN's libraries share. */
#define _GNU_SOURCE
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline void note(const char *format, ...) {
    char path[4096];
    snprintf(path, sizeof path, "%s/calls.log", getenv("FAKE_CANN"));
    FILE *log = fopen(path, "a");
    va_list values;
    va_start(values, format);
    vfprintf(log, format, values);
    va_end(values);
    fputc('\n', log);
    fclose(log);
}

static inline int present(void) {
    return getenv("FAKE_DEVICES") ? atoi(getenv("FAKE_DEVICES")) : 4;
}
