// The context: its memory, its errors, its handles, and the checks of arguments.
#include "bindings/abi/context.h"

#include <float.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_SLOT_COUNT = 64 };

int32_t sillage_abi_version(void) {
    return 1;
}

static void *allocate_counted(size_t size, void *user) {
    sillage_context *const context = user;
    void *const memory = malloc(size);
    context->bytes += memory != NULL ? size : 0;
    context->has_run_out |= memory == NULL;
    return memory;
}

static void release_counted(void *memory, size_t size, void *user) {
    ((sillage_context *)user)->bytes -= size;
    free(memory);
}

static void keep_report(const char *message, void *user) {
    sillage_context *const context = user;
    if (!context->has_reported) {
        sil_set_error(&context->error, "%s", message);
    }
    context->has_reported = true;
}

sillage_context *sillage_open(void) {
    sillage_context *const context = calloc(1, sizeof *context);
    if (context != NULL) {
        context->host = sil_default_host();
        context->host.allocator = (sil_allocator){allocate_counted, release_counted, context};
        context->host.assert_handler = (sil_assert_handler){keep_report, context};
        context->bytes = sizeof *context;
        context->own.kind = SIL_ABI_CONTEXT;
    }
    return context;
}

void sillage_close(sillage_context *context) {
    if (context == NULL) {
        return;
    }
    for (size_t i = 0; i < context->slot_count; i++) {
        if (context->slots[i] != NULL) {
            sil_abi_free(context, context->slots[i]);
        }
    }
    sil_destroy_batcher(context->batcher);
    void *const held[] = {(void *)context->slots, context->batches.items, context->distances.items,
                          context->needs.items, context->heatmap_colors.items};
    for (size_t i = 0; i < SIL_COUNT_OF(held); i++) {
        sil_release(&context->host, held[i]);
    }
    sil_free_text(&context->json);
    free(context);
}

const char *sillage_error(const sillage_context *context) {
    return context != NULL ? context->error.message : "the context is NULL";
}

bool sil_abi_begin(sillage_context *context) {
    if (context != NULL) {
        context->has_reported = context->has_run_out = false;
    }
    return context != NULL;
}

int32_t sil_abi_failure(const sillage_context *context) {
    return -(int32_t)(context != NULL ? context->error.code : SIL_ERROR_INVALID);
}

int32_t sil_abi_result(const sillage_context *context, bool ok) {
    return ok && !context->has_reported ? 0 : sil_abi_failure(context);
}

void *sil_abi_allocate(sillage_context *context, size_t count, size_t size) {
    void *const memory = sil_allocate(&context->host, count, size);
    if (memory == NULL) {
        sil_set_error_as(&context->error, SIL_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    return memset(memory, 0, count * size);
}

void *sil_abi_append(sillage_context *context, sil_abi_list *list, size_t count, size_t size) {
    if (list->items == NULL || count > list->capacity - list->count) {
        const size_t capacity = 2 * list->count + count + 16;
        void *const grown = sil_abi_allocate(context, capacity, size);
        if (grown == NULL) {
            return NULL;
        }
        if (list->items != NULL) {
            memcpy(grown, list->items, list->count * size);
        }
        sil_release(&context->host, list->items);
        list->items = grown;
        list->capacity = capacity;
    }
    list->count += count;
    return (char *)list->items + (list->count - count) * size;
}

sil_abi_kinds_text sil_abi_name_kinds(unsigned kinds) {
    static const char *const names[] = {"the context", "an effect", "a system",        "a pool",
                                        "a world",     "a scene",   "an image",        "an atlas",
                                        "a shot",      "a thing",   "a scene's system"};
    sil_abi_kinds_text list = {""};
    for (size_t i = 0; kinds != 0; i++, kinds >>= 1) {
        const size_t length = strlen(list.text);
        if (kinds & 1) {
            const char *const joint = kinds == 1 ? " or " : ", ";
            snprintf(list.text + length, sizeof list.text - length, "%s%s", length > 0 ? joint : "",
                     names[i]);
        }
    }
    return list;
}

static sil_abi_object **slot_of(const sillage_context *context, int32_t handle) {
    return &context->slots[(size_t)handle & (context->slot_count - 1)];
}

sil_abi_object *sil_abi_find(sillage_context *context, int32_t handle, unsigned kinds) {
    const bool was_given = handle > 0 && handle <= context->last_handle;
    sil_abi_object *const object = was_given ? *slot_of(context, handle) : &context->own;
    if (object == NULL || object->handle != handle) {
        sil_set_error(&context->error, "handle %" PRId32 " %s", handle,
                      was_given ? "has been freed" : "was never given out by this context");
        return NULL;
    }
    if ((object->kind & kinds) == 0) {
        sil_set_error(&context->error, "handle %" PRId32 " is %s; expected %s", handle,
                      sil_abi_name_kinds(object->kind).text, sil_abi_name_kinds(kinds).text);
        return NULL;
    }
    return object;
}

sil_abi_object *sil_abi_begin_with(sillage_context *context, int32_t handle, unsigned kinds) {
    return sil_abi_begin(context) ? sil_abi_find(context, handle, kinds) : NULL;
}

// Handles that have different slots still have after a doubling.
static bool grow_slots(sillage_context *context) {
    const size_t count = context->slot_count > 0 ? 2 * context->slot_count : FIRST_SLOT_COUNT;
    sil_abi_object **const slots =
        (sil_abi_object **)sil_abi_allocate(context, count, sizeof(sil_abi_object *));
    if (slots == NULL) {
        return false;
    }
    for (size_t i = 0; i < context->slot_count; i++) {
        if (context->slots[i] != NULL) {
            slots[(size_t)context->slots[i]->handle & (count - 1)] = context->slots[i];
        }
    }
    sil_release(&context->host, (void *)context->slots);
    context->slots = slots;
    context->slot_count = count;
    return true;
}

sil_abi_object *sil_abi_create(sillage_context *context, sil_abi_kind kind) {
    if (2 * context->object_count >= context->slot_count && !grow_slots(context)) {
        return NULL;
    }
    // Numbers whose slots are taken are skipped. At most half of the slots are.
    int32_t handle = context->last_handle;
    do {
        if (handle == INT32_MAX) {
            sil_set_error_as(&context->error, SIL_ERROR_TOO_LARGE,
                             "the context has used up its handles; open another");
            return NULL;
        }
    } while (*slot_of(context, ++handle) != NULL);
    sil_abi_object *const object = sil_abi_allocate(context, 1, sizeof *object);
    if (object != NULL) {
        object->kind = kind;
        object->handle = context->last_handle = handle;
        object->users = 1;
        *slot_of(context, handle) = object;
        context->object_count++;
    }
    return object;
}

void sil_abi_drop_user(sillage_context *context, sil_abi_object *object) {
    if (object != NULL && --object->users == 0) {
        sil_abi_destroy(context, object);
    }
}

void sil_abi_free(sillage_context *context, sil_abi_object *object) {
    *slot_of(context, object->handle) = NULL;
    context->object_count--;
    object->handle = 0;
    sil_abi_drop_user(context, object);
}

int32_t sillage_free(sillage_context *context, int32_t object) {
    sil_abi_object *const found =
        sil_abi_begin_with(context, object, SIL_ABI_ANY - SIL_ABI_CONTEXT);
    if (found == NULL) {
        return sil_abi_failure(context);
    }
    sil_abi_free(context, found);
    return 0;
}

int32_t sil_abi_finish(sillage_context *context, sil_abi_object *object, bool ok) {
    if (object != NULL && ok) {
        return object->handle;
    }
    if (object != NULL) {
        sil_abi_free(context, object);
    }
    return sil_abi_failure(context);
}

bool sil_abi_check_given(sillage_context *context, const char *name, const void *pointer) {
    return pointer != NULL || SIL_ABI_FAIL(context, "%s is NULL", name);
}

bool sil_abi_check_array(sillage_context *context, const char *name, const void *items,
                         int32_t count) {
    return count < 0
               ? SIL_ABI_FAIL(context, "the length of %s is %" PRId32 "; it must be 0 or more",
                              name, count)
               : count == 0 || sil_abi_check_given(context, name, items);
}

bool sil_abi_check_range(sillage_context *context, const char *name, double value, double least,
                         double most) {
    return (value >= least && value <= most) ||
           SIL_ABI_FAIL(context, "%s is %s; it must be from %s to %s", name,
                        sil_double_text(value).text, sil_double_text(least).text,
                        sil_double_text(most).text);
}

bool sil_abi_check_number(sillage_context *context, const char *name, double value) {
    return fabs(value) <= (double)FLT_MAX ||
           SIL_ABI_FAIL(context, "%s is %s; it must be finite, and fit a float", name,
                        sil_double_text(value).text);
}

bool sil_abi_check_whole(sillage_context *context, const char *name, double value, double most) {
    return (value >= 0 && value <= most && value == floor(value)) ||
           SIL_ABI_FAIL(context, "%s is %s; it must be a whole number from 0 to %s", name,
                        sil_double_text(value).text, sil_double_text(most).text);
}

bool sil_abi_check_point(sillage_context *context, double x, double y) {
    return sil_abi_check_range(context, "x", x, -SIL_MAX_COORDINATE, SIL_MAX_COORDINATE) &&
           sil_abi_check_range(context, "y", y, -SIL_MAX_COORDINATE, SIL_MAX_COORDINATE);
}

int32_t sil_abi_fill(sillage_context *context, void *to, int32_t capacity, const void *from,
                     size_t count, size_t size) {
    if (count > INT32_MAX) {
        sil_set_error_as(&context->error, SIL_ERROR_TOO_LARGE,
                         "the result has more than 2^31 - 1 items");
        return sil_abi_failure(context);
    }
    if (from != NULL && count > 0 && count <= (size_t)capacity) {
        memcpy(to, from, count * size);
    }
    return (int32_t)count;
}
