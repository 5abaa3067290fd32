#include "judge/engine/check/channel.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

void channel_clear(Channel *channel)
{
    fd_close(&channel->read);
    fd_close(&channel->write);
}

int channel_reopen(const Channel *channel, int flags, GError **error)
{
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", channel->read);
    int fd = open(path, flags | O_CLOEXEC);
    if (fd < 0)
        error_set(error, ERROR_JUDGE, errno, "cannot reopen a FIFO");
    return fd;
}

/* The mode is for a program that runs as another user. The time of 0 lasts until the first write.
 */
bool channel_make(Channel *channel, int folder, const char *name, GError **error)
{
    if (mkfifoat(folder, name, 0666) < 0 ||
        (channel->read = openat(folder, name, O_RDONLY | O_NONBLOCK | O_CLOEXEC)) < 0 ||
        fchmod(channel->read, 0666) < 0 ||
        futimens(channel->read, (const struct timespec[2]){ 0 }) < 0)
        return fail_errno(error, ERROR_JUDGE, "cannot make the FIFO %s for the manager", name);
    return (channel->write = channel_reopen(channel, O_WRONLY, error)) >= 0;
}

void channel_release(Channel *channel)
{
    fd_close(&channel->write);
}

static bool look(int fd, short wanted, bool *found, GError **error)
{
    struct pollfd event = { fd, wanted, 0 };
    if (TEMP_FAILURE_RETRY(poll(&event, 1, 0)) < 0)
        return fail_errno(error, ERROR_JUDGE, "cannot examine a FIFO");
    *found = event.revents & wanted;
    return true;
}

/* Letting go for a moment shows whether the writer is still there. Before its first write, it may
 * just not have opened the FIFO yet. */
static bool pass_on_closing(Channel *channel, GError **error)
{
    struct stat status;
    if (fstat(channel->read, &status) < 0)
        return fail_errno(error, ERROR_JUDGE, "cannot examine a FIFO");
    if (status.st_mtime == 0)
        return true;
    channel_release(channel);
    bool closed = false;
    return look(channel->read, POLLHUP, &closed, error) &&
           (closed || (channel->write = channel_reopen(channel, O_WRONLY, error)) >= 0);
}

bool channel_tend(Channel *channel, bool one_sided, GError **error)
{
    if (channel->write >= 0)
        return one_sided || pass_on_closing(channel, error);
    bool closed = false;
    bool has_room = false;
    if (!look(channel->read, POLLHUP, &closed, error))
        return false;
    g_auto(Fd) visitor = channel_reopen(channel, O_WRONLY, error);
    if (visitor < 0 || !look(visitor, POLLOUT, &has_room, error))
        return false;
    channel->unheard |= one_sided && !closed && !has_room;
    return true;
}

bool channel_discard(Channel *channel, GError **error)
{
    char discarded[64 * KIB];
    ssize_t count = TEMP_FAILURE_RETRY(read(channel->read, discarded, sizeof discarded));
    channel->unheard = count != 0;
    return count >= 0 || errno == EAGAIN || fail_errno(error, ERROR_JUDGE, "cannot empty a FIFO");
}
