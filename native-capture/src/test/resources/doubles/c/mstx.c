/* libms_tools_ext.so: it looks for the profiler once, among the global symbols. */
#include "double.h"
#include <dlfcn.h>

static int looked;
static int (*records)(void);
static uint64_t ranges = 1ull << 40;

uint64_t mstxRangeStartA(const char *message, void *stream) {
    if (!looked++) records = dlsym(RTLD_DEFAULT, "InitInjectionMstx");
    if (!records || !records() || !message || strchr("=+-@", *message)) return 0;
    note("mstxRangeStartA %.155s", message);
    return ++ranges;
}

void mstxRangeEnd(uint64_t id) {
    if (id > 1ull << 40) note("mstxRangeEnd %lu", id - (1ull << 40));
}
