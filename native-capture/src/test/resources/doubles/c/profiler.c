/* libmsprofiler.so, with the hook that libprofapi.so exports for it. */
#include "double.h"
#include <unistd.h>

static char output[4096];
static const uint64_t *running;

int aclprofInit(const char *path, size_t length) {
    if (!path || length < 1 || length > 4095 || strlen(path) != length) return 100000;
    if (strpbrk(path, "\"'\\%><&$;`|")) return 100003;
    if (getenv("PROFILING_MODE")) return 200006;
    if (*output) return 100002;
    note("aclprofInit %s", strrchr(strcpy(output, path), '/') + 1);
    return 0;
}

void *aclprofCreateConfig(uint32_t *ids, uint32_t count, int metrics, const void *events, uint64_t types) {
    if (events || count > (uint32_t) present() || (count == 0 && !(types & 0x80))) return NULL;
    for (uint32_t index = 0; index < count; index++)
        if (ids[index] >= (uint32_t) present() || (index && ids[index] == ids[index - 1])) return NULL;
    note("aclprofCreateConfig %d 0x%lx", metrics, types);
    return memcpy(malloc(sizeof types), &types, sizeof types);
}

int aclprofStart(const uint64_t *config) {
    if (!*output) return 100043;
    if (running && *running != *config) return 100010;
    note("aclprofStart");
    running = config;
    return 0;
}

int aclprofStop(const uint64_t *config) {
    if (config != running) return 100010;
    char command[8192];
    snprintf(command, sizeof command, "mkdir -p '%s/PROF_000001_20260101000000000_%08dRKPKAHRB/device_0/data'", output, getpid());
    note("aclprofStop");
    running = NULL;
    return system(command);
}

int aclprofDestroyConfig(void *config) {
    note("aclprofDestroyConfig");
    free(config);
    return config ? 0 : 100000;
}

int aclprofFinalize(void) {
    note("aclprofFinalize");
    *output = 0;
    return 0;
}

void *aclprofCreateStepInfo(void) {
    return calloc(2, sizeof(int));
}

int aclprofGetStepTimestamp(int *step, int tag, void *stream) {
    if (!step || tag < 0 || tag > 1 || step[tag]++) return 100000;
    note("aclprofGetStepTimestamp %d", tag);
    return 0;
}

void aclprofDestroyStepInfo(void *step) {
    free(step);
}

int InitInjectionMstx(void) {
    return running && (*running & 0x80);
}
