/* libacl_rt.so */
#include "double.h"

static int initialised;
static __thread int selected;

static int visible(void) {
    const char *item = getenv("ASCEND_RT_VISIBLE_DEVICES");
    if (!item) return present();
    int count = 0;
    for (long last = -1; *item >= '0' && *item <= '9'; item++) {
        char *end;
        long id = strtol(item, &end, 10);
        if ((*end && *end != ',') || id >= present()) break;
        if (id <= last) return 0;
        last = id;
        count++;
        if (!*(item = end)) break;
    }
    return count;
}

int aclInit(const char *config) {
    note("aclInit");
    return config ? 100003 : initialised++ ? 100002 : 0;
}

int aclrtGetDeviceCount(uint32_t *count) {
    if (getenv("FAKE_DRIVER_CRASHES")) *(volatile int *) 0 = 0;
    if (!count) return 107000;
    if (!visible()) return 207004;
    *count = visible();
    return 0;
}

const char *aclrtGetSocName(void) {
    return getenv("FAKE_NO_SOC_NAME") ? NULL : "Ascend910B";
}

int aclrtSetDevice(int32_t id) {
    note("aclrtSetDevice %d", id);
    selected = id >= 0 && id < visible();
    return selected ? 0 : 107001;
}

int aclrtSynchronizeDevice(void) {
    return selected ? 0 : 107002;
}

const char *aclGetRecentErrMsg(void) {
    return NULL;
}
