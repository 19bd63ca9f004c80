// Building the two indices of the colliders' edges. Still colliders have one of their own, so that
// a few moving ones do not make a large level be indexed again in every update.
#include <string.h>

#include "core/host.h"
#include "world/state.h"

enum {
    FEWEST_CELLS = 1024,
    MOST_CELLS = 1 << 20,
    MOST_CELLS_A_SIDE = 4096,
    FEW_EDGES = 16 // With more, a very long one does not stretch the grid.
};

void sil_free_index(const sil_host *host, sil_edge_index *index) {
    sil_release(host, index->edges);
    sil_release(host, index->starts);
    *index = (sil_edge_index){0};
}

static bool is_still(const sil_entry *entry) {
    return entry->offsets.min.x == entry->offsets.max.x &&
           entry->offsets.min.y == entry->offsets.max.y;
}

static sil_point end_of(const sil_collider_edge *edge) {
    return (sil_point){edge->from.x + edge->way.x * edge->length,
                       edge->from.y + edge->way.y * edge->length};
}

// How far to each side of an edge its collider can be: the thickness, and the rounding of floats.
static double margin_of(const sil_entry *entry, const sil_collider_edge *edge) {
    const sil_bounds *const offsets = &entry->offsets;
    const double thickness = sil_thickness_of(&entry->thing);
    const double size = fabs(edge->from.x) + fabs(edge->from.y) + edge->length + thickness +
                        (double)(fabsf(offsets->min.x) + fabsf(offsets->min.y) +
                                 fabsf(offsets->max.x) + fabsf(offsets->max.y));
    return thickness + size * 0x1p-20;
}

static sil_indexed_edge box_edge(const sil_entry *entry, const sil_collider_edge *edge) {
    const sil_point to = end_of(edge);
    const sil_bounds *const offsets = &entry->offsets;
    const double margin = margin_of(entry, edge);
    const sil_point out = {-edge->way.y, edge->way.x};
    const double height = out.x * edge->from.x + out.y * edge->from.y;
    const double along_x[] = {out.x * (double)offsets->min.x, out.x * (double)offsets->max.x};
    const double along_y[] = {out.y * (double)offsets->min.y, out.y * (double)offsets->max.y};
    return (sil_indexed_edge){
        {{(float)(fmin(edge->from.x, to.x) + (double)offsets->min.x - margin),
          (float)(fmin(edge->from.y, to.y) + (double)offsets->min.y - margin)},
         {(float)(fmax(edge->from.x, to.x) + (double)offsets->max.x + margin),
          (float)(fmax(edge->from.y, to.y) + (double)offsets->max.y + margin)}},
        {(float)out.x, (float)out.y},
        (float)(height + fmax(along_x[0], along_x[1]) + fmax(along_y[0], along_y[1]) + margin),
        (float)(height + fmin(along_x[0], along_x[1]) + fmin(along_y[0], along_y[1]) - margin),
        entry,
        edge};
}

static void unite(sil_bounds *box, sil_bounds other) {
    *box = (sil_bounds){{fminf(box->min.x, other.min.x), fminf(box->min.y, other.min.y)},
                        {fmaxf(box->max.x, other.max.x), fmaxf(box->max.y, other.max.y)}};
}

static void lay_out_cells(sil_edge_index *index, double cells) {
    const sil_bounds nothing = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    sil_bounds middles = index->box = nothing;
    for (size_t i = 0; i < index->edge_count; i++) {
        const sil_bounds box = index->edges[i].box;
        const sil_vec2 middle = {(box.min.x + box.max.x) / 2, (box.min.y + box.max.y) / 2};
        unite(&index->box, box);
        unite(&middles, (sil_bounds){middle, middle});
    }
    const sil_bounds area = index->edge_count > FEW_EDGES ? middles : index->box;
    const double width = (double)(area.max.x - area.min.x) + 1e-3;
    const double height = (double)(area.max.y - area.min.y) + 1e-3;
    const double side =
        fmax(sqrt(width * height / cells), fmax(width, height) / fmin(cells, MOST_CELLS_A_SIDE));
    // A ring of cells round the area keeps what is far outside from meeting the edges on its rim.
    index->origin = (sil_vec2){area.min.x - (float)(1.5 * side), area.min.y - (float)(1.5 * side)};
    index->cells_per_unit = (float)(1 / side);
    index->columns = (int32_t)(width / side) + 4;
    index->rows = (int32_t)(height / side) + 4;
}

static int32_t column_of(const sil_edge_index *index, float x) {
    return sil_index_cell(x, index->origin.x, index->cells_per_unit, index->columns);
}

static int32_t row_of(const sil_edge_index *index, float y) {
    return sil_index_cell(y, index->origin.y, index->cells_per_unit, index->rows);
}

typedef struct column_span {
    int32_t first, last;
} column_span;

// The cells of one row that an edge may touch. A slanted edge needs far fewer than its box has.
static column_span span_in_row(const sil_edge_index *index, const sil_indexed_edge *item,
                               int32_t row) {
    const sil_collider_edge *const edge = item->edge;
    if (fabs(edge->way.y) < 1e-6 || edge->way.x == 0 || row == 0 || row == index->rows - 1) {
        return (column_span){column_of(index, item->box.min.x), column_of(index, item->box.max.x)};
    }
    const sil_bounds *const offsets = &item->entry->offsets;
    const double side = 1 / (double)index->cells_per_unit;
    const double margin = margin_of(item->entry, edge);
    const double bottom = (double)index->origin.y + row * side - edge->from.y;
    const double slack = margin + side / 64 + fabs((double)index->origin.y) * 0x1p-20;
    const double ends[2] = {bottom - slack - (double)offsets->max.y,
                            bottom + side + slack - (double)offsets->min.y};
    double x[2];
    for (int i = 0; i < 2; i++) {
        x[i] = edge->from.x + edge->way.x * fmin(fmax(ends[i] / edge->way.y, 0), edge->length);
    }
    return (column_span){
        column_of(index, (float)(fmin(x[0], x[1]) + (double)offsets->min.x - margin)),
        column_of(index, (float)(fmax(x[0], x[1]) + (double)offsets->max.x + margin))};
}

// Stops counting once past `most`.
static size_t count_members(const sil_edge_index *index, size_t most) {
    size_t count = 0;
    for (size_t i = 0; i < index->edge_count && count <= most; i++) {
        const sil_indexed_edge *const item = &index->edges[i];
        const int32_t top = row_of(index, item->box.max.y);
        for (int32_t row = row_of(index, item->box.min.y); row <= top; row++) {
            const column_span span = span_in_row(index, item, row);
            count += (size_t)(span.last - span.first + 1);
        }
    }
    return count;
}

// With `writes` it fills each cell's list from its end, and otherwise it counts the members.
static void visit_members(sil_edge_index *index, bool writes) {
    for (size_t i = 0; i < index->edge_count; i++) {
        const sil_indexed_edge *const item = &index->edges[i];
        const int32_t top = row_of(index, item->box.max.y);
        for (int32_t row = row_of(index, item->box.min.y); row <= top; row++) {
            const column_span span = span_in_row(index, item, row);
            uint32_t *const starts = index->starts + (ptrdiff_t)row * index->columns;
            for (int32_t column = span.first; column <= span.last; column++) {
                if (writes) {
                    index->members[--starts[column]] = (uint32_t)i;
                } else {
                    starts[column]++;
                }
            }
        }
    }
}

static uint32_t least_of(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

// `starts` holds the number of each cell's members.
static void find_clearances(sil_edge_index *index) {
    const size_t columns = (size_t)index->columns;
    for (size_t row = (size_t)index->rows; row-- > 0;) {
        uint32_t *const own = index->clearances + row * columns;
        const uint32_t *const above = row + 1 < (size_t)index->rows ? own + columns : NULL;
        uint32_t right = 2 * MOST_CELLS_A_SIDE;
        uint32_t above_right = right;
        for (size_t column = columns; column-- > 0;) {
            const uint32_t up = above != NULL ? above[column] : 2 * MOST_CELLS_A_SIDE;
            const uint32_t side = 1 + least_of(least_of(up, above_right), right);
            own[column] = right = index->starts[row * columns + column] > 0 ? 0 : side;
            above_right = up;
        }
    }
}

static void fill_cells(sil_edge_index *index) {
    const size_t cells = (size_t)index->columns * (size_t)index->rows;
    memset(index->starts, 0, (cells + 1) * sizeof *index->starts);
    visit_members(index, false);
    find_clearances(index);
    for (size_t cell = 1; cell <= cells; cell++) {
        index->starts[cell] += index->starts[cell - 1];
    }
    visit_members(index, true);
}

// Keeps the memory that it has, unless that is too little.
static void *reserve(const sil_host *host, void *items, size_t count, size_t *capacity,
                     size_t size) {
    if (count <= *capacity) {
        return items;
    }
    sil_release(host, items);
    void *const larger = sil_allocate(host, count + count / 4, size);
    *capacity = larger != NULL ? count + count / 4 : 0;
    return larger;
}

static bool belongs(const sil_entry *entry, int which) {
    return entry->thing.layers != 0 && entry->is_settled == (which == SIL_INDEX_STILL);
}

static bool gather_edges(sil_world *world, int which) {
    sil_edge_index *const index = &world->indices[which];
    const sil_entry *const colliders = world->first_of_kind[SIL_KIND_COLLIDER];
    size_t count = 0;
    for (const sil_entry *entry = colliders; entry != NULL; entry = entry->next_of_kind) {
        count += belongs(entry, which) ? entry->edge_count : 0;
    }
    index->edge_count = 0;
    index->edges =
        reserve(&world->host, index->edges, count, &index->edge_capacity, sizeof *index->edges);
    for (const sil_entry *entry = colliders; entry != NULL && index->edges != NULL;
         entry = entry->next_of_kind) {
        for (size_t i = 0; belongs(entry, which) && i < entry->edge_count; i++) {
            index->edges[index->edge_count++] = box_edge(entry, &entry->edges[i]);
        }
    }
    return index->edge_count == count;
}

static bool build(sil_world *world, int which) {
    sil_edge_index *const index = &world->indices[which];
    if (!gather_edges(world, which)) {
        return false;
    }
    if (index->edge_count == 0) {
        return true;
    }
    const double cells_an_edge = which == SIL_INDEX_STILL ? 8 : 4;
    double wanted = fmin(fmax(cells_an_edge * (double)index->edge_count, FEWEST_CELLS), MOST_CELLS);
    // Edges that each cover many cells need a coarser grid. One of at most 5 by 5 always fits.
    const size_t most = 32 * index->edge_count + (size_t)(4 * wanted);
    size_t members = SIZE_MAX;
    while (members > most) {
        lay_out_cells(index, fmax(wanted, 1));
        members = count_members(index, most);
        wanted /= 4;
    }
    const size_t cells = (size_t)index->columns * (size_t)index->rows + 1;
    index->starts = reserve(&world->host, index->starts, 2 * cells + members + SIL_SPARE_MEMBERS,
                            &index->word_capacity, sizeof *index->starts);
    if (index->starts == NULL) {
        return false;
    }
    index->clearances = index->starts + cells;
    index->members = index->clearances + cells;
    memset(index->members + members, 0, SIL_SPARE_MEMBERS * sizeof *index->members);
    fill_cells(index);
    return true;
}

void sil_index_colliders(sil_world *world, bool has_lost_still) {
    const size_t settled = world->indices[SIL_INDEX_STILL].edge_count;
    sil_entry *const colliders = world->first_of_kind[SIL_KIND_COLLIDER];
    bool is_stale = has_lost_still || !world->is_indexed;
    size_t waiting = 0;
    for (const sil_entry *entry = colliders; entry != NULL; entry = entry->next_of_kind) {
        is_stale |= entry->is_settled && !is_still(entry);
        waiting += !entry->is_settled && is_still(entry) && entry->thing.layers != 0
                       ? entry->edge_count
                       : 0;
    }
    // New still colliders wait among the moving ones until there are enough to be worth the work.
    is_stale |= waiting > (settled / 8 < FEWEST_CELLS ? settled / 8 : FEWEST_CELLS);
    for (sil_entry *entry = colliders; is_stale && entry != NULL; entry = entry->next_of_kind) {
        entry->is_settled = is_still(entry);
    }
    world->is_indexed =
        (!is_stale || build(world, SIL_INDEX_STILL)) && build(world, SIL_INDEX_MOVING);
}
