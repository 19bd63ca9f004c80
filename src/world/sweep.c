#include "world/sweep.h"

#include <string.h>

void sil_start_sweeps(sil_sweeper *sweeper, const sil_world *world, int64_t step, uint32_t layers) {
    sweeper->world = world;
    sweeper->time = step * SIL_STEP_COUNTS;
    sweeper->layers = layers;
    memset(sweeper->known, 0, sizeof sweeper->known);
}

// A way as one edge sees it: x runs along the edge from its start, and y out of it.
typedef struct edge_view {
    sil_point from, way;
    double length;
    double reach;  // The collider's thickness and the particle's radius.
    double lowest; // Below this y, a particle is behind the edge.
    double skin;
    const bool *has_cap;
} edge_view;

// A share of the way, with the normal and the gap there. NO_TOUCH is past any way's end.
typedef struct touch {
    double share;
    sil_point normal;
    double gap;
} touch;

#define NO_TOUCH ((touch){.share = 2})

static double smaller(double a, double b) {
    return a < b ? a : b;
}

static double larger(double a, double b) {
    return a > b ? a : b;
}

static touch touch_face(const edge_view *view) {
    const sil_point from = view->from;
    const sil_point way = view->way;
    const double height = view->reach + view->skin / 2;
    if (way.y >= 0 || from.y + way.y >= height || view->length == 0) {
        return NO_TOUCH;
    }
    double enters = larger((from.y - height) / -way.y, 0);
    double leaves = 1;
    if (way.x != 0) {
        const double at_start = -from.x / way.x;
        const double at_end = (view->length - from.x) / way.x;
        enters = larger(enters, smaller(at_start, at_end));
        leaves = smaller(leaves, larger(at_start, at_end));
    } else if (from.x < 0 || from.x > view->length) {
        return NO_TOUCH;
    }
    const double y = from.y + way.y * enters;
    return enters <= leaves && y >= view->lowest ? (touch){enters, {0, 1}, y - view->reach}
                                                 : NO_TOUCH;
}

static touch touch_cap(const edge_view *view, double x) {
    const sil_point from = {view->from.x - x, view->from.y};
    const double radius = view->reach + view->skin / 2;
    const double approach = -sil_point_dot(from, view->way);
    const double squared_way = sil_point_dot(view->way, view->way);
    const double across = from.x * view->way.y - from.y * view->way.x;
    const double room = radius * radius * squared_way - across * across;
    if (approach <= 0 || room < 0) {
        return NO_TOUCH;
    }
    const double reached = larger((approach - sqrt(room)) / squared_way, 0);
    const double close = view->reach + 2 * view->skin;
    const double share = reached <= 1 && sil_point_dot(from, from) < close * close ? 0 : reached;
    const sil_point at = sil_point_along(from, view->way, share);
    const double distance = sqrt(sil_point_dot(at, at));
    return share <= 1 && distance > 0
               ? (touch){share, sil_point_times(at, 1 / distance), distance - view->reach}
               : NO_TOUCH;
}

static touch touch_edge(const edge_view *view, double inside) {
    const double close = view->reach + 2 * view->skin;
    const sil_point from = view->from;
    if (from.y < view->lowest || (from.y >= close && from.y + view->way.y >= close)) {
        return NO_TOUCH;
    }
    const double beyond = from.x < 0 ? from.x : larger(from.x - view->length, 0);
    const double squared = beyond * beyond + from.y * from.y;
    if (inside > 0 && squared < inside * inside) {
        return NO_TOUCH;
    }
    if (beyond == 0 && from.y < close) {
        // The distance to an edge is convex along a way, so it falls no faster than at the start.
        const double gap = from.y - view->reach;
        const double approach = -view->way.y;
        const bool meets =
            approach > view->skin / 8 || (approach > 0 && gap - approach < view->skin / 2);
        return meets ? (touch){0, {0, 1}, gap} : NO_TOUCH;
    }
    touch first = touch_face(view);
    for (int end = 0; end < (view->length > 0 ? 2 : 1); end++) {
        const touch cap = view->has_cap[end] ? touch_cap(view, end * view->length) : NO_TOUCH;
        first = cap.share < first.share ? cap : first;
    }
    return first;
}

// A tie goes to the nearer surface and then to the older collider, so that the order of the tests
// does not matter.
static bool comes_first(const touch *found, const sil_entry *entry, const sil_collider_edge *edge,
                        const sil_contact *other) {
    if (found->share != other->share || other->entry == NULL) {
        return found->share < other->share;
    }
    if (found->gap != other->gap) {
        return found->gap < other->gap;
    }
    return entry != other->entry ? entry->handle < other->entry->handle : edge < other->edge;
}

static void test_edge(sil_sweeper *sweeper, const sil_sweep_way *way, const sil_entry *entry,
                      const sil_collider_edge *edge, sil_contact *first) {
    if ((entry->thing.layers & sweeper->layers) == 0 || !sil_exists_at(entry, sweeper->time)) {
        return;
    }
    sil_point from = sil_point_difference(way->from, edge->from);
    sil_point travel = sil_point_difference(way->to, way->from);
    sil_point shift = {0, 0};
    if (entry->thing.path_count + entry->move_count > 0) {
        const size_t place = entry->handle % SIL_KNOWN_PLACES;
        if (sweeper->known[place] != entry) {
            sweeper->known[place] = entry;
            sweeper->offsets[place] = sil_offset_at(entry, sweeper->time);
            sweeper->shifts[place] = sil_point_difference(
                sil_offset_after_step(entry, sweeper->time), sweeper->offsets[place]);
        }
        shift = sweeper->shifts[place];
        from =
            sil_point_difference(from, sil_point_along(sweeper->offsets[place], shift, way->begin));
        travel = sil_point_along(travel, shift, way->begin - 1);
    }
    sil_point out = {-edge->way.y, edge->way.x};
    const double height = sil_point_dot(from, out);
    if (edge->is_two_sided && (height < 0 || (height == 0 && sil_point_dot(travel, out) < 0))) {
        out = sil_point_times(out, -1);
    }
    const double thickness = sil_thickness_of(&entry->thing);
    const double inside = thickness - way->skin / 4;
    const edge_view view = {{sil_point_dot(from, edge->way), sil_point_dot(from, out)},
                            {sil_point_dot(travel, edge->way), sil_point_dot(travel, out)},
                            edge->length,
                            thickness + way->radius,
                            edge->is_two_sided ? 0 : inside,
                            way->skin,
                            edge->has_cap};
    const touch found = touch_edge(&view, inside);
    if (found.share <= 1 && comes_first(&found, entry, edge, first)) {
        *first = (sil_contact){
            found.share,
            sil_point_along(sil_point_times(edge->way, found.normal.x), out, found.normal.y),
            sil_point_times(shift, SIL_WORLD_STEPS_PER_SECOND),
            found.gap,
            entry,
            edge};
    }
}

static void search_index(sil_sweeper *sweeper, const sil_edge_index *index,
                         const sil_sweep_way *way, sil_bounds box, sil_contact *first) {
    const float scale = index->cells_per_unit;
    const int32_t left = sil_index_cell(box.min.x, index->origin.x, scale, index->columns);
    const int32_t right = sil_index_cell(box.max.x, index->origin.x, scale, index->columns);
    const int32_t top = sil_index_cell(box.max.y, index->origin.y, scale, index->rows);
    const int32_t bottom = sil_index_cell(box.min.y, index->origin.y, scale, index->rows);
    const int32_t clearance = (int32_t)index->clearances[bottom * index->columns + left];
    if (clearance > right - left && clearance > top - bottom) {
        return;
    }
    // An edge that lies in several cells is often listed again at once.
    uint32_t tested = UINT32_MAX;
    for (int32_t row = bottom; row <= top; row++) {
        const uint32_t *const starts = index->starts + (ptrdiff_t)row * index->columns;
        for (uint32_t i = starts[left], end = starts[right + 1]; i < end; i++) {
            const sil_indexed_edge *const item = &index->edges[index->members[i]];
            if ((item->box.min.x <= box.max.x) & (item->box.max.x >= box.min.x) &
                (item->box.min.y <= box.max.y) & (item->box.max.y >= box.min.y) &
                (index->members[i] != tested)) {
                tested = index->members[i];
                test_edge(sweeper, way, item->entry, item->edge, first);
            }
        }
    }
}

bool sil_find_contact(sil_sweeper *sweeper, const sil_sweep_way *way, sil_contact *first) {
    const sil_world *const world = sweeper->world;
    first->share = 2;
    first->entry = NULL;
    const double margin = way->radius * (1 + 0x1p-20) + SIL_SKINS_OF_REACH * way->skin;
    const sil_bounds box = {{(float)(smaller(way->from.x, way->to.x) - margin),
                             (float)(smaller(way->from.y, way->to.y) - margin)},
                            {(float)(larger(way->from.x, way->to.x) + margin),
                             (float)(larger(way->from.y, way->to.y) + margin)}};
    for (int i = 0; world->is_indexed && i < SIL_INDEX_COUNT; i++) {
        if (world->indices[i].edge_count > 0) {
            search_index(sweeper, &world->indices[i], way, box, first);
        }
    }
    for (const sil_entry *entry = world->is_indexed ? NULL
                                                    : world->first_of_kind[SIL_KIND_COLLIDER];
         entry != NULL; entry = entry->next_of_kind) {
        for (size_t i = 0; i < entry->edge_count; i++) {
            test_edge(sweeper, way, entry, &entry->edges[i], first);
        }
    }
    return first->entry != NULL;
}
