#include "cli/events.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli/csv_numbers.h"
#include "cli/play_effect.h"
#include "cli/report.h"
#include "core/host.h"
#include "particles/desc/desc.h"
#include "platform/process.h"
#include "sillage/scene.h"

enum { COLUMNS = 11 };

// The events of the last few steps, which are not printed yet.
typedef struct event_queue {
    sil_event *events;
    size_t count, capacity;
    bool is_out_of_memory;
} event_queue;

static void add_event(const sil_event *event, void *user) {
    event_queue *const queue = user;
    if (queue->count == queue->capacity && !queue->is_out_of_memory) {
        const size_t capacity = 2 * queue->capacity + 256;
        sil_event *const grown = realloc(queue->events, capacity * sizeof *grown);
        queue->is_out_of_memory = grown == NULL;
        if (grown != NULL) {
            *queue = (event_queue){grown, queue->count, capacity, false};
        }
    }
    if (!queue->is_out_of_memory) {
        queue->events[queue->count++] = *event;
    }
}

// A hit comes before the death that it causes.
static int compare_events(const void *first, const void *second) {
    const sil_event *const a = first;
    const sil_event *const b = second;
    if (a->time != b->time) {
        return a->time < b->time ? -1 : 1;
    }
    if (a->kind != b->kind) {
        return a->kind == SIL_EVENT_HIT ? -1 : 1;
    }
    return a->emitter != b->emitter ? a->emitter - b->emitter : (a->id > b->id) - (a->id < b->id);
}

static void print_event(FILE *out, const sil_event *event) {
    const bool is_hit = event->kind == SIL_EVENT_HIT;
    const float numbers[] = {event->position.x, event->position.y, event->velocity.x,
                             event->velocity.y, event->normal.x,   event->normal.y};
    char row[COLUMNS * NUMBER_TEXT_CAPACITY];
    char *end = row + snprintf(row, sizeof row, "%.17g,%s,", event->time, is_hit ? "hit" : "death");
    end = put_whole(end, (uint64_t)event->emitter);
    *end++ = ',';
    end = put_whole(end, event->id);
    for (size_t i = 0; i < SIL_COUNT_OF(numbers); i++) {
        *end++ = ',';
        end = is_hit || i < 4 ? put_float(end, numbers[i]) : end;
    }
    *end++ = ',';
    // A file's colliders come first among its things, whose handles count from 1.
    end = is_hit && event->collider > 0 ? put_whole(end, event->collider - 1) : end;
    fwrite(row, 1, (size_t)(end - row), out);
    fputs(is_hit && event->collider == 0 ? "wall\n" : "\n", out);
}

static void print_before(FILE *out, event_queue *queue, double time) {
    if (queue->count == 0) {
        return;
    }
    qsort(queue->events, queue->count, sizeof *queue->events, compare_events);
    size_t printed = 0;
    while (printed < queue->count && queue->events[printed].time < time) {
        print_event(out, &queue->events[printed++]);
    }
    queue->count -= printed;
    memmove(queue->events, queue->events + printed, queue->count * sizeof *queue->events);
}

// Ages are floats, so a step may report an event that lies this much before its own start.
static double slack_of(const sil_system *system) {
    double lives = 1;
    for (int i = 0; i < sil_get_emitter_count(system); i++) {
        lives += (double)sil_longest_stay(sil_get_emitter(system, i));
    }
    return 4 * (double)FLT_EPSILON * lives;
}

bool print_events(FILE *out, sil_system *system, const sil_path *path, double end,
                  sil_error *error) {
    const double slack = slack_of(system);
    cli_progress progress = start_progress("updates", (uint64_t)(end * SIL_TICKS_PER_SECOND) + 1);
    progress.is_wanted = progress.is_wanted && !sil_is_terminal(out);
    event_queue queue = {0};
    fputs(EVENTS_HEADER "\n", out);
    double time = 0;
    for (uint64_t tick = 1; time < end && !sil_is_finished(system) && !ferror(out); tick++) {
        time = fmin((double)tick / SIL_TICKS_PER_SECOND, end);
        step_with_events(system, path, time, add_event, &queue);
        if (queue.is_out_of_memory) {
            break;
        }
        print_before(out, &queue, time - slack);
        show_progress(&progress, tick);
    }
    end_progress(&progress);
    if (!queue.is_out_of_memory) {
        print_before(out, &queue, HUGE_VAL);
    }
    free(queue.events);
    return !queue.is_out_of_memory ||
           SIL_FAIL_MEMORY(error, "not enough memory for the events of one step, at %g s", time);
}
