/* The functions that the archive's libraries take from a C library newer than 2.34; see bundle.py.
 * Expat and libstdc++ use the first two, and GCC's unwinder uses the third. */
#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/random.h>
#include <unistd.h>

/* Like the C library's, it has no way to fail. */
void arc4random_buf(void *buffer, size_t length)
{
    for (size_t filled = 0; filled < length;) {
        ssize_t got = TEMP_FAILURE_RETRY(getrandom((char *)buffer + filled, length - filled, 0));
        if (got < 0)
            abort();
        filled += (size_t)got;
    }
}

uint32_t arc4random(void)
{
    uint32_t number;
    arc4random_buf(&number, sizeof number);
    return number;
}

#if __GLIBC_PREREQ(2, 35)
typedef struct {
    uintptr_t address;
    void *frames; /* the table by which the object that holds the address is unwound */
} Search;

static int search_object(struct dl_phdr_info *object, size_t size, void *data)
{
    (void)size;
    Search *search = data;
    bool holds = false;
    search->frames = NULL;
    for (size_t i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        uintptr_t start = object->dlpi_addr + segment->p_vaddr;
        holds |= segment->p_type == PT_LOAD && search->address - start < segment->p_memsz;
        if (segment->p_type == PT_GNU_EH_FRAME)
            search->frames = (void *)start;
    }
    return holds;
}

/* It fills in only what the unwinder reads. */
int _dl_find_object(void *address, struct dl_find_object *result)
{
    Search search = { (uintptr_t)address, NULL };
    if (!dl_iterate_phdr(search_object, &search))
        return -1;
    *result = (struct dl_find_object){ .dlfo_eh_frame = search.frames };
    return 0;
}
#endif
