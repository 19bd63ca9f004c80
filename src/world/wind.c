// The wind. One that is the same everywhere is known by how far it has blown, so it needs no steps:
// a particle is carried by the difference between two times.
#include "world/state.h"

static int64_t clamped(int64_t value, int64_t least, int64_t most) {
    return value < least ? least : value > most ? most : value;
}

static uint64_t to_travel(double units) {
    const double wrapped = units - rint(units * 0x1p-32) * 0x1p32;
    return (uint64_t)(int64_t)rint(wrapped * 0x1p31) << 1;
}

// An antiderivative of the thing's velocity and path, which stands still while it does not exist.
static sil_point own_integral(const sil_entry *wind, int64_t own_time) {
    const int64_t time = clamped(own_time, wind->own_start, wind->own_end);
    const double seconds = (double)time / SIL_WORLD_COUNTS_PER_SECOND;
    sil_point sum = {(double)wind->thing.velocity.x * seconds,
                     (double)wind->thing.velocity.y * seconds};
    if (wind->thing.path_count > 0) {
        const size_t passed = sil_count_keys_by(wind, time);
        const size_t key = passed > 0 ? passed - 1 : 0;
        const sil_vec2 then = wind->thing.path[key].offset;
        const sil_point now = sil_path_offset(wind, time);
        const double half =
            (double)(time - wind->key_times[key]) / (2 * SIL_WORLD_COUNTS_PER_SECOND);
        sum.x += wind->key_integrals[key].x + ((double)then.x + now.x) * half;
        sum.y += wind->key_integrals[key].y + ((double)then.y + now.y) * half;
    }
    return sum;
}

sil_travel sil_moved_travel(const sil_entry *wind, int64_t time) {
    if (wind->move_count == 0) {
        return (sil_travel){0, 0};
    }
    const sil_thing_move *const found = sil_move_at(wind, time);
    const sil_thing_move *const move = found != NULL ? found : wind->moves;
    const sil_vec2 velocity = found != NULL ? move->to : move->from;
    const uint64_t steps = (uint64_t)(sil_step_at(time) - sil_step_at(move->start));
    return (sil_travel){
        move->travel.x + steps * to_travel((double)velocity.x / SIL_WORLD_STEPS_PER_SECOND),
        move->travel.y + steps * to_travel((double)velocity.y / SIL_WORLD_STEPS_PER_SECOND)};
}

static sil_travel travel_of(const sil_entry *wind, int64_t step) {
    if (wind->first >= wind->end) {
        return (sil_travel){0, 0};
    }
    const int64_t time = clamped(step * SIL_STEP_COUNTS, wind->first, wind->end);
    const int64_t own_time = sil_own_time(wind, time);
    sil_point own = own_integral(wind, own_time);
    if (wind->period > 0) {
        const int64_t periods = (time - own_time) / wind->period;
        const sil_point first = own_integral(wind, 0);
        const sil_point last = own_integral(wind, wind->period);
        own.x += (double)periods * (last.x - first.x);
        own.y += (double)periods * (last.y - first.y);
    }
    const sil_travel moved = sil_moved_travel(
        wind, wind->period > 0 ? time : clamped(time, wind->own_start, wind->own_end));
    return (sil_travel){to_travel(own.x) + moved.x, to_travel(own.y) + moved.y};
}

sil_travel sil_uniform_travel(const sil_world *world, bool is_drift, int64_t step) {
    sil_travel sum = {0, 0};
    for (const sil_entry *wind = world->first_of_kind[SIL_KIND_WIND]; wind != NULL;
         wind = wind->next_of_kind) {
        if ((wind->role == SIL_ROLE_DRIFT) == is_drift && !wind->grid.is_bent) {
            const sil_travel own = travel_of(wind, step);
            sum = (sil_travel){sum.x + own.x, sum.y + own.y};
        }
    }
    return sum;
}

// The faces of one direction, as a grid of points.
typedef struct face_grid {
    const float *speeds;
    int32_t columns, rows;
    double left, bottom; // The first point, in cells.
    bool is_bent;
    sil_point wind;
} face_grid;

static double speed_at_face(const face_grid *faces, ptrdiff_t face) {
    if (!faces->is_bent) {
        return (double)faces->speeds[face];
    }
    const float *const three = faces->speeds + 3 * face;
    return (double)three[0] + faces->wind.x * (double)three[1] + faces->wind.y * (double)three[2];
}

static double within(double value, int32_t count) {
    return value > count - 1 ? count - 1 : value > 0 ? value : 0;
}

// Blends the four nearest faces. Beyond the grid, the wind is that at its edge.
static double speed_at(const face_grid *faces, double cells_x, double cells_y) {
    const double x = within(cells_x - faces->left, faces->columns);
    const double y = within(cells_y - faces->bottom, faces->rows);
    const int32_t column = (int32_t)x;
    const int32_t row = (int32_t)y;
    const ptrdiff_t face = (ptrdiff_t)row * faces->columns + column;
    const ptrdiff_t right = column + 1 < faces->columns;
    const ptrdiff_t up = row + 1 < faces->rows ? faces->columns : 0;
    const double across = x - column;
    const double low =
        speed_at_face(faces, face) * (1 - across) + speed_at_face(faces, face + right) * across;
    const double high = speed_at_face(faces, face + up) * (1 - across) +
                        speed_at_face(faces, face + up + right) * across;
    const double speed = low + (high - low) * (y - row);
    return fabs(speed) < 1e-18 ? 0 : speed;
}

void sil_add_varying_wind(const sil_world *world, int64_t step, int count, const float *x,
                          const float *y, float *wind_x, float *wind_y) {
    for (const sil_entry *wind = world->first_of_kind[SIL_KIND_WIND]; wind != NULL;
         wind = wind->next_of_kind) {
        const sil_wind_grid *const grid = &wind->grid;
        if (grid->columns == 0 || !sil_exists_at(wind, step * SIL_STEP_COUNTS)) {
            continue;
        }
        const sil_point blown =
            sil_travel_between(travel_of(wind, step), travel_of(wind, step + 1));
        const sil_point own = {blown.x * SIL_WORLD_STEPS_PER_SECOND,
                               blown.y * SIL_WORLD_STEPS_PER_SECOND};
        const double left = -grid->columns / 2.0;
        const double bottom = -grid->rows / 2.0;
        const ptrdiff_t upright = (ptrdiff_t)(grid->columns + 1) * grid->rows;
        const face_grid along_x = {grid->speeds, grid->columns + 1, grid->rows, left,
                                   bottom + 0.5, grid->is_bent,     own};
        const face_grid along_y = {grid->speeds + upright * (grid->is_bent ? 3 : 1),
                                   grid->columns,
                                   grid->rows + 1,
                                   left + 0.5,
                                   bottom,
                                   grid->is_bent,
                                   own};
        const double cells_per_unit = 1 / grid->spacing;
        for (int i = 0; i < count; i++) {
            const double cells_x = (double)x[i] * cells_per_unit;
            const double cells_y = (double)y[i] * cells_per_unit;
            wind_x[i] += (float)speed_at(&along_x, cells_x, cells_y);
            wind_y[i] += (float)speed_at(&along_y, cells_x, cells_y);
        }
    }
}

static double size_of(sil_vec2 a) {
    return fabs((double)a.x) + fabs((double)a.y);
}

double sil_top_acceleration(const sil_world *world) {
    double sum = 0;
    for (const sil_entry *force = world->first_of_kind[SIL_KIND_FORCE]; force != NULL;
         force = force->next_of_kind) {
        sum += size_of(force->thing.acceleration) + fabs((double)force->thing.strength);
    }
    return sum;
}

double sil_top_wind(const sil_world *world) {
    double sum = 0;
    for (const sil_entry *wind = world->first_of_kind[SIL_KIND_WIND]; wind != NULL;
         wind = wind->next_of_kind) {
        const double own =
            size_of(wind->thing.velocity) + size_of(wind->offsets.min) + size_of(wind->offsets.max);
        sum += own + 2 * (double)wind->grid.top_speed * (1 + (wind->grid.is_bent ? own : 0));
    }
    return sum;
}

void sil_finish_grid(sil_entry *wind) {
    sil_wind_grid *const grid = &wind->grid;
    sil_writer hasher = {0};
    sil_put_word(&hasher, wind->hash);
    sil_put_double(&hasher, grid->spacing);
    grid->top_speed = 0;
    for (size_t i = 0, count = sil_count_grid_speeds(grid); i < count; i++) {
        const float size = fabsf(grid->speeds[i]);
        grid->speeds[i] = size < 1e-18F ? 0 : grid->speeds[i];
        grid->top_speed =
            size <= grid->top_speed || isnan(grid->top_speed) ? grid->top_speed : size;
        sil_put_vec2(&hasher, (sil_vec2){grid->speeds[i], 0});
    }
    wind->hash = sil_writer_checksum(&hasher);
}
