"""arm64 lacks the older system calls, and its C library makes newer ones in their place."""

import ctypes
import re

from support import ROOT

ARM64 = 0xC00000B7
IN_PLACE_OF = dict(
    pair.split(":")
    for pair in """access:faccessat alarm:setitimer chmod:fchmodat creat:openat dup2:dup3
    epoll_create:epoll_create1 epoll_wait:epoll_pwait eventfd:eventfd2 fork:clone getpgrp:getpgid
    link:linkat lstat:newfstatat mkdir:mkdirat open:openat pause:ppoll pipe:pipe2 poll:ppoll
    readlink:readlinkat rename:renameat rmdir:unlinkat select:pselect6 stat:newfstatat
    time:clock_gettime unlink:unlinkat vfork:clone arch_prctl:""".split()
)
# Where a list's rule is repeated for the newer call, if not in that list itself.
ALSO_IN = {
    "ORDINARY_CALLS": ["HARMLESS_CALLS", "allow_with_arguments"],
    "PROCESS_CALLS": ["add_single_process_rules"],
}


def test_each_rule_on_a_call_that_arm64_lacks_covers_its_replacement():
    number = ctypes.CDLL("libseccomp.so.2").seccomp_syscall_resolve_name_arch
    source = (ROOT / "sandbox/helper/filter.c").read_text()
    lists = {
        re.search(r"(\w+)(\[\] =|\()", part)[1]: set(re.findall(r"\bCALL\((\w+)\)", part))
        for part in source.split("\nstatic ")[1:]
    }
    lacking = set()
    for name, calls in lists.items():
        covered = calls.union(*(lists[other] for other in ALSO_IN.get(name, [])), [""])
        for call in calls:
            if number(ctypes.c_uint32(ARM64), call.encode()) < 0:
                lacking.add(call)
                assert IN_PLACE_OF[call] in covered, (name, call)
    assert lacking == set(IN_PLACE_OF)
