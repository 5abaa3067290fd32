#include "judge/base/list.h"

#include "judge/base/text.h"

int list_compare_bytes(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

int list_compare_naturally(const void *left, const void *right)
{
    return text_compare_naturally(*(char *const *)left, *(char *const *)right);
}
