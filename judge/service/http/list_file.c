#include "judge/service/http/list_file.h"

#include "judge/base/spool.h"

#include <fcntl.h>

bool list_file_open(ListFile *file, GError **error)
{
    g_auto(Fd) fd = spool_new(INT64_MAX, error);
    if (fd < 0)
        return false;
    if (!(file->stream = fdopen(fd, "w")))
        return fail_errno(error, ERROR_JUDGE, "cannot open a temporary file");
    fd = -1;
    return true;
}

void list_file_clear(ListFile *file)
{
    if (file->stream)
        (void)fclose(file->stream); /* Either it has been flushed, or it is not wanted. */
}

void list_file_write(ListFile *file, const char *text)
{
    (void)fputs(text, file->stream);
    file->in_list = false;
}

void list_file_add(ListFile *file, const char *item)
{
    list_file_write(file, file->in_list ? "," : "");
    list_file_write(file, item);
    file->in_list = true;
}

bool list_file_reply(ListFile *file, Request *request, GError **error)
{
    long length = fflush(file->stream) == 0 && !ferror(file->stream) ? ftell(file->stream) : -1;
    if (length < 0)
        return fail_errno(error, ERROR_JUDGE, "cannot write a temporary file");
    g_auto(Fd) fd = fcntl(fileno(file->stream), F_DUPFD_CLOEXEC, 0);
    if (fd < 0 || !(request->response = MHD_create_response_from_fd64((uint64_t)length, fd)))
        return fail_errno(error, ERROR_JUDGE, "cannot send a temporary file");
    fd = -1;
    request->status = MHD_HTTP_OK;
    reply_header(request, MHD_HTTP_HEADER_CONTENT_TYPE, "application/json");
    return true;
}
