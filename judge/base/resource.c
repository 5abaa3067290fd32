#include "judge/base/resource.h"

const Resource *resource_get(const char *name)
{
    for (const Resource *resource = RESOURCES; resource->name; resource++)
        if (g_str_equal(resource->name, name))
            return resource;
    g_error("%s is not built in", name);
}

GBytes *resource_bytes(const char *name)
{
    const Resource *resource = resource_get(name);
    return g_bytes_new_static(resource->data, resource->length);
}
