#include "judge/base/resource.h"

const Resource *resource_find(const Resource *table, const char *name)
{
    for (const Resource *resource = table; resource->name; resource++)
        if (g_str_equal(resource->name, name))
            return resource;
    return NULL;
}

const Resource *resource_get(const char *name)
{
    const Resource *resource = resource_find(RESOURCES, name);
    if (!resource)
        g_error("%s is not built in", name);
    return resource;
}

GBytes *resource_bytes(const char *name)
{
    const Resource *resource = resource_get(name);
    return g_bytes_new_static(resource->data, resource->length);
}
