#include "sandbox/wire.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

typedef union {
    struct cmsghdr alignment;
    char bytes[CMSG_SPACE(sizeof(int) * WIRE_MAX_FDS)];
} Control;

bool sandbox_wire_send(int socket, const void *message, size_t length, const FdList *fds)
{
    Control control = { .bytes = { 0 } };
    struct iovec data = { (void *)message, length };
    struct msghdr header = { .msg_iov = &data, .msg_iovlen = 1 };
    if (fds && fds->count > 0) {
        header.msg_control = &control;
        header.msg_controllen = CMSG_SPACE(sizeof(int) * fds->count);
        struct cmsghdr *rights = CMSG_FIRSTHDR(&header);
        rights->cmsg_level = SOL_SOCKET;
        rights->cmsg_type = SCM_RIGHTS;
        rights->cmsg_len = CMSG_LEN(sizeof(int) * fds->count);
        memcpy(CMSG_DATA(rights), fds->fds, sizeof(int) * fds->count);
    }
    return TEMP_FAILURE_RETRY(sendmsg(socket, &header, MSG_NOSIGNAL)) >= 0;
}

ssize_t sandbox_wire_receive(int socket, void *message, size_t capacity, FdList *fds)
{
    Control control;
    struct iovec data = { message, capacity };
    struct msghdr header = { .msg_iov = &data, .msg_iovlen = 1 };
    if (fds) {
        fds->count = 0;
        header.msg_control = &control;
        header.msg_controllen = sizeof control;
    }
    ssize_t length = TEMP_FAILURE_RETRY(recvmsg(socket, &header, MSG_CMSG_CLOEXEC));
    if (length <= 0)
        return length;

    struct cmsghdr *rights = CMSG_FIRSTHDR(&header);
    if (fds && rights) {
        fds->count = (rights->cmsg_len - CMSG_LEN(0)) / sizeof(int);
        memcpy(fds->fds, CMSG_DATA(rights), sizeof(int) * fds->count);
    }
    if (header.msg_flags & (MSG_TRUNC | MSG_CTRUNC)) {
        errno = header.msg_flags & MSG_TRUNC ? EMSGSIZE : EMFILE;
        return -1;
    }
    return length;
}
