"""CANN's Python binding, over the C double."""

import ctypes
import os
import types

library = ctypes.CDLL(os.environ["FAKE_CANN"] + "/lib64/libacl_rt.so")
library.aclrtGetSocName.restype = ctypes.c_char_p


def get_device_count():
    count = ctypes.c_uint32()
    result = library.aclrtGetDeviceCount(ctypes.byref(count))
    return count.value, result


def get_soc_name():
    name = library.aclrtGetSocName()
    return name and name.decode()


rt = types.SimpleNamespace(get_device_count=get_device_count)
